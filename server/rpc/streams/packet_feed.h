// What a watcher that follows by packets is sent in place of poses and events.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <string>

#include "core/replication/replicator.h"
#include "footfall/v1/watch_service.pb.h"
#include "server/watch/encoded_frame.h"
#include "server/worlds/library.h"

namespace footfall {

class PacketFeed {
 public:
  using Outbox = std::deque<std::shared_ptr<const v1::WatchResponse>>;

  explicit PacketFeed(const v1::PacketOptions& options) : options_(options) {}

  bool lists_stimuli() const { return options_.stimuli(); }

  // In the core's convention. Its rate is for the stream to keep.
  absl::Status SetInterest(Interest interest);
  absl::Status Acknowledge(const std::string& bytes);

  static void SendRig(const Rig& rig, Outbox& outbox);

  // Those that are playing, have not been sent, and are of one of the rigs that have.
  void SendClips(const EncodedFrame& encoded, const std::set<uint64_t>& rigs, Library& library,
                 Outbox& outbox);

  void WritePackets(const EncodedFrame& encoded, v1::Frame& frame);

 private:
  const v1::PacketOptions options_;
  Replicator replicator_;
  std::set<uint64_t> clips_;
};

}  // namespace footfall
