// Turns the head and the eyes to their targets, and leans the trunk after them.
#pragma once

#include "core/gaze/gaze.h"
#include "core/math/lane_easing.h"
#include "core/math/lane_gather.h"
#include "core/math/lane_trig.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct LaneObserver {
  const BodyMetrics& body;       // The rig's,
  const GazeSettings& settings;  // and those of any of its creatures, for their angles.
  Float scale;
  Float beat_s;
  Float most_lean_m;
  Float dt_s;
  Mask cut;
};

// Advances the gazes that `look`, and gives them all.
BasicGaze<Float> TurnGaze(const Each<Gaze>& gazes, Mask look, const LaneObserver& observer);

Vec3 DirectionOf(const Vec3& angles_rad);

// From the head to where the eyes meet.
Vec3 Fixation(const EyeTurn<Float>& eyes, Float leg_m);

// In the root's frame and the rig's units. A long body's effectors take the shifts, and a short
// body takes the bends.
struct TrunkLean {
  Vec3 shoulder_shift = {0, 0, 0};
  Vec3 head_shift = {0, 0, 0};
  Vec3 spine_rad = {0, 0, 0};
  Vec3 neck_rad = {0, 0, 0};
};

// `lean` is the head's shift towards its target, and `climb` the rise of the ground under the body
// for each unit of its length.
TrunkLean LeanTrunk(const Vec3& lean, float shoulder_share, Float climb, const BodyMetrics& body);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
