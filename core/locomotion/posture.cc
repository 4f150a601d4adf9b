#include "core/locomotion/posture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/locomotion/foot_roll.h"
#include "core/locomotion/footwork.h"
#include "core/locomotion/stepping.h"
#include "core/locomotion/walker.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kReach = 0.988f;  // Of a leg's length. Any straighter, and the knee snaps.
constexpr float kRunnersSlack = 0.04f;
constexpr float kTrailingSwings = 0.04f;  // A foot that has lifted goes on falling behind.
constexpr float kLevelBeats = 0.42f;
constexpr float kSagBeats = 0.17f;
constexpr float kPeakBeats = 4;
constexpr float kMaxPeakLegs = 0.12f;
constexpr float kReleaseLegs = 0.095f;  // The fastest that it comes back up, in a beat.
constexpr float kMaxSagHips = 0.6f;

// Stairs are level under each foot, so the slope along a step comes from its two ends.
Vec3 GradientOf(const Foot& foot, const Vec3& otherwise, float leg_m) {
  if (!foot.has_next || foot.next.footing == Footing::kNone) {
    return foot.hold.among_steps ? otherwise : foot.hold.gradient();
  }
  const Vec3 step = Offset(foot.hold.point_m, foot.next.point_m);
  const Vec3 run = Level(step);
  const Vec3 local = foot.next.gradient();
  const float run_squared = std::max(run.squaredNorm(), Square(0.6f * leg_m));
  return local + run * ((step.y() - local.dot(run)) / run_squared);
}

void FollowGradient(Walker& walker, const Moment& moment) {
  Spring<Vec3>& gradient = walker.posture.gradient;
  Vec3 sum = Vec3::Zero();
  for (const Foot& foot : walker.feet) {
    if (!foot.loose()) sum += GradientOf(foot, gradient.value, moment.body.leg_m);
  }
  const Vec3 mean = sum / static_cast<float>(walker.feet.size());
  gradient.Follow(mean / std::max(mean.norm(), 1.0f), moment.Ease(0.3f));
}

// The height of the ground under a leg's home, above the root, going by that leg's own footholds.
float GroundUnder(const Walker& walker, const Physique& body, int leg) {
  const Foot& foot = walker.feet[leg];
  const Point home = HomeInWorld(walker, body, leg);
  const auto from = [&](const Foothold& hold) {
    const Vec3 to_hold = Offset(home, hold.point_m);
    return to_hold.y() - walker.posture.gradient.value.dot(to_hold);
  };
  if (foot.loose()) return 0;
  if (foot.planted()) return from(foot.hold);
  if (foot.swing.own_duration_s > 0) return from(foot.next);
  return Mix(from(foot.hold), from(foot.next), SmoothStep(foot.swing.progress));
}

// Fits a plane to the ground under the legs. A short body has no length to pitch along, and only
// a sprawled one rolls with the ground.
void FollowGround(Walker& walker, const Moment& moment) {
  const Physique& body = moment.body;
  const auto count = static_cast<float>(body.legs.size());
  Vec3 middle = Vec3::Zero();
  std::array<Vec3, kMaxLegs> points;
  for (int leg = 0; leg < std::ssize(body.legs); ++leg) {
    points[leg] = body.legs[leg].moving_home_m + Vec3(0, GroundUnder(walker, body, leg), 0);
    middle += points[leg] / count;
  }
  Vec3 rises = Vec3::Zero();
  Vec3 spreads = Vec3::Constant(Square(0.1f * body.leg_m));
  for (size_t leg = 0; leg < body.legs.size(); ++leg) {
    const Vec3 out = points[leg] - middle;
    rises += out * out.y();
    spreads += out.cwiseProduct(out);
  }
  const float pitches = body.ranks > 1 ? 1 : 0;
  const Vec3 tilt(body.sprawl * rises.x() / spreads.x(), 0, pitches * rises.z() / spreads.z());

  Posture& posture = walker.posture;
  const Travel& travel = walker.travel;
  const float level = middle.y() - tilt.dot(middle);
  if (moment.cut) posture.level_m = {level}, posture.tilt = {tilt};
  const float climb_mps =
      posture.gradient.value.dot(Heading(travel.place.yaw_rad).ToWorld(travel.velocity_mps.value));
  const Damping damping = moment.Ease(kLevelBeats);
  posture.level_m.Follow(level, damping, climb_mps);
  posture.tilt.Follow(tilt, damping);
}

