// Where its plan puts a foot: on its foothold, along its swing, or under the body.
#include "core/locomotion/lanes/feet.h"
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kLeapLegs = 0.42f;
constexpr float kTuckLegs = 0.38f;

// The arch of a swing that an animator drew is only as high as the ground makes it.
void FollowLiftCurve(const LiftCurve& curve, const LaneFoot& foot, Float share, Float& along,
                     Float& height_m, Float& freedom) {
  const auto [follows, scale_m, obstructed] = foot.each.Collect([](const Foot& one) {
    return std::array{static_cast<float>(one.swing.curve_scale_m.has_value()),
                      one.swing.curve_scale_m.value_or(0),
                      static_cast<float>(one.swing.obstructed)};
  });
  Float lift_legs = curve.keys.front().lift_legs;
  Float travel = curve.keys.front().travel;
  for (size_t i = 1; i < curve.keys.size(); ++i) {
    const LiftCurve::Key& before = curve.keys[i - 1];
    const LiftCurve::Key& after = curve.keys[i];
    const Mask reached = share >= before.at;
    const Float part = Saturate((share - before.at) / (after.at - before.at));
    lift_legs = Select(reached, Mix(before.lift_legs, after.lift_legs, part), lift_legs);
    travel = Select(reached, Mix(before.travel, after.travel, part), travel);
  }
  height_m = Select(follows > 0, Max(height_m, lift_legs * scale_m), height_m);
  if (curve.sets_travel) along = Select(follows > obstructed, travel, along);
  freedom = Select(follows > 0, 0, freedom);  // A free foot strays from its placement.
}

// Drawn up and in, as far as the leg folds.
Placement Tucked(const LaneWalker& walker, const LegMetrics& limb) {
  const auto posture = walker.each.Gather<BasicTrunkPosture>(&Walker::posture);
  const Float room_m = walker.Scaled(0.8f * FoldingRoom(limb)) - Max(posture.crouch_m.value, 0);
  const Float length_m = walker.Scaled(limb.length_m);
  Vec3 under = Horizontal(Mix(walker.Scaled(limb.moving_home_m),
                              walker.Scaled(limb.hip_m) - walker.Scaled(limb.sole.ankle_m), 0.35f));
  under.y = posture.level_m.value + Dot(posture.tilt.value, under) +
            Clamp(room_m, 0.1f * length_m, kTuckLegs * length_m);
  return {under, UnitY(), 0, limb.kind == FootKind::kPoint ? 0 : Radians(25), 1};
}

// Drawn up on the way up, and reaching for the ground on the way down or over a ledge.
Placement Hanging(const LaneWalker& walker, const LaneFoot& foot) {
  const LegMetrics& limb = foot.limb;
  const auto [airborne, flown_s, fall_speed_mps, level_m, pitch_rad] =
      walker.each.Collect([](const Walker& one) {
        return std::array{static_cast<float>(one.airborne), one.flown_s, one.fall_speed_mps,
                          one.posture.level_m.value, one.trunk_motion.lean_rad.value.x()};
      });
  const auto [leap] = foot.each.Collect([](const Foot& one) { return std::array{one.leap}; });
  const Float length_m = walker.Scaled(limb.length_m);
  const Float sinking = fall_speed_mps * walker.beat_s / walker.leg_m;
  const Float falling = SmoothStep(sinking);
  // The legs are straight and the toes pointed as it takes off, and they tread the air in a fall.
  const Float pushing =
      airborne * SmoothStep(1.2f, 0.3f, flown_s / walker.beat_s) * SmoothStep(0.3f, 0, sinking);
  const Float treading = airborne * (1 - pushing) * Mix(0.5f, 1, falling) * limb.side *
                         walker.Wave(19, 0.5f * limb.frontness);
  const Float tuck_legs =
      Select(airborne > 0, Mix(0.28f, 0.04f, falling) * (1 - pushing) + 0.025f * treading, 0.03f);
  // A runner holds its stride in the air, and draws the trailing leg in before it lands.
  const Float spread = airborne * leap *
                       Saturate(walker.VigourOf(walker.travel.velocity_mps.value.z)) *
                       Select(leap < 0, 1 - 0.7f * falling, 1);
  const Float pitched_m =
      Max(-pitch_rad * walker.Scaled(limb.hip_m.z() - walker.body.hips_m.z()), 0);
  const Vec3 raised = {0, level_m + tuck_legs * length_m + pitched_m,
                       (kLeapLegs * spread + 0.08f * treading) * length_m};
  const Float roll_rad =
      Radians(20) - Select(spread < 0, Radians(40), Radians(15)) * spread + Radians(20) * pushing;
  return {HomeOf(walker, limb, walker.motion()) + raised, UnitY(), 0,
          limb.kind == FootKind::kPoint ? 0 : roll_rad, 1};
}

