#include "core/locomotion/leash.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/foot_roll.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kLeashTravels = 0.68f;  // How far from home a planted foot should get.
constexpr float kSnappedLeash = 1.3f;
constexpr float kStrandedLegs =
    0.25f;  // A foot this far out cannot wait for a body that has stopped.
constexpr float kStrandedBeats = 0.6f;
constexpr float kDeepestSagLegs = 0.32f;
constexpr float kForesightBeats = 0.1f;

// Level, and in the root's frame.
struct Tether {
  Tether(const Walker& walker, const Physique& body, int leg)
      : out_m(Level(walker.travel.heading.ToLocal(
            Offset(walker.feet[leg].home_m, walker.feet[leg].hold.point_m)))),
        velocity_mps(walker.travel.motion().At(body.legs[leg].moving_home_m)),
        leash_m(kLeashTravels * walker.pace.stance_travel_m) {}

  Vec3 out_m;         // From its home to the foot.
  Vec3 velocity_mps;  // Of its home.
  float leash_m;
};

}  // namespace

float CanWait(const Walker& walker, const Physique& body, int leg) {
  const auto [out, velocity, leash] = Tether(walker, body, leg);
  const float speed = velocity.norm() + 1e-6f;
  if (out.norm() > kStrandedLegs * body.leg_m + 2 * speed * body.beat_s) {
    return kStrandedBeats * body.beat_s;
  }
  const float ahead = out.dot(velocity) / speed;
  const float room = std::sqrt(std::max(Square(leash) - out.squaredNorm() + Square(ahead), 0.0f));
  return (room + ahead) / speed;
}

bool IsDraggedOff(const Walker& walker, const Physique& body, int leg) {
  const LegPhysique& limb = body.legs[leg];
  const Foot& foot = walker.feet[leg];
  const auto [out, velocity, leash] = Tether(walker, body, leg);
  if (out.dot(velocity) >= 0) return false;
  if (out.norm() > kSnappedLeash * leash || foot.lift_sag_m > kDeepestSagLegs * limb.length_m) {
    return true;
  }
  const Vec3 ankle = AnkleOf(limb.sole, foot.placement, walker.travel);
  const Vec3 span =
      Level(ankle - limb.hip_m - foot.hip_shift_m) - velocity * (kForesightBeats * body.beat_s);
  return span.dot(velocity) < 0 && span.norm() > Mix(1.05f, 0.94f, body.sprawl) * limb.widest_m;
}

}  // namespace footfall
