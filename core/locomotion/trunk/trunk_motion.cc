#include "core/locomotion/trunk/trunk_motion.h"

#include <cmath>

#include "core/compiler.h"
#include "core/locomotion/trunk/girdle.h"
#include "core/locomotion/walker.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

// Half-lives.
constexpr float kQuickBeats = 0.13f;
constexpr float kTailBeats = 0.35f;
constexpr float kGentleBeats = 0.45f;

// Shares of the hips' height. A walker is highest over its stance leg, and a runner lowest.
struct Vaulting {
  float walking;
  float running;
};
constexpr Vaulting kOnTwoLegs = {0.018f, -0.04f};
constexpr Vaulting kOnMoreLegs = {0.011f, -0.025f};
constexpr float kGallopDip = 0.055f;
constexpr float kLimpDip = 0.06f;

// Radians for each unit of a girdle's signal.
constexpr float kPelvisTwist = 0.12f;
constexpr float kPelvisRoll = 0.05f;
constexpr float kShoulderTwist = 0.09f;
constexpr float kBackArch = 0.44f;
constexpr float kBackWeave = 0.06f;
constexpr float kNeckNod = 0.045f;
constexpr float kTailWag = 0.3f;

struct Bends {
  Vec3 pelvis = Vec3::Zero();
  Vec3 shoulders = Vec3::Zero();
  Vec3 neck = Vec3::Zero();
};

float BobOf(const Girdle& girdle, const Walker& walker, const BodyMetrics& body) {
  const Pace& pace = walker.pace;
  const Vaulting& vaulting = body.ranks > 1 ? kOnMoreLegs : kOnTwoLegs;
  const float vault = Mix(vaulting.walking, vaulting.running, pace.bounce.value);
  // A stance leg is nearly straight already, so a walker's bob goes mostly downwards.
  const float middle = vault > 0 ? pace.striding() / 2 : 0;
  const float bob = vault * (girdle.vault - middle) - kGallopDip * girdle.load * pace.bounce.value;
  const float styled = bob * walker.trunk_motion.bob.value * (1 - 0.6f * body.extent);
  return (styled - kLimpDip * girdle.limp) * body.froude_height_m;
}

// A slow walker has time to bring its weight over each foot, and any body swings into a turn.
float SwayOf(const Girdle& front, const Girdle& hind, const Walker& walker,
             const BodyMetrics& body) {
  const TrunkMotion& trunk_motion = walker.trunk_motion;
  const float legs = Mix(0.035f, 0.008f, Saturate(walker.pace.vigour.value)) * (1 - body.extent) *
                     (body.ranks > 1 ? 0.5f : 1);
  const float over_feet_m = (front.support + hind.support) / 2 * legs * body.leg_m;
  return over_feet_m * trunk_motion.bob.value -
         0.2f * trunk_motion.lean_rad.value.z() * body.hips_m.y();
}

// Into acceleration and turns, by a share of the angle that would balance them.
Vec3 LeanOf(const Walker& walker, const BodyMetrics& body) {
  const Travel& travel = walker.travel;
  const Vec3 push = travel.Acceleration() / kGravityMps2;
  const float bank = -SoftLimit(0.6f * push.x(), 0.35f) * (1 - 0.8f * body.extent);
  const float speed = travel.velocity_mps.value.z() * body.beat_s / body.froude_height_m;
  if (body.ranks > 1) {  // A long body also follows the arc of a leap.
    const float arc =
        SoftLimit(0.25f * walker.fall_speed_mps * body.beat_s / body.froude_height_m, 0.45f);
    return {SoftLimit(0.05f * push.z(), 0.05f) + arc * Saturate(speed), 0, bank};
  }
  const float uphill = Max(walker.posture.gradient.value.dot(travel.heading.forward()), 0.0f);
  const float crouched =
      body.upright ? Max(walker.posture.crouch_m.value, 0.0f) / body.froude_height_m : 0;
  const float pitch = 0.35f * push.z() + 0.12f * speed + 0.25f * uphill + 0.9f * crouched;
  return {SoftLimit(pitch, 0.7f) * (body.upright ? 1 : 0.5f), 0, bank};
}

// How far the path turns over the length of the body.
float TurnBend(const Walker& walker, const BodyMetrics& body) {
  const Motion motion = walker.travel.motion();
  const float speed = motion.velocity_mps.norm() + 0.25f * body.leg_m / body.beat_s;
  const float length = body.wheelbase_m > 0 ? body.wheelbase_m : 0.4f * body.leg_m;
  return SoftLimit(motion.turn_radps * length / speed, 0.6f);
}

float SpineFlexibility(const Walker& walker, const BodyMetrics& body) {
  return walker.trunk_motion.bob.value * (1 - 0.7f * body.extent);
}

float PelvisRoll(const Girdle& hind, const Walker& walker) {
  return kPelvisRoll * hind.support * (1 - walker.pace.bounce.value / 2);
}

// The pelvis turns with the legs and the shoulders against them. The shoulders lead a turn.
Bends BendsOnTwoLegs(const Girdle& legs, const Walker& walker, const BodyMetrics& body) {
  const float supple = SpineFlexibility(walker, body);
  return {.pelvis = Vec3(0, -kPelvisTwist * legs.scissor, PelvisRoll(legs, walker)) *
                    (body.upright ? supple : 0.6f * supple),
          .shoulders = Vec3(0, kShoulderTwist * legs.scissor, -0.01f * legs.support) * supple +
                       Vec3(0, TurnBend(walker, body), 0)};
}

