#include "core/locomotion/schedule/leash.h"

#include <cmath>

#include "core/locomotion/feet/foot_roll.h"
#include "core/locomotion/feet/foot_state.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kLeashTravels = 0.68f;  // How far from home a planted foot should get.
constexpr float kSnappedLeash = 1.3f;
constexpr float kStrandedLegs =
    0.25f;  // A foot this far out cannot wait for a body that has stopped.
constexpr float kStrandedBeats = 0.6f;
constexpr float kDeepestPelvisDropLegs = 0.32f;
constexpr float kLookAheadBeats = 0.1f;
constexpr float kTuckInBeats = 0.65f;

// Level, and in the root's frame.
struct Tether {
  Tether(const Walker& walker, const BodyMetrics& body, int leg)
      : out_m(Horizontal(walker.travel.heading.ToLocal(
            Offset(walker.feet[leg].home_m, walker.feet[leg].hold.point_m)))),
        velocity_mps(walker.travel.motion().At(body.legs[leg].moving_home_m)),
        leash_m(kLeashTravels * walker.pace.stance_travel_m) {}

  Vec3 out_m;         // From its home to the foot.
  Vec3 velocity_mps;  // Of its home.
  float leash_m;
};

// The move along a slope that brings a point within a leash of a home. Zero if it is.
Vec3 PullOn(const Point& point_m, const Point& home_m, float leash_m, const Vec3& gradient) {
  const Vec3 in = Horizontal(Offset(point_m, home_m));
  const Vec3 pull = in * (1 - leash_m / Max(in.norm(), leash_m));
  return pull + Vec3(0, gradient.dot(pull), 0);
}

}  // namespace

float CanWait(const Walker& walker, const BodyMetrics& body, int leg) {
  const auto [out, velocity, leash] = Tether(walker, body, leg);
  const float speed = velocity.norm() + 1e-6f;
  if (out.squaredNorm() > Square(kStrandedLegs * body.leg_m + 2 * speed * body.beat_s)) {
    return kStrandedBeats * body.beat_s;
  }
  const float ahead = out.dot(velocity) / speed;
  const float room = std::sqrt(Max(Square(leash) - out.squaredNorm() + Square(ahead), 0.0f));
  return (room + ahead) / speed;
}

bool IsDraggedOff(const Walker& walker, const BodyMetrics& body, int leg) {
  const LegMetrics& limb = body.legs[leg];
  const Foot& foot = walker.feet[leg];
  const auto [out, velocity, leash] = Tether(walker, body, leg);
  if (out.dot(velocity) >= 0) return false;
  if (out.squaredNorm() > Square(kSnappedLeash * leash) ||
      foot.lift_pelvis_drop_m > kDeepestPelvisDropLegs * limb.length_m) {
    return true;
  }
  const Vec3 ankle = AnkleOf(limb.sole, foot.placement, walker.travel);
  const Vec3 span = Horizontal(ankle - limb.hip_m - foot.hip_shift_m) -
                    velocity * (kLookAheadBeats * body.beat_s);
  return span.dot(velocity) < 0 &&
         span.squaredNorm() > Square(Mix(1.05f, 0.94f, body.extent) * limb.widest_m);
}

float LeashOf(const Walker& walker, const BodyMetrics& body) {
  return body.steps.reactive ? body.steps.leash_legs * body.leg_m
                             : kSnappedLeash * kLeashTravels * walker.pace.stance_travel_m;
}

void PullLeashes(Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    Foot& foot = walker.feet[leg];
    if (!foot.planted()) continue;
    const Vec3 pull =
        PullOn(foot.hold.point_m, foot.home_m, LeashOf(walker, body), foot.hold.gradient());
    if (pull.isZero(0)) continue;
    const Tether tether(walker, body, leg);
    const bool catching_up = tether.out_m.dot(tether.velocity_mps) > 0;
    if (body.steps.tucks && !catching_up) {
      LetGo(walker, leg, substep);
      foot.tucking_s = kTuckInBeats * body.beat_s;
    } else if (body.steps.reactive) {
      foot.hold.point_m = Moved(foot.hold.point_m, pull);
      foot.hold.footing = Footing::kGuessed;
    }
  }
}

void KeepOnLeash(Walker& walker, const BodyMetrics& body, int leg) {
  Foot& foot = walker.feet[leg];
  Point& point_m = foot.placement.point_m;
  point_m = Moved(
      point_m, PullOn(point_m, foot.home_m, LeashOf(walker, body), walker.posture.gradient.value));
}

}  // namespace footfall
