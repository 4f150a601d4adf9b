// Turns frames of records back into poses. The format is in docs/codec.md.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/world/outputs.h"

namespace footfall {

inline constexpr uint32_t kCodecVersion = 3;

// A `CreaturePose` that owns its joints.
struct DecodedPose {
  CreatureId id = 0;
  std::shared_ptr<const Rig> rig;
  Root root;
  float scale = 1;
  std::vector<float> joints;  // `kFloatsPerJoint` each, as `PoseView::CopyTo` writes them.
  std::vector<Vec3> scales;   // One for each of the rig's `scaled_joints`.
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
  bool cut = false;

  Quat rotation(size_t joint) const { return Quat(&joints[joint * kFloatsPerJoint]); }
  Vec3 translation(size_t joint) const { return Vec3(&joints[joint * kFloatsPerJoint + 4]); }
};

// The pose `share` of the way from `from` to `to`, turning the short way round. Across a cut or a
// change of rig or platform there is nothing between the two, and `from` holds until `share` is 1.
DecodedPose Blend(const DecodedPose& from, const DecodedPose& to, float share);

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
  absl::StatusOr<std::vector<DecodedPose>> Decode(std::string_view frame);

  // Drops the key of a creature that has left.
  void Forget(CreatureId id);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace footfall