// The back lies along the path, weaves with a walk, and arches as a gallop gathers the legs.
Bends BendsOfALongBody(const Girdle& front, const Girdle& hind, const Walker& walker,
                       const BodyMetrics& body) {
  const float supple = SpineFlexibility(walker, body);
  const Vec3 of_gait(kBackArch * (hind.reach - front.reach) * walker.pace.bounce.value,
                     kBackWeave * (hind.scissor - front.scissor), 0);
  const Vec3 back = of_gait * supple + Vec3(0, TurnBend(walker, body), 0);
  const float ducked = walker.surroundings.DuckBy(GroundUnderBody(walker), body) / body.leg_m;
  const float lowered =
      SoftLimit(0.25f * walker.pace.vigour.value + ducked, 0.6f) * (1 - body.extent);
  return {.pelvis = Vec3(0, 0, 0.7f * PelvisRoll(hind, walker) * supple) - back * body.spine_lever,
          .shoulders =
              Vec3(0, 0, kPelvisRoll / 2 * front.support * supple) + back * (1 - body.spine_lever),
          .neck = Vec3(kNeckNod * front.vault * supple + lowered, 0, 0)};
}

void BendSpine(const Girdle& front, const Girdle& hind, Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  Bends bends;
  if (body.wheelbase_m > 0) {
    bends = BendsOfALongBody(front, hind, walker, body);
  } else if (body.ranks <= 1) {
    bends = BendsOnTwoLegs(hind, walker, body);
  }
  const Damping damping = substep.Ease(1.3f * kQuickBeats);
  walker.trunk_motion.pelvis_rad.Follow(bends.pelvis, damping);
  walker.trunk_motion.spine_rad.Follow(bends.shoulders - bends.pelvis, damping);
  walker.trunk_motion.neck_rad.Follow(bends.neck, substep.Ease(2 * kQuickBeats));
}

// It trails along the path and lags the rump's bounce, and its tip follows its base.
void SwingTail(const Girdle& hind, Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  TrunkMotion& trunk_motion = walker.trunk_motion;
  const float vigour = walker.pace.vigour.value;
  const float rump_mps = trunk_motion.hind_bob_m.velocity + walker.posture.level_m.velocity -
                         walker.posture.hind_pelvis_drop.depth_m.velocity;
  const Vec3 swing(
      SoftLimit(0.2f * vigour - 0.9f * rump_mps * body.beat_s / body.leg_m, 0.4f),
      kTailWag * hind.scissor * SpineFlexibility(walker, body) - 1.2f * TurnBend(walker, body), 0);
  // The droop is all at the base, which bends the whole tail by half as much.
  const Vec3 droop = Vec3::UnitX() * (-2 * body.tail_droop_rad * (1 - 0.6f * Saturate(vigour)));
  const Damping trailing = substep.Ease(kTailBeats);
  trunk_motion.tail_base_rad.Follow(swing * (1 - 0.7f * body.extent) + droop, trailing);
  trunk_motion.tail_tip_rad.Follow(1.4f * (trunk_motion.tail_base_rad.value - droop), trailing);
}

void SwingArms(const Girdle& legs, Walker& walker, const Substep& substep) {
  const Pace& pace = walker.pace;
  const float swing = legs.scissor * Mix(0.42f, 0.55f, pace.bounce.value) * substep.body.arm_swing;
  const float crouched =
      Clamped(walker.posture.crouch_m.value / substep.body.froude_height_m - 0.03f, 0.0f, 0.3f);
  const float flex = 0.15f + 0.3f * Saturate(pace.vigour.value) + 1.2f * pace.bounce.value +
                     (walker.airborne ? 0.5f * (1 - pace.bounce.value) : 0) + 2.5f * crouched;
  walker.trunk_motion.arm_swing_rad.Follow(SoftLimit(swing, 1.4f), substep.Ease(kQuickBeats));
  walker.trunk_motion.elbow_flex_rad.Follow(flex, substep.Ease(kGentleBeats));
}

}  // namespace

FOOTFALL_FLATTEN void MoveTrunk(Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  TrunkMotion& trunk_motion = walker.trunk_motion;
  const Damping quickly = substep.Ease(kQuickBeats);
  const Damping gently = substep.Ease(kGentleBeats);
  trunk_motion.bob.Follow(body.bob * substep.held_inputs.style.bob, gently);
  trunk_motion.lean_rad.Follow(LeanOf(walker, body), gently);

  const float lead_s = SpringLag(kQuickBeats * body.beat_s);
  const Girdle hind = ReadGirdle(walker, body, body.ranks - 1, lead_s);
  const Girdle front = body.ranks > 1 ? ReadGirdle(walker, body, 0, lead_s) : hind;
  trunk_motion.front_bob_m.Follow(BobOf(front, walker, body), quickly);
  trunk_motion.hind_bob_m.Follow(BobOf(hind, walker, body), quickly);
  trunk_motion.sway_m.Follow(SwayOf(front, hind, walker, body), quickly);
  BendSpine(front, hind, walker, substep);
  SwingTail(hind, walker, substep);
  if (!body.arms.empty()) SwingArms(hind, walker, substep);
}

}  // namespace footfall
