// The whole of a `Replicator`.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "core/replication/replicator.h"
#include "core/replication/sending/state_sender.h"
#include "core/replication/sending/viewer.h"

namespace footfall::replication {

class Sender {
 public:
  // They have passed their check.
  void SetOptions(ReplicatorOptions options);

  std::span<const std::string> Write(const ReplicationFrame& frame);
  absl::Status Acknowledge(const Acknowledgement& acknowledgement);

  StateSender states;

 private:
  void Restart(const ReplicationFrame& frame);
  void Settle(const Parcel& parcel, bool arrived);

  // Each returns whether the rate had room for all of it.
  bool WriteGone();
  bool WriteSubject(Viewed& viewed);

  void WriteCreatures();

  ReplicatorOptions options_;
  std::optional<Interest> interest_;  // That of the options, in the core's convention.
  std::optional<uint64_t> follower_simulation_;
  uint64_t epoch_ = 0;
  Stamp stamp_ = 0;  // Of the last frame that was written.
  Viewer viewer_;
  Outbox outbox_;
  std::vector<std::tuple<bool, float, Viewed*>> queue_;
};

}  // namespace footfall::replication
