#include "core/locomotion/carriage.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/walker.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kQuickBeats = 0.13f;

// What the legs of one end of the body are doing. Each figure is from about -1 to 1.
struct Girdle {
  float vault = 0;    // Highest in the middle of each stance.
  float support = 0;  // Positive over the left foot.
  float load = 0;     // Highest when both feet are down together, as in a gallop.
  float limp = 0;     // Highest over a lame foot.
  float scissor = 0;  // How far the left foot is ahead of the right, in legs.
  float reach = 0;    // How far both are ahead of home, in legs.
};

Girdle ReadGirdle(const Walker& walker, const Physique& body, int rank) {
  const Pace& pace = walker.pace;
  const Heading heading(walker.travel.place.yaw_rad);
  const float lead = SpringLag(kQuickBeats * body.beat_s) * pace.cycles_per_s();
  const float active = pace.stepping ? Saturate(pace.vigour.value / 0.3f) / 2 : 0;
  Girdle girdle;
  for (int i = 0; i < std::ssize(body.legs); ++i) {
    const LegPhysique& leg = body.legs[i];
    const Foot& foot = walker.feet[i];
    if (leg.rank != rank || foot.loose()) continue;
    const float over = Cos(2 * kPi * (foot.phase + lead - pace.duty.value / 2));
    girdle.vault += active * (2 * over * over - 1);
    girdle.support += active * over * leg.side;
    girdle.load += active * over;
    girdle.limp += active * over * foot.lameness.value;
    const float ahead =
        heading.ToLocal(Offset(HomeInWorld(walker, body, i), foot.placement.point_m)).z() /
        leg.length_m;
    girdle.scissor += leg.side * ahead;
    girdle.reach += ahead / 2;
  }
  return girdle;
}

// A walker is highest over its stance leg, and a runner lowest.
float BobOf(const Girdle& girdle, const Walker& walker, const Physique& body) {
  const float vault = body.ranks > 1 ? Mix(0.011f, -0.025f, walker.pace.bounce.value)
                                     : Mix(0.018f, -0.04f, walker.pace.bounce.value);
  const float bob =
      vault * (girdle.vault - (vault > 0 ? 0.5f : 0) * Saturate(walker.pace.vigour.value / 0.3f)) -
      0.055f * girdle.load * walker.pace.bounce.value;
  return (bob * walker.carriage.bob.value * (1 - 0.6f * body.sprawl) - 0.06f * girdle.limp) *
         body.froude_height_m;
}

// Into acceleration and turns, by a share of the angle that would balance them.
Vec3 LeanOf(const Walker& walker, const Physique& body) {
  const Vec3 push = walker.travel.Acceleration() / kGravityMps2;
  const float bank = -SoftLimit(0.6f * push.x(), 0.35f) * (1 - 0.8f * body.sprawl);
  if (body.ranks > 1) return {SoftLimit(0.05f * push.z(), 0.05f), 0, bank};
  const float forwards = walker.travel.velocity_mps.value.z() * body.beat_s / body.froude_height_m;
  const float uphill =
      walker.posture.gradient.value.dot(Heading(walker.travel.place.yaw_rad).forward());
  const float crouched = std::max(walker.posture.crouch_m.value, 0.0f) / body.froude_height_m;
  const float pitch = 0.35f * push.z() + 0.12f * forwards + 0.25f * std::max(uphill, 0.0f) +
                      (body.upright ? 0.9f * crouched : 0);
  return {SoftLimit(pitch, 0.7f) * (body.upright ? 1 : 0.5f), 0, bank};
}

// The spine lies along the curve of the path, and the shoulders lead a turn.
float TurnBend(const Walker& walker, const Physique& body) {
  const Motion motion = walker.travel.motion();
  const float speed = motion.velocity_mps.norm() + 0.25f * body.leg_m / body.beat_s;
  const float length = body.wheelbase_m > 0 ? body.wheelbase_m : 0.4f * body.leg_m;
  return SoftLimit(motion.turn_radps * length / speed, 0.6f);
}

