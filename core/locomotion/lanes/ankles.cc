// A sole that stayed flat would fold into its shin on the way down a stair, or in a crouch.
#include "core/locomotion/lanes/trunk.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct AnkleTuning {
  float most_fold_rad = Radians(27);  // From the rest pose. A person's ankle goes little farther.
  float ease_rad = Radians(12);
  float onset_beats = 0.4f;
  float half_life_beats = 0.03f;
};
constexpr AnkleTuning kAnkle;

// How far forwards the shin of a leg of two like bones leans, over `span_m` from ankle to hip.
Float ShinLean(const Vec3& span_m, Float length_m) {
  const Float square = Dot(span_m, span_m);
  return Atan2(span_m.z, span_m.y) + Atan2(Sqrt(Max(Square(length_m) - square, 0)), Sqrt(square));
}

// A heel that strikes must come down flat first. A foot that stands or glides stays flat.
Float HeelFreedom(const LaneWalker& walker, const LaneFoot& foot) {
  const Float after_strike =
      SmoothStep((foot.stood_s - StrikeSeconds(walker)) / (kAnkle.onset_beats * walker.beat_s));
  const Float standing = Select(foot.strike_rad < 0, after_strike, 1);
  const Float swinging =
      Select(foot.swing.landing_roll_rad < 0, SmoothStep(0.9f, 0.6f, foot.swing.progress), 1);
  return Select(foot.put | foot.restless, 0,
                Saturate(3 * walker.striding()) * Select(foot.swinging, swinging, standing));
}

}  // namespace

void EaseAnkles(LaneWalk& walk, const PlacedFoot* placed, const LaneTrunk& trunk) {
  const LaneWalker& walker = walk.walker;
  if (walker.body.legs.front().heel_to_toe == 0) return;
  const TrunkPose pose = PoseTrunk(walker, trunk.posture, trunk.motion);
  const Float kept = walk.substep.Ease(kAnkle.half_life_beats).decay;
  for (LaneFoot& foot : walk.feet) {
    const LegMetrics& limb = foot.limb;
    const auto& [placement, rolled] = placed[foot.leg];
    const Heading pointing = HeadingOf(placement.yaw_rad);
    const Vec3 span_m =
        pointing.ToLocal(pose.HipOf(walker, limb) + foot.hip_shift_m - rolled.ankle_m);
    const Vec3 rest_m =
        Splat(footfall::Vec3(limb.hip_m - limb.standing_home_m - limb.sole.ankle_m));
    const Float leaned =
        ShinLean(span_m, walker.Scaled(limb.length_m)) - ShinLean(rest_m, limb.length_m);
    const Float planned_rad = placement.roll_rad - foot.heel_raise_rad;
    const Float fold_rad = leaned - planned_rad - pointing.ToLocal(placement.normal).z;

    // With its toe over an edge, it can only bend at the ball.
    const Mask on_edge = foot.planted & foot.hold.toe_overhangs;
    const Float most_rad =
        Select(on_edge, std::min(limb.sole.toe_break_rad, limb.sole.max_toe_roll_rad),
               limb.sole.max_toe_roll_rad);
    const Float wanted_rad = SmoothPositive(fold_rad - kAnkle.most_fold_rad, kAnkle.ease_rad);
    const Float raise_rad =
        Min(wanted_rad, Clamp(most_rad - planned_rad, 0, most_rad)) * HeelFreedom(walker, foot);
    const Float eased_rad = Mix(raise_rad, foot.heel_raise_rad, kept);
    foot.heel_raise_rad = Select(eased_rad < 1e-6f, 0, eased_rad);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
