// Step 3 of walking: the feet and the trunk, from the root, the plans and a little smoothing. It
// reads no ground and makes no decision.
#pragma once

#include "core/locomotion/lanes/feet.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct PlacedFoot {
  Placement placement;
  FootPose pose;
};

struct LaneTrunk {
  BasicTrunkPosture<Float> posture;
  BasicTrunkMotion<Float> motion;
  Mask airborne;
  Float fall_speed_mps;
  Float duck_m;  // What a ceiling takes of its height,
  Float rise_m;  // and what its belly needs to pass over a hump.
};

struct TrunkPose {
  HWY_INLINE Vec3 HipOf(const LaneWalker& walker, const LegMetrics& limb) const {
    return hips_m + rotation * walker.Scaled(footfall::Vec3(limb.hip_m - walker.body.hips_m));
  }

  Vec3 hips_m;
  Quat rotation;
};

// All of step 3. It fills in a `PlacedFoot` for each leg, and writes the walkers' state back.
LaneTrunk EvaluateGait(LaneWalk& walk, PlacedFoot* placed);

// Keeps the trunk over the ground under the feet, and crouches it.
void HoldUpTrunk(LaneWalk& walk, LaneTrunk& trunk);

// Starts each end of the body down in good time for a landing or a lift, and back up gently.
void DropPelvisToReach(LaneWalk& walk, const PlacedFoot* placed, LaneTrunk& trunk);

// Raises each heel whose ankle would otherwise fold too far.
void EaseAnkles(LaneWalk& walk, const PlacedFoot* placed, const LaneTrunk& trunk);

Float GroundUnder(const LaneWalker& walker, const LaneFoot& foot);

TrunkPose PoseTrunk(const LaneWalker& walker, const BasicTrunkPosture<Float>& posture,
                    const BasicTrunkMotion<Float>& motion, float pelvis_drop_share = 1);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
