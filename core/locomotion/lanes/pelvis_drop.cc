// How far each end of the body is drawn down, so that its feet stay in reach.
#include "core/locomotion/lanes/gait.h"
#include "core/locomotion/lanes/trunk.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct DropTuning {
  float runners_slack = 0.04f;
  float trailing_swings = 0.04f;  // A foot that has lifted goes on falling behind.
  float leaving_swings = 0.35f;
  float half_life_beats = 0.17f;
  float most_hips = 0.6f;
  float other_end_share = 0.4f;  // One end of a body draws the other some of the way.
  float peak_beats = 4;          // How long a dip is remembered, while it steps.
  float most_peak_legs = 0.12f;
  float release_legs = 0.095f;  // The fastest that it comes back up, in a beat.
};
constexpr DropTuning kDrop;

// How far a hip is too high for its leg.
Float TooHighBy(const LaneWalker& walker, const LegMetrics& limb, const Vec3& span_m, Float reach) {
  // The body does not lunge after a foot that is too far out. That foot is about to lift.
  const Float out = Min(HorizontalSquare(span_m), Square(walker.Scaled(1.05f * limb.widest_m)));
  return span_m.y - Sqrt(Max(Square(reach * walker.Scaled(limb.length_m)) - out, 0));
}

// A planted foot looks ahead to its lift, and one in the air to its landing.
Float DropFor(const LaneWalker& walker, const PlacedFoot& placed, const Vec3& hip_m,
              Float rising_mps, LaneFoot& foot) {
  const LegMetrics& limb = foot.limb;
  const StepTiming timing = TimingOf(walker, foot);
  const Float foresight_s = 1.2f * SpringLag(kDrop.half_life_beats) * walker.beat_s;
  const Float ahead_s = Select(
      foot.planted, Min(foresight_s, timing.lifts_in_s + kDrop.trailing_swings * timing.swing_s),
      timing.lands_in_s);
  const Placement& now = placed.placement;
  const Placement later = {
      Select(foot.planted, now.point_m, foot.next.point_m),
      Select(foot.planted, now.normal, foot.next.normal),
      Select(foot.planted, now.yaw_rad, foot.next.yaw_rad),
      Select(foot.planted, StanceRoll(walker, foot, ahead_s), foot.swing.landing_roll_rad),
      Select(foot.planted, now.freedom, 0)};
  Vec3 hip_mps = MotionIn(walker.travel, ahead_s * 0.5f).At(walker.Scaled(limb.hip_m));
  hip_mps.y = rising_mps;
  const Vec3 span_m =
      hip_m + hip_mps * ahead_s - FlatFoot(later).Ankle(limb.sole, walker.scale, later.roll_rad);
  // A foot slows before it lands, so a fast body first sees it get farther ahead than it ends up.
  const Float haste = Clamp(Square(walker.pace.vigour.value) + walker.gaits.stride.landing_haste, 0,
                            1.1f - 0.6f * limb.heel_to_toe);
  const Float later_m =
      TooHighBy(walker, limb, span_m,
                walker.gaits.stride.reach - Select(foot.planted, 0, kDrop.runners_slack * haste));

  const Float now_m =
      TooHighBy(walker, limb, hip_m - placed.pose.ankle_m, walker.gaits.stride.reach);
  const Float standing_m = Max(now_m, Select(walker.stepping, Max(later_m, 0), 0));
  foot.lift_pelvis_drop_m = Select(foot.planted, standing_m, foot.lift_pelvis_drop_m);
  // A runner leaves the ground with its foot, and need not wait for that.
  const Float leaving =
      kDrop.leaving_swings * (1 - 0.7f * limb.heel_to_toe * Saturate(walker.pace.bounce.value));
  const Float leaving_m = foot.lift_pelvis_drop_m * (1 - SmoothStep(foot.swing.progress / leaving));
  const Float nearing =
      SmoothStep(foresight_s + 0.6f * timing.swing_s, 0.7f * foresight_s, timing.lands_in_s);
  const Float swinging_m = Max(leaving_m, Select(foot.next.missing, 0, nearing * later_m));
  return Select(foot.planted, standing_m, Select(foot.swinging, swinging_m, 0));
}

// A body that must dip for every step does not come all the way up between them.
void FollowNeed(const LaneWalk& walk, Float needed_m, Float memory, const Damping& damping,
                PelvisDrop<Float>& drop) {
  const LaneWalker& walker = walk.walker;
  drop.depth_m = Select(walk.substep.cut, AtRest(needed_m), drop.depth_m);
  const Float remembered_m =
      Select(walk.substep.cut | (drop.peak_m < 1e-6f), 0, drop.peak_m * memory);
  drop.peak_m = Max(Min(needed_m, kDrop.most_peak_legs * walker.leg_m), remembered_m);
  const Float held_m = drop.peak_m * walker.gaits.stride.held_drop;
  const Float released_m =
      drop.depth_m.value - kDrop.release_legs * SpringLag(kDrop.half_life_beats) * walker.leg_m;
  Follow(drop.depth_m, Max(Max(needed_m, held_m), released_m), damping);
}

}  // namespace

void DropPelvisToReach(LaneWalk& walk, const PlacedFoot* placed, LaneTrunk& trunk) {
  const LaneWalker& walker = walk.walker;
  const TrunkPose undropped = PoseTrunk(walker, trunk.posture, trunk.motion, 0);
  Float front_m = 0;
  Float hind_m = 0;
  for (LaneFoot& foot : walk.feet) {
    const LegMetrics& limb = foot.limb;
    if (limb.stretchy) continue;
    const Vec3 hip_m = undropped.HipOf(walker, limb) + foot.hip_shift_m;
    const Float needed_m =
        Min(DropFor(walker, placed[foot.leg], hip_m, trunk.posture.level_m.velocity, foot),
            walker.Scaled(kDrop.most_hips * walker.body.hips_m.y()));
    front_m = Max(front_m, needed_m * (limb.frontness > 0.1f ? 1 : kDrop.other_end_share));
    hind_m = Max(hind_m, needed_m * (limb.frontness < 0.9f ? 1 : kDrop.other_end_share));
  }
  const Float memory =
      Decay(walk.substep.dt_s / (Select(walker.stepping, kDrop.peak_beats, 1) * walker.beat_s));
  const Damping damping = walk.substep.Ease(kDrop.half_life_beats);
  FollowNeed(walk, front_m, memory, damping, trunk.posture.front_pelvis_drop);
  FollowNeed(walk, hind_m, memory, damping, trunk.posture.hind_pelvis_drop);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
