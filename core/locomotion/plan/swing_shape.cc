#include "core/locomotion/plan/swing_shape.h"

#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kMaxCurlLegs = 0.13f;  // How far curling a long foot may move its ankle.
constexpr float kRoughCurlRad = Radians(25);

// A person's foot skims the ground, since its roll lifts the heel. Other feet are picked up.
float NaturalLift(const Walker& walker, const ScaledBody& body, const LegMetrics& leg,
                  float step_m) {
  const float effort = SmoothStep(0, 0.9f * body.travel_m, step_m);
  const float walking = Mix(0.04f, Mix(0.09f, 0.05f, leg.heel_to_toe), effort);
  const float running = 0.11f * walker.pace.bounce.value * Min(walker.pace.vigour.value, 2.0f);
  const float room = Saturate(FoldingRoom(leg) / (0.65f * leg.length_m));
  const float upright = Saturate(1.1f - walker.posture.crouch_m.value / body.froude_height_m);
  return (walking + 0.04f * body.unscaled->extent + running * room) * Square(upright) *
         leg.length_m;
}

// A forepaw folds right back.
float NaturalCurl(const LegMetrics& leg, float bounce) {
  if (leg.kind == FootKind::kPoint) return 0;
  const float paw_deg = leg.frontness > 0.5f ? 76 + 50 * bounce : 28 + 12 * bounce;
  return Min(Radians(leg.kind == FootKind::kPlantigrade ? 10 + 30 * bounce : paw_deg),
             kMaxCurlLegs * leg.length_m / (leg.sole.toe_m - leg.sole.ankle_m).norm() *
                 (leg.frontness > 0.5f ? 4 : 1 + 0.5f * bounce * leg.heel_to_toe));
}

// A foot curls about its toe, which would fling the ankle forwards and down. A paw folds about its
// wrist, so its toe lags and rises.
void FoldAboutWrist(const LegMetrics& leg, float step_m, Swing& swing) {
  if (leg.frontness <= 0.5f || swing.curl_rad == 0) return;
  const Vec3 ankle_m = leg.sole.ankle_m - leg.sole.toe_m;
  const auto [sin, cos] = SinCos(swing.curl_rad);
  swing.curl_lag = Min((ankle_m.z() * (cos - 1) + ankle_m.y() * sin) / step_m, 0.3f);
  swing.arch.height_m += 0.6f * Max(ankle_m.y() * (1 - cos) + ankle_m.z() * sin, 0.0f);
}

void ClearGround(Foot& foot, const Sole& sole, float leg_m,
                 const std::optional<SwingGround>& told) {
  Swing& swing = foot.swing;
  if (!told) return swing.ClearGround(foot.ground_cache, foot.hold, foot.next, sole, leg_m);
  swing.obstructed = told->arch.has_value();
  swing.arch = told->arch.value_or(swing.arch);
}

// The arch under an authored curve is only as high as the ground makes it.
void FollowCurve(Foot& foot, const ScaledBody& body, float lift) {
  Swing& swing = foot.swing;
  const float scale_m = lift * body.leg_m;
  swing.curve_scale_m = scale_m;
  swing.arch = {body.steps().lift_curve.peak_legs * scale_m, 0.5f, 0.5f};
}

}  // namespace

void ShapeSwing(Walker& walker, int leg, const StepTiming& timing,
                const std::optional<SwingGround>& told, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const LegMetrics limb = body.leg(leg);
  Foot& foot = walker.feet[leg];
  Swing& swing = foot.swing;
  const GaitTable& gaits = *body.unscaled->gaits;
  const float bounce = walker.pace.bounce.value;
  const Vec3 step = Offset(foot.hold.point_m, foot.next.point_m);

  const PredictedMove root = PredictMove(walker.travel, timing.lands_in_s);
  const Vec3 home = HomeOf(walker, body, leg, MotionIn(walker.travel, timing.lands_in_s));
  const Vec3 landing =
      Heading(root.turned_rad).ToLocal(walker.travel.ToLocal(foot.next.point_m) - root.moved_m);
  swing.landing_roll_rad = LandingRoll(walker, body, leg, (landing - home).z());
  if (swing.own_duration_s > 0) return;
  swing.obstructed = false;
  swing.curl_lag = swing.bow_rad = 0;

  const float lift = gaits.lift * substep.held_inputs.style.lift * (1 - 0.3f * foot.lameness.value);
  // Where the two ends slope away from each other, the ground bulges between them.
  const float bulge_m = Clamped(0.2f * (foot.hold.gradient() - foot.next.gradient()).dot(step),
                                0.0f, 0.1f * limb.length_m);
  const bool rough = told ? told->rough : foot.ground_cache.rough();
  if (!body.steps().lift_curve.empty()) {
    FollowCurve(foot, body, lift);
    if (rough) ClearGround(foot, limb.sole, body.leg_m, told);
    if (!swing.obstructed) swing.arch.height_m = bulge_m;
    return;
  }

  const float natural_m =
      Max(lift * NaturalLift(walker, body, limb, Horizontal(step).norm()), 0.005f * limb.length_m);
  const float rising = Mix(0.4f, 0.5f, body.unscaled->extent);
  swing.arch = {natural_m + bulge_m, rising, 1 - rising};

  const float forwards = Saturate(Heading(foot.hold.yaw_rad).ToLocal(step).z() / body.travel_m);
  const float leisure = SmoothStep(0.3f, 0.85f, timing.swing_s / body.beat_s);
  swing.curl_rad = NaturalCurl(limb, bounce) * forwards * leisure * Min(lift, 1.0f) *
                   Min(gaits.curves.feet, 1.25f);
  if (!rough) {
    FoldAboutWrist(limb, Horizontal(step).norm(), swing);
    // A straight way would cut the corner of a turn, where the other leg stands.
    if (!foot.commanded()) swing.bow_rad = WrapAngle(foot.next.yaw_rad - foot.hold.yaw_rad);
    return;
  }
  swing.curl_rad = Min(swing.curl_rad / 2, kRoughCurlRad);
  ClearGround(foot, limb.sole, body.leg_m, told);
}

}  // namespace footfall
