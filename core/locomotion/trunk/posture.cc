#include "core/locomotion/trunk/posture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/locomotion/walker.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kLevelBeats = 0.42f;

// Shares of the hips' height by which a body on the move rides lower.
constexpr float kStridingCrouch = 0.012f;
constexpr float kRunningCrouch = 0.02f;
constexpr float kDownhillCrouch = 0.2f;  // For each unit of slope.
constexpr float kMaxDuck = 0.45f;

// Stairs are level under each foot, so the slope along a step comes from its two ends.
Vec3 GradientOf(const Foot& foot, const Vec3& otherwise, float leg_m) {
  if (!foot.has_next || foot.next.footing == Footing::kNone) {
    return foot.hold.among_steps ? otherwise : foot.hold.gradient();
  }
  const Vec3 step = Offset(foot.hold.point_m, foot.next.point_m);
  const Vec3 run = Horizontal(step);
  const Vec3 local = foot.next.gradient();
  const float run_squared = Max(run.squaredNorm(), Square(0.6f * leg_m));
  return local + run * ((step.y() - local.dot(run)) / run_squared);
}

void FollowGradient(Walker& walker, const Substep& substep) {
  Spring<Vec3>& gradient = walker.posture.gradient;
  Vec3 sum = Vec3::Zero();
  for (const Foot& foot : walker.feet) {
    if (!foot.loose()) sum += GradientOf(foot, gradient.value, substep.body.leg_m);
  }
  const Vec3 mean = sum / static_cast<float>(walker.feet.size());
  gradient.Follow(mean.squaredNorm() > 1 ? Unit(mean) : mean, substep.Ease(0.3f));
}

// Fits a plane to the ground under the legs. A short body has no length to pitch along, and only
// a sprawled one rolls with the ground.
void FollowGround(Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const auto count = static_cast<float>(body.legs.size());
  Vec3 middle = Vec3::Zero();
  std::array<Vec3, kMaxLegs> points;
  for (int leg = 0; leg < std::ssize(body.legs); ++leg) {
    points[leg] = body.legs[leg].moving_home_m + Vec3(0, GroundUnder(walker, walker.feet[leg]), 0);
    middle += points[leg];
  }
  middle /= count;
  Vec3 rises = Vec3::Zero();
  Vec3 spreads = Vec3::Constant(Square(0.1f * body.leg_m));
  for (size_t leg = 0; leg < body.legs.size(); ++leg) {
    const Vec3 out = points[leg] - middle;
    rises += out * out.y();
    spreads += out.cwiseProduct(out);
  }
  const float pitches = body.ranks > 1 ? 1 : 0;
  const Vec3 tilt(body.extent * rises.x() / spreads.x(), 0, pitches * rises.z() / spreads.z());

  Posture& posture = walker.posture;
  const float level = middle.y() - tilt.dot(middle);
  const Damping damping = substep.Ease(kLevelBeats);
  if (substep.cut) posture.tilt = {tilt};
  posture.tilt.Follow(tilt, damping);
  if (substep.held_inputs.mode == BodyMode::kSteered) return;
  if (substep.cut) posture.level_m = {level};
  const float climb_mps = posture.gradient.value.dot(walker.travel.WorldVelocity());
  posture.level_m.Follow(level, damping, climb_mps);
}

float CrouchToMove(const Walker& walker, const BodyMetrics& body) {
  const Vec3 velocity = walker.travel.WorldVelocity();
  const Vec3 way = velocity / (velocity.norm() + 0.05f * body.leg_m / body.beat_s);
  const float downhill = Clamped(-walker.posture.gradient.value.dot(way), 0.0f, 0.5f);
  const float share = kStridingCrouch * walker.pace.striding() +
                      kRunningCrouch * walker.pace.bounce.value + kDownhillCrouch * downhill;
  return share * (1 - body.extent) * body.hips_m.y();
}