void BendSpine(Walker& walker, const Girdle& front, const Girdle& hind, const Moment& moment) {
  const Physique& body = moment.body;
  Carriage& carriage = walker.carriage;
  const float supple = carriage.bob.value * (1 - 0.7f * body.sprawl);
  const float turn = TurnBend(walker, body);
  Vec3 pelvis(0, -0.12f * hind.scissor,
              0.05f * hind.support * (1 - 0.5f * walker.pace.bounce.value));
  Vec3 shoulders(0, 0.09f * hind.scissor, -0.01f * hind.support);
  Vec3 neck = Vec3::Zero();
  if (body.wheelbase_m > 0) {
    const float gathered = 0.22f * (hind.reach - front.reach) * walker.pace.bounce.value;
    const Vec3 bend =
        Vec3(2 * gathered, 0.06f * (hind.scissor - front.scissor), 0) * supple + Vec3(0, turn, 0);
    pelvis = Vec3(0, 0, 0.7f * pelvis.z()) * supple - bend * body.spine_lever;
    shoulders = Vec3(0, 0, 0.025f * front.support) * supple + bend * (1 - body.spine_lever);
    const float ducked = walker.surroundings.DuckBy(GroundUnderBody(walker), body) / body.leg_m;
    neck.x() = 0.045f * front.vault * supple +
               SoftLimit(0.25f * walker.pace.vigour.value + ducked, 0.6f) * (1 - body.sprawl);
  } else {
    pelvis *= supple * (body.upright ? 1 : 0.6f);
    shoulders = shoulders * supple + Vec3(0, turn, 0);
  }
  if (body.ranks > 1 && body.wheelbase_m == 0) pelvis = shoulders = Vec3::Zero();
  const Damping damping = moment.Ease(1.3f * kQuickBeats);
  carriage.pelvis_rad.Follow(pelvis, damping);
  carriage.spine_rad.Follow(shoulders - pelvis, damping);
  carriage.neck_rad.Follow(neck, moment.Ease(2 * kQuickBeats));

  // The tail trails along the path, and each stretch of it follows the one before.
  const float bounced = carriage.hind_bob_m.velocity + walker.posture.level_m.velocity -
                        walker.posture.hind_sag_m.velocity;
  const Vec3 tail(
      SoftLimit(0.2f * walker.pace.vigour.value - 0.9f * bounced * body.beat_s / body.leg_m, 0.4f),
      0.3f * hind.scissor * supple - 1.2f * turn, 0);
  const Damping trailing = moment.Ease(0.35f);
  const Vec3 droop(-2 * body.tail_droop_rad * (1 - 0.6f * Saturate(walker.pace.vigour.value)), 0,
                   0);
  carriage.tail_base_rad.Follow(tail * (1 - 0.7f * body.sprawl) + droop, trailing);
  carriage.tail_tip_rad.Follow(1.4f * (carriage.tail_base_rad.value - droop), trailing);
}

void SwingArms(Walker& walker, const Girdle& hind, const Moment& moment) {
  const float bounce = walker.pace.bounce.value;
  const float swing = hind.scissor * Mix(0.42f, 0.55f, bounce) * moment.body.arm_swing;
  const float flex = 0.15f + 0.3f * Saturate(walker.pace.vigour.value) + 1.2f * bounce +
                     (walker.airborne ? 0.5f : 0);
  walker.carriage.arm_swing_rad.Follow(SoftLimit(swing, 1.4f), moment.Ease(kQuickBeats));
  walker.carriage.elbow_flex_rad.Follow(flex, moment.Ease(0.4f));
}

}  // namespace

void CarryTrunk(Walker& walker, const Moment& moment) {
  const Physique& body = moment.body;
  Carriage& carriage = walker.carriage;
  const Damping gently = moment.Ease(0.45f);
  const std::optional<float>& roll = moment.orders.foot_roll.angle_rad;
  carriage.roll_control.Follow(roll ? 1 : 0, moment.Ease(kQuickBeats));
  carriage.controlled_roll_rad = roll.value_or(carriage.controlled_roll_rad);
  carriage.bob.Follow(body.bob * moment.orders.style.bob, gently);
  carriage.lean_rad.Follow(LeanOf(walker, body), gently);

  const Girdle hind = ReadGirdle(walker, body, body.ranks - 1);
  const Girdle front = body.ranks > 1 ? ReadGirdle(walker, body, 0) : hind;
  const Damping quickly = moment.Ease(kQuickBeats);
  carriage.front_bob_m.Follow(BobOf(front, walker, body), quickly);
  carriage.hind_bob_m.Follow(BobOf(hind, walker, body), quickly);
  // A slow walker has time to bring its weight over each foot.
  const float sway_legs = Mix(0.035f, 0.008f, Saturate(walker.pace.vigour.value)) *
                          (1 - body.sprawl) * (body.ranks > 1 ? 0.5f : 1);
  carriage.sway_m.Follow(
      (front.support + hind.support) / 2 * sway_legs * carriage.bob.value * body.leg_m -
          0.2f * carriage.lean_rad.value.z() * body.hips_m.y(),
      quickly);
  BendSpine(walker, front, hind, moment);
  SwingArms(walker, hind, moment);
}

}  // namespace footfall
