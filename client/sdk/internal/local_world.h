// A world in this process. It is given the messages that a server's would be, so it has their bits.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "client/sdk/client.h"
#include "client/sdk/internal/result_reader.h"
#include "proto/session/session.h"

namespace footfall {

// One thread at a time may use it. All that goes in and comes out is in its convention.
class LocalWorld {
 public:
  explicit LocalWorld(Convention convention);
  LocalWorld(const LocalWorld&) = delete;
  LocalWorld& operator=(const LocalWorld&) = delete;

  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec);
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source);
  absl::Status UploadGround(std::span<const GroundPart> parts);

  // Spoils `request`, and overwrites `result`.
  absl::Status Tick(v1::TickInputs& request, TickResult& result,
                    ParallelFor parallel_for = RunSerially);

  // The snapshot's rigs and clips must have been registered.
  absl::Status Restore(std::string_view snapshot);

  double time_s() const { return session_.world().time_s(); }

 private:
  absl::StatusOr<std::shared_ptr<const Rig>> CallersRig(uint64_t id) const;

  Convention convention_;
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;  // In the core's convention, as clips are.
  std::map<uint64_t, std::shared_ptr<const Clip>> clips_;
  Session session_;
  ResultReader reader_;
  ReusedMessage<v1::TickOutputs> converted_;  // Kept for its memory.
};

}  // namespace footfall