// Any body can sink by about a third. Past that, its legs must have the room to fold.
float DeepestCrouch(const BodyMetrics& body) {
  float room_m = body.hips_m.y();
  for (const LegMetrics& leg : body.legs) {
    room_m = Min(room_m, FoldingRoom(leg) - 0.08f * leg.length_m);
  }
  return Max(room_m, 0.31f * body.hips_m.y());
}

void Crouch(Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const float height = substep.held_inputs.style.height * walker.pace.height.value;
  float crouch_m = (1 - height) * body.hips_m.y();
  if (crouch_m > 0) crouch_m = Min(crouch_m, DeepestCrouch(body));
  if (const float ducked_m = walker.surroundings.DuckBy(GroundUnderBody(walker), body);
      ducked_m > 0) {
    crouch_m = Max(crouch_m, Min(ducked_m, kMaxDuck * body.hips_m.y()));
  }
  crouch_m +=
      CrouchToMove(walker, body) - walker.surroundings.RiseBy(GroundUnderBody(walker), body);
  if (substep.cut) walker.posture.crouch_m = {crouch_m};
  walker.posture.crouch_m.Follow(crouch_m, substep.Ease(0.5f));
}

}  // namespace

GroundPlane GroundUnderBody(const Walker& walker) {
  return {Moved(walker.travel.place.position_m, Vec3(0, walker.posture.level_m.value, 0)),
          walker.posture.gradient.value};
}

float GroundUnder(const Walker& walker, const Foot& foot) {
  const auto from = [&](const Foothold& hold) {
    const Vec3 to_hold = Offset(foot.home_m, hold.point_m);
    return to_hold.y() - walker.posture.gradient.value.dot(to_hold);
  };
  if (foot.loose()) return 0;
  if (foot.planted()) return from(foot.hold);
  if (foot.swing.own_duration_s > 0) return from(foot.next);
  return Mix(from(foot.hold), from(foot.next), SmoothStep(foot.swing.progress));
}

void IgnoreRootHeight(Walker& walker, bool airborne) {
  const bool grounded = !airborne && !std::ranges::all_of(walker.feet, &Foot::loose);
  if (grounded) walker.posture.level_m.value -= walker.travel.rise_m;
}

void HoldUpTrunk(Walker& walker, const Substep& substep) {
  FollowGradient(walker, substep);
  FollowGround(walker, substep);
  Crouch(walker, substep);
  DropPelvisToReach(walker, substep);
}

TrunkPose PoseTrunk(const Walker& walker, const BodyMetrics& body, float pelvis_drop_share) {
  const Posture& posture = walker.posture;
  const TrunkMotion& trunk_motion = walker.trunk_motion;
  const float front =
      trunk_motion.front_bob_m.value - pelvis_drop_share * posture.front_pelvis_drop.depth_m.value;
  const float hind =
      trunk_motion.hind_bob_m.value - pelvis_drop_share * posture.hind_pelvis_drop.depth_m.value;
  const float rocking = body.wheelbase_m > 0 ? (hind - front) / body.wheelbase_m : 0;
  const Vec3& tilt = posture.tilt.value;
  const Vec3& lean = trunk_motion.lean_rad.value;
  const float height = posture.level_m.value - posture.crouch_m.value + (front + hind) / 2;
  const SineCosine pitch = SinCos((lean.x() + rocking - Atan2(tilt.z(), 1)) / 2);
  const SineCosine bank = SinCos((lean.z() + Atan2(tilt.x(), 1)) / 2);
  // `Pitch * Bank`, without the products that are zero.
  TrunkPose trunk = {
      body.hips_m + Vec3(trunk_motion.sway_m.value, height - posture.slump_m, 0),
      {pitch.cos * bank.cos, pitch.sin * bank.cos, -pitch.sin * bank.sin, pitch.cos * bank.sin}};
  if (!posture.tip_rad.value.isZero(0)) {
    trunk.rotation = FromQuarterTangent(posture.tip_rad.value / 4) * trunk.rotation;
  }
  return trunk;
}

}  // namespace footfall