HWY_INLINE Placement Select(Mask mask, const Placement& yes, const Placement& no) {
  return {Select(mask, yes.point_m, no.point_m), Select(mask, yes.normal, no.normal),
          Select(mask, yes.yaw_rad, no.yaw_rad), Select(mask, yes.roll_rad, no.roll_rad),
          Select(mask, yes.freedom, no.freedom)};
}

// The blend is in the world's axes, or it would turn a planted foot with the root.
Placement Blended(const LaneWalker& walker, const LaneFoot& foot, const Placement& planned) {
  const auto [x, y, z, normal_x, normal_y, normal_z, yaw_rad, roll_rad, freedom] =
      foot.each.Collect([](const Foot& one) {
        const Displacement& by = one.blend.offset;
        return std::array{by[0], by[1], by[2], by[3], by[4], by[5], by[6], by[7], by[8]};
      });
  return {planned.point_m + walker.heading.ToLocal({x, y, z}),
          Normalized(planned.normal + walker.heading.ToLocal({normal_x, normal_y, normal_z})),
          planned.yaw_rad + yaw_rad, planned.roll_rad + roll_rad, planned.freedom + freedom};
}

}  // namespace

Float SwingTravel(Float share, Float softness) {
  const Float t = Saturate(share);
  const Float least_jerk = t * t * t * (10 + t * (6 * t - 15));
  return Mix(SmoothStep(t), least_jerk, softness);
}

Placement SwingAt(const LaneWalker& walker, const LaneFoot& foot, Float share) {
  const BasicSwing<Float>& swing = foot.swing;
  const BasicArch<Float>& arch = swing.arch;
  const LaneFoothold& from = foot.hold;
  const LaneFoothold& to = foot.next;
  Float along = SwingTravel((share - arch.wait_before) / (1 - arch.wait_before - arch.wait_after),
                            swing.softness);
  Float height_m =
      arch.height_m * SmoothStep(share / arch.rising) * SmoothStep((1 - share) / arch.falling);
  Float freedom = SmoothStep(0, 0.3f, share) * SmoothStep(1, 0.7f, share);
  if (const LiftCurve& curve = walker.body.steps.lift_curve; !curve.empty()) {
    FollowLiftCurve(curve, foot, share, along, height_m, freedom);
  }
  const Float hanging = SmoothStep(0, 0.4f, share) * SmoothStep(0.96f, 0.4f, share);
  const Float carried_on =
      swing.lift_roll_rate_rad * share * Square(Square(Saturate(1 - share * 1.25f)));
  const Float roll_rad =
      Mix(swing.lift_roll_rad, swing.landing_roll_rad, SmoothStep(0.1f, 0.95f, share)) +
      carried_on + swing.curl_rad * hanging;
  const Vec3 step = to.point_m - from.point_m;
  const Float bowed = 0.5f * swing.bow_rad * along * (1 - along);
  return {from.point_m + step * (along - swing.curl_lag * hanging) +
              Vec3{-step.z * bowed, height_m, step.x * bowed},
          Mix(from.normal, to.normal, along),
          from.yaw_rad + WrapAngle(to.yaw_rad - from.yaw_rad) * SmoothStep(share), roll_rad,
          freedom};
}

Placement Planned(const LaneWalker& walker, const LaneFoot& foot, Float share) {
  Placement placement = Standing(foot);
  if (Any(foot.swinging))
    placement = Select(foot.swinging, SwingAt(walker, foot, share), placement);
  if (HWY_LIKELY(!Any(foot.loose))) return placement;
  return Select(foot.loose,
                walker.body.steps.tucks ? Tucked(walker, foot.limb) : Hanging(walker, foot),
                placement);
}

Placement PlacementOf(const LaneWalker& walker, const LaneFoot& foot) {
  Placement placement = Planned(walker, foot, foot.swing.progress);
  if (Any(foot.blending)) {
    placement = Select(foot.blending, Blended(walker, foot, placement), placement);
  }
  placement.roll_rad = placement.roll_rad + foot.heel_raise_rad;
  if (!walker.body.steps.reactive) return placement;
  // It is drawn in to its leash, along the slope, whatever it is doing.
  const Vec3 in = Horizontal(foot.home_m - placement.point_m);
  const Vec3 pull = in * (1 - LeashOf(walker) / Max(Length(in), LeashOf(walker)));
  placement.point_m = placement.point_m + Vec3{pull.x, Dot(walker.gradient, pull), pull.z};
  return placement;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
