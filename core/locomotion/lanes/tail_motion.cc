// A tail trails along the path and lags the rump's bounce, and its tip follows its base.
#include "core/locomotion/lanes/drives.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Bends are in radians, for one unit of each drive.
struct TailTuning {
  float half_life_beats = 0.35f;
  float idle_wag = 0.3f;
  float wander = 0.16f;            // So that no two cycles swing it alike.
  float slope_margin = 1.3f;       // The slope that feet find on stairs is uneven.
  float slope_forgetting = 0.35f;  // For each of its lengths that it travels.
  float push_lift = 0.9f;
  float falling_lift = 0.6f;
  float running_lift = 0.75f;  // The share of its droop that a run takes out.
};
constexpr TailTuning kTail;

// A tail that has come down a slope is over that slope until it has gone its own length.
void RememberSlopeBehind(const LaneWalk& walk, Float& slope) {
  const LaneWalker& walker = walk.walker;
  const Float lengths = Abs(walker.travel.velocity_mps.value.z) * walk.substep.dt_s /
                        walker.Scaled(walker.body.trailing_m + walker.body.wheelbase_m);
  slope = Max(
      Max(-kTail.slope_margin * walker.gradient.z, slope - lengths * kTail.slope_forgetting), 0);
}

}  // namespace

void SwingTail(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk) {
  const LaneWalker& walker = walk.walker;
  const GaitTable& gaits = walker.gaits;
  BasicTrunkMotion<Float>& motion = trunk.motion;
  RememberSlopeBehind(walk, motion.slope_behind);

  const Float vigour = walker.pace.vigour.value;
  const Float rump_mps = motion.hind_bob_m.velocity + trunk.posture.level_m.velocity -
                         trunk.posture.hind_pelvis_drop.depth_m.velocity;
  const Float lift =
      SoftLimit(0.25f * vigour - 1.3f * rump_mps * walker.beat_s / walker.leg_m, 0.9f) -
      kTail.push_lift * gaits.curves.follow_through * drives.push -
      kTail.falling_lift * drives.flight.rising;
  const Float wag = gaits.curves.tail_wag * drives.hind.scissor * drives.suppleness +
                    kTail.idle_wag * (drives.idling.wag + drives.flight.flail) +
                    kTail.wander * gaits.variety * walker.striding() * walker.Wave(5, 0.4f);
  const Vec3 swing = {lift, wag - 1.2f * drives.path_turn_rad, 0};

  const TailCarry carry = TailCarryOf(walker.body);
  const Float hanging = 1 - kTail.running_lift * Saturate(vigour - 0.5f);
  const Vec3 base = {carry.base_rad * hanging + carry.raised_rad, 0, 0};
  const Vec3 tip = {carry.tip_rad * hanging, 0, 0};
  const Damping trailing = walk.substep.Ease(kTail.half_life_beats);
  Follow(motion.tail_base_rad, swing * (1 - 0.7f * walker.body.extent) + base, trailing);
  Follow(motion.tail_tip_rad, (motion.tail_base_rad.value - base) * 1.4f + tip, trailing);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