void Crouch(Walker& walker, const Moment& moment) {
  const Physique& body = moment.body;
  const Pace& pace = walker.pace;
  const Vec3 heading =
      Heading(walker.travel.place.yaw_rad).ToWorld(walker.travel.velocity_mps.value) /
      (walker.travel.velocity_mps.value.norm() + 0.05f * body.leg_m / body.beat_s);
  const float downhill = std::clamp(-walker.posture.gradient.value.dot(heading), 0.0f, 0.5f);
  const float striding =
      0.012f * Saturate(pace.vigour.value / 0.3f) + 0.02f * pace.bounce.value + 0.2f * downhill;
  float deepest = body.hips_m.y();
  for (const LegPhysique& leg : body.legs)
    deepest = std::min(deepest,
                       std::max(FoldingRoom(leg) - 0.08f * leg.length_m, 0.31f * body.hips_m.y()));
  const float styled = std::min((1 - moment.orders.style.height) * body.hips_m.y(), deepest);
  const float ducked =
      std::min(walker.surroundings.DuckBy(GroundUnderBody(walker), body), 0.45f * body.hips_m.y());
  const float crouch = (ducked > 0 ? std::max(styled, ducked) : styled) +
                       striding * (1 - body.sprawl) * body.hips_m.y();
  if (moment.cut) walker.posture.crouch_m = {crouch};
  walker.posture.crouch_m.Follow(crouch, moment.Ease(0.5f));
}

TrunkPose PoseWithSag(const Walker& walker, const Physique& body, float front_m, float hind_m) {
  const Posture& posture = walker.posture;
  const Carriage& carriage = walker.carriage;
  const float front = carriage.front_bob_m.value - front_m;
  const float hind = carriage.hind_bob_m.value - hind_m;
  const float rocking = body.wheelbase_m > 0 ? (hind - front) / body.wheelbase_m : 0;
  const Vec3& tilt = posture.tilt.value;
  const Vec3& lean = carriage.lean_rad.value;
  const float height = posture.level_m.value - posture.crouch_m.value + (front + hind) / 2;
  return {body.hips_m + Vec3(carriage.sway_m.value, height, 0),
          Pitch(lean.x() + rocking - Atan2(tilt.z(), 1)) * Bank(lean.z() + Atan2(tilt.x(), 1))};
}

// How far a hip is too high for its leg, in `ahead_s` and with its foot placed so.
float Overreach(const Walker& walker, const LegPhysique& leg, const Vec3& hip_m,
                const Placement& placement, float ahead_s, float reach = kReach) {
  const Travel& travel = walker.travel;
  const Vec3 velocity =
      travel.MotionIn(ahead_s / 2).At(leg.hip_m) + Vec3(0, walker.posture.level_m.velocity, 0);
  const Vec3 span =
      hip_m + velocity * ahead_s -
      PoseFoot(leg.sole, placement, travel.place.position_m, travel.place.yaw_rad).ankle_m;
  const float out = std::min(Level(span).squaredNorm(), Square(1.05f * leg.widest_m));
  return span.y() - std::sqrt(std::max(Square(reach * leg.length_m) - out, 0.0f));
}

