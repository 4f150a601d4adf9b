// What a tick says about the clips that a creature plays.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace footfall {

struct Clip;

inline constexpr int kMaxBaseClips = 16;
inline constexpr int kActionSlots = 16;
inline constexpr float kMaxPlayRate = 100;

// The joints at and under `joints`, or else all, without those at and under `except`. A leg is in
// it only if its own hip is named, or `joints` is empty.
struct JointMask {
  std::vector<std::string> joints;
  std::vector<std::string> except;
};

struct BaseClip {
  std::shared_ptr<const Clip> clip;
  std::optional<float> speed_mps;  // In place of the one that was measured from its feet.
};

// What the creature moves by, in place of its gait: clips that loop, or the pose of each tick.
// With neither, the gait takes over again.
struct BaseLayer {
  std::vector<BaseClip> clips;  // Blended by the creature's speed.
  bool takes_poses = false;     // Excludes `clips`.
  // Without it, clips play as fast as the creature moves, so that their feet do not slide.
  std::optional<float> rate;
  bool locks_feet = true;
  JointMask mask;
  float blend_s = 0.25f;  // How long what went before takes to die away.
};

enum class Ending : uint8_t { kOnce, kLoop, kHold };

// A clip that plays over the base, or over the gait. Higher slots go over lower ones.
struct Action {
  int slot = 0;
  std::shared_ptr<const Clip> clip;  // Null stops the slot's action.
  std::optional<float> start_s;      // Without it, a clip that the slot is playing carries on.
  float rate = 1;
  float weight = 1;
  Ending ending = Ending::kOnce;
  JointMask mask;
  bool additive = false;  // Its difference from the rest pose is added to the pose.
  bool lets_go = false;   // Of the ground and the gaze, as in a death.
  float blend_s = 0.2f;
};

}  // namespace footfall
