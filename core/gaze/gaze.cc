#include "core/gaze/gaze.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kChoosePeriodS = 0.25f;
constexpr float kLoyalty = 0.8f;  // A new stimulus must be this much nearer than the present one.
constexpr float kTurnBeats = 0.45f;
constexpr float kFastestTargetRadps = 4;  // A goal that moves faster has jumped.

struct Viewpoint {
  Vec3 Towards(const Point& point_m) const { return heading.ToLocal(Offset(eye_m, point_m)); }

  Heading heading;
  Point eye_m;
};

float BearingOf(const Vec3& direction) { return Atan2(direction.x(), direction.z()); }

const Stimulus* Attend(Gaze& gaze, const Sights& sights, const Viewpoint& view,
                       const Moment& moment) {
  const Stimulus* present = gaze.stimulus ? sights.Find(*gaze.stimulus) : nullptr;
  gaze.choose_in_s -= moment.dt_s;
  if (gaze.choose_in_s > 0 && (present != nullptr || !gaze.stimulus)) return present;

  gaze.choose_in_s = kChoosePeriodS;
  const auto in_view = [&](const Stimulus& stimulus) {
    return std::abs(BearingOf(view.Towards(stimulus.position_m))) < moment.body.max_gaze_yaw_rad;
  };
  float range_m = moment.body.gaze_range_m;
  const float present_m = present != nullptr ? view.Towards(present->position_m).norm() : range_m;
  if (present_m < range_m && in_view(*present)) {
    range_m = kLoyalty * present_m;
  } else {
    present = nullptr;
  }
  if (const Stimulus* nearer = sights.Nearest(view.eye_m, range_m, in_view)) present = nearer;
  gaze.stimulus = present != nullptr ? std::optional(present->id) : std::nullopt;
  return present;
}

// The head gives up on what passes behind it, so that it never whips from one side to the other.
Vec3 AnglesTo(const Vec3& direction, const Physique& body) {
  const float yaw = BearingOf(direction);
  const float pitch = Atan2(direction.y(), Level(direction).norm());
  const float max_yaw = std::min(body.max_gaze_yaw_rad, 0.95f * kPi);
  const float interest = SmoothStep(kPi, Mix(max_yaw, kPi, 0.5f), std::abs(yaw));
  return Vec3(std::clamp(pitch, -body.max_gaze_pitch_rad, body.max_gaze_pitch_rad),
              std::clamp(yaw, -max_yaw, max_yaw), 0) *
         interest;
}

Vec3 AnglesAlongTheWay(const Travel& travel, float slope, const Physique& body) {
  const Vec3 ahead =
      Heading(SoftLimit(1.3f * travel.turn_radps.value * body.beat_s, 0.8f)).forward();
  return AnglesTo(ahead + Vec3(0, slope * (body.upright ? 0.2f : 0.5f), 0), body);
}

}  // namespace

void Gaze::Look(const Sights& sights, const Travel& travel, float slope, const Moment& moment) {
  const Physique& body = moment.body;
  const Heading& heading = travel.heading;
  const Viewpoint view = {heading, Moved(travel.place.position_m, heading.ToWorld(head_m))};
  std::optional<Point> target_m = moment.orders.look_at.target_m;
  if (target_m) {
    stimulus.reset();
  } else if (const Stimulus* chosen = Attend(*this, sights, view, moment)) {
    target_m = chosen->position_m;
  }

  const Vec3 goal =
      target_m ? AnglesTo(view.Towards(*target_m), body) : AnglesAlongTheWay(travel, slope, body);
  Vec3 rate = (goal - goal_rad) / moment.dt_s;
  if (!target_m || moment.cut || rate.norm() > kFastestTargetRadps) rate.setZero();
  if (moment.cut) pitch_rad = {goal.x()}, yaw_rad = {goal.y()};
  const Damping damping = moment.Ease(kTurnBeats);
  pitch_rad.Follow(goal.x(), damping, rate.x());
  yaw_rad.Follow(goal.y(), damping, rate.y());
  goal_rad = goal;
  distance_m = target_m ? view.Towards(*target_m).norm() : 3 * body.leg_m;
}

Vec3 Gaze::Direction() const {
  const auto [up, level] = SinCos(pitch_rad.value);
  return Heading(yaw_rad.value).forward() * level + Vec3(0, up, 0);
}

}  // namespace footfall
