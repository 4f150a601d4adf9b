// Turns frames of records back into poses. The format is in docs/codec.md.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/history/pose.h"

namespace footfall {

// The newest. It adds a tilt to version 1, and only a tilted creature's key is of it.
inline constexpr uint32_t kCodecVersion = 2;

// Remembers the newest key of each creature.
class PoseDecoder {
 public:
  PoseDecoder();
  PoseDecoder(PoseDecoder&& other) noexcept;
  PoseDecoder& operator=(PoseDecoder&& other) noexcept;
  ~PoseDecoder();

  // A rig must come before the keys that name it. Its hash, rest pose, motion, scaled joints and
  // soles are read.
  void AddRig(std::shared_ptr<const Rig> rig);

  // One pose for each delta of the frame, in its order. A truncated or corrupt frame is DATA_LOSS.
  // A missing key or rig, or another version, is FAILED_PRECONDITION.
  absl::StatusOr<std::vector<Pose>> Decode(std::string_view frame);

  // Drops the key of a creature that has left.
  void Forget(CreatureId id);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace footfall
