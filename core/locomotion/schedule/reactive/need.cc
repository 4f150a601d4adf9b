#include "core/locomotion/schedule/reactive/need.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kNeverBeats = 100;
constexpr float kStretchedLeashes = 0.8f;

// How long a foot that is `out` from a place stays within `radius` of it, as the place moves.
float StaysWithin(const Vec3& out, const Vec3& velocity, float radius) {
  const float speed = velocity.norm();
  if (speed < 1e-9f) return std::numeric_limits<float>::max();
  const float ahead = out.dot(velocity) / speed;
  const float room = std::sqrt(std::max(Square(radius) - out.squaredNorm() + Square(ahead), 0.0f));
  return std::max(room + ahead, 0.0f) / speed;
}

// A foot's offset from a pose, and how that pose moves, in shares of the thresholds.
struct Misfit {
  Misfit(const Spot& foot, const Spot& pose, const Motion& motion, const ScaledBody& body)
      : out(Horizontal(foot.point_m - pose.point_m) / (body.steps().distance_legs * body.leg_m)),
        velocity(motion.At(pose.point_m) / (body.steps().distance_legs * body.leg_m)),
        twist(WrapAngle(foot.yaw_rad - pose.yaw_rad) / body.steps().angle_rad),
        turn(motion.turn_radps / body.steps().angle_rad) {}

  float ContentForS() const {
    if (out.norm() >= 1 || std::abs(twist) >= 1) return 0;
    return std::min(StaysWithin(out, velocity, 1),
                    StaysWithin(Vec3(twist, 0, 0), Vec3(turn, 0, 0), 1));
  }

  Vec3 out;
  Vec3 velocity;
  float twist;
  float turn;
};

float StretchedInS(const Walker& walker, const ScaledBody& body, int leg) {
  const Foot& foot = walker.feet[leg];
  const Vec3 velocity = walker.travel.motion().At(body.leg(leg).moving_home_m);
  if (velocity.norm() * body.beat_s < 0.02f * body.leg_m) return kNeverBeats * body.beat_s;
  const Vec3 out = Horizontal(walker.travel.ToLocal(foot.hold.point_m) - HomeOf(walker, body, leg));
  return StaysWithin(out, velocity, kStretchedLeashes * LeashOf(walker, body));
}

}  // namespace

Need NeedOf(const Walker& walker, const ScaledBody& body, int leg, const Place& ahead) {
  const StepRules& rules = body.steps();
  const Foot& foot = walker.feet[leg];
  const Motion motion = walker.travel.motion();
  // A foot that was moved to keep off an edge would only be moved again.
  const Vec3 wished = Offset(ahead.position_m, foot.hold.point_m) -
                      Heading(foot.hold.yaw_rad).forward() * foot.hold.shift_m;
  const Spot spot = {Heading(ahead.yaw_rad).ToLocal(wished), foot.hold.yaw_rad - ahead.yaw_rad};
  const Misfit misfit(spot, {PreferredPlace(walker, body, leg)}, motion, body);

  Need need = {.leg = leg, .can_wait_s = StretchedInS(walker, body, leg)};
  if (foot.step_request->command) {
    need.weighted = std::numeric_limits<float>::max();
    return need;
  }
  float content_s = misfit.ContentForS();
  if (foot.step_request->put) {
    content_s =
        std::max(content_s, Misfit(spot, *foot.step_request->put, motion, body).ContentForS());
  }
  need.wants_in_s = std::min({content_s, need.can_wait_s, kNeverBeats * body.beat_s});
  need.weighted =
      body.leg(leg).step_weight *
      (rules.distance_weight * misfit.out.norm() + rules.angle_weight * std::abs(misfit.twist) +
       rules.stride_weight * foot.step_request->strode_m / body.leg_m);
  return need;
}

}  // namespace footfall
