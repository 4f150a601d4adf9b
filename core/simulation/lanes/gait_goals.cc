#include "core/locomotion/lanes/gait.h"
#include "core/locomotion/lanes/trunk.h"
#include "core/simulation/lanes/goals.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

Float HighestGround(std::span<const LaneFoot> feet) {
  Float highest_m = feet.empty() ? 0 : -std::numeric_limits<float>::max();
  for (const LaneFoot& foot : feet) {
    const Float stepped = Select(foot.swinging, SmoothStep(foot.swing.progress), 0);
    const Float ground_m = Mix(foot.hold.point_m.y, foot.next.point_m.y, stepped);
    highest_m = Max(highest_m, Select(foot.loose, 0, ground_m));
  }
  return highest_m;
}

// The edges of stairs stand above the slope that their treads make.
Float GroundAtHindFeet(const LaneWalker& walker, const LaneTrunk& trunk) {
  constexpr float kStairEdgeLegs = 0.12f;
  const Float behind_m = walker.Scaled(walker.body.wheelbase_m / 2 - walker.body.hips_m.z());
  const Float steepness = Max(trunk.motion.slope_behind, walker.gradient.z);
  return trunk.posture.level_m.value - trunk.posture.tilt.value.z * behind_m +
         kStairEdgeLegs * walker.leg_m * Saturate(3 * steepness);
}

void WriteGaitGoals(const LaneWalk& walk, const LaneTrunk& trunk, const PlacedFoot* placed,
                    int first, Goals& goals) {
  const LaneWalker& walker = walk.walker;
  const BodyMetrics& body = walker.body;
  const BasicTrunkMotion<Float>& motion = trunk.motion;
  const Float per_scale = 1 / walker.scale;
  const TrunkPose pose = PoseTrunk(walker, trunk.posture, motion);
  Store(InSkeletonUnits(pose.hips_m, per_scale, body), goals.hips, first);
  Store(pose.rotation * Normalized(Quat{motion.pelvis_rad.value, 2}), goals.body, first);
  Store(motion.spine_rad.value, goals.spine_bend, first);
  Store(motion.neck_rad.value, goals.neck_bend, first);
  Store(motion.tail_base_rad.value, goals.tail_base_bend, first);
  Store(motion.tail_tip_rad.value, goals.tail_tip_bend, first);
  Store(motion.arm_swing_rad.value, goals.arm_swing_rad, first);
  Store(motion.elbow_flex_rad.value, goals.elbow_flex_rad, first);
  Store(motion.arm_raise_rad.value, goals.arm_raise_rad, first);
  Store(motion.arm_spread_rad.value, goals.arm_spread_rad, first);
  Store(Saturate(walker.pace.bounce.value), goals.fist, first);
  Store(GroundAtHindFeet(walker, trunk) * per_scale, goals.ground_behind.height, first);
  Store(motion.slope_behind, goals.ground_behind.slope, first);
  Store(HighestGround(walk.feet) * per_scale, goals.floor, first);

  for (int leg = 0; leg < walker.leg_count(); ++leg) {
    const auto& [placement, foot] = placed[leg];
    const Vec3 hip_m = pose.HipOf(walker, body.legs[leg]);
    LegGoals& rows = goals.legs[leg];
    Store(hip_m * per_scale, rows.hip, first);
    Store(InSkeletonUnits(foot.ankle_m, per_scale, body), rows.ankle, first);
    Store(foot.foot, rows.foot, first);
    Store(foot.toe, rows.toe, first);
    Store(LegFacing(body, walker.scale, leg, placement.yaw_rad, foot.ankle_m - hip_m), rows.facing,
          first);
    Store(Saturate(placement.freedom), rows.freedom, first);
    for (Row* row : {&rows.taken, &rows.pulls, &rows.anchored}) Store(0, *row, first);
  }
}

}  // namespace

void Walk(const BodyMetrics& body, std::span<WalkJob* const> jobs,
          absl::FunctionRef<void(int)> step, Goals* goals) {
  LaneFoot* const feet = FOOTFALL_ON_STACK(LaneFoot, body.legs.size());
  PlacedFoot* const placed = FOOTFALL_ON_STACK(PlacedFoot, body.legs.size());
  for (int first = 0; first < std::ssize(jobs); first += kLanes) {
    LaneWalk walk(body, jobs.subspan(first), feet);
    AdvanceGait(walk);
    for (int i = first; i < first + kLanes && i < std::ssize(jobs); ++i) step(i);
    walk.ReloadChanges();
    const LaneTrunk trunk = EvaluateGait(walk, placed);
    if (goals != nullptr) WriteGaitGoals(walk, trunk, placed, first, *goals);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