// Looks ahead by as much as the sag's spring lags, and for a foot in the air, to its landing.
float SagFor(Walker& walker, const Physique& body, int leg, const Vec3& hip_m) {
  Foot& foot = walker.feet[leg];
  const LegPhysique& limb = body.legs[leg];
  if (foot.loose()) return 0;
  const float lag_s = 1.2f * SpringLag(kSagBeats * body.beat_s);
  const StepTiming timing = TimingOf(walker, body, leg);
  if (foot.planted()) {
    const float trails_s = timing.lifts_in_s + kTrailingSwings * timing.swing_s;
    const float ahead_s = walker.pace.stepping ? std::min(lag_s, trails_s) : 0;
    Placement later = foot.placement;
    later.roll_rad = StanceRoll(walker, body, leg, ahead_s);
    return foot.lift_sag_m = std::max({Overreach(walker, limb, hip_m, foot.placement, 0),
                                       Overreach(walker, limb, hip_m, later, ahead_s), 0.0f});
  }
  const float leaving = foot.lift_sag_m * (1 - SmoothStep(foot.swing.progress / 0.35f));
  const float nearing = SmoothStep(lag_s + 0.6f * timing.swing_s, 0.7f * lag_s, timing.lands_in_s);
  if (nearing == 0 || foot.next.footing == Footing::kNone) return leaving;
  const Placement landing = foot.swing.At(1, foot.hold, foot.next);
  // A foot slows before it lands, so the faster the body, the farther ahead of it the foot first
  // gets.
  const float reach = kReach - kRunnersSlack * std::min(Square(walker.pace.vigour.value) +
                                                            (body.ranks > 1 ? 0.2f : 0.1f),
                                                        1.1f);
  return std::max(leaving,
                  nearing * Overreach(walker, limb, hip_m, landing, timing.lands_in_s, reach));
}

void SagToReach(Walker& walker, const Moment& moment) {
  const Physique& body = moment.body;
  const TrunkPose trunk = PoseWithSag(walker, body, 0, 0);
  float front = 0;
  float hind = 0;
  for (int leg = 0; leg < std::ssize(body.legs); ++leg) {
    const LegPhysique& limb = body.legs[leg];
    const Vec3 hip = trunk.HipOf(limb, body) + walker.feet[leg].hip_shift_m;
    const float sag = std::min(SagFor(walker, body, leg, hip), kMaxSagHips * body.hips_m.y());
    // One end of a body draws the other some of the way with it.
    front = std::max(front, sag * (limb.frontness > 0.1f ? 1 : 0.4f));
    hind = std::max(hind, sag * (limb.frontness < 0.9f ? 1 : 0.4f));
  }
  // A body that must dip for every step does not come all the way up between them.
  Posture& posture = walker.posture;
  const float memory =
      moment.cut ? 0 : Exp(-moment.dt_s / ((walker.pace.stepping ? kPeakBeats : 1) * body.beat_s));
  const auto level_out = [&](float& sag, float& peak, float now) {
    peak = std::max(std::min(sag, kMaxPeakLegs * body.leg_m), peak < 1e-6f ? 0 : peak * memory);
    sag = std::max(sag, peak * (body.ranks > 1 ? 0.8f : 0.4f));
    if (!moment.cut) sag = std::max(sag, now - kReleaseLegs * body.leg_m * SpringLag(kSagBeats));
  };
  level_out(front, posture.front_peak_m, posture.front_sag_m.value);
  level_out(hind, posture.hind_peak_m, posture.hind_sag_m.value);
  if (moment.cut) posture.front_sag_m = {front}, posture.hind_sag_m = {hind};
  const Damping damping = moment.Ease(kSagBeats);
  posture.front_sag_m.Follow(front, damping);
  posture.hind_sag_m.Follow(hind, damping);
}

}  // namespace

GroundPlane GroundUnderBody(const Walker& walker) {
  return {Moved(walker.travel.place.position_m, Vec3(0, walker.posture.level_m.value, 0)),
          walker.posture.gradient.value};
}

void IgnoreRootHeight(Walker& walker, bool airborne) {
  const bool grounded = !airborne && !std::ranges::all_of(walker.feet, &Foot::loose);
  if (grounded) walker.posture.level_m.value -= walker.travel.rise_m;
}

void HoldUpTrunk(Walker& walker, const Moment& moment) {
  FollowGradient(walker, moment);
  FollowGround(walker, moment);
  Crouch(walker, moment);
  SagToReach(walker, moment);
}

TrunkPose PoseTrunk(const Walker& walker, const Physique& body) {
  return PoseWithSag(walker, body, walker.posture.front_sag_m.value,
                     walker.posture.hind_sag_m.value);
}

}  // namespace footfall
