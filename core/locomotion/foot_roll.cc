#include "core/locomotion/foot_roll.h"

#include <algorithm>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kPushOffRad = Radians(52);
constexpr float kPushOffLegs = 0.22f;  // The most that it raises the ankle of a long foot.
constexpr float kSidewaysDipLegs =
    0.04f;  // Of skin that wholly follows a shin which leans to one side.
constexpr float kHeelStrikeRad = Radians(17);
constexpr float kToeStrikeRad = Radians(18);

Vec3 RolledAbout(const Vec3& pivot, float radians, const Vec3& point) {
  return radians == 0 ? point : pivot + Pitch(radians) * (point - pivot);
}

// Nothing bears a toe that hangs over an edge, and a riser may be just ahead of any other.
float MaxToeRoll(const LegPhysique& leg, const Foothold& hold) {
  if (hold.toe_overhangs) return 0;
  const float lever_m = std::max(leg.sole.ball_m.z() - leg.sole.ankle_m.z(), 1e-3f * leg.length_m);
  return std::min({leg.sole.max_toe_roll_rad, kPushOffRad * (hold.among_steps ? 0.56f : 1),
                   kPushOffLegs * leg.length_m / lever_m});
}

}  // namespace

FootPose PoseFoot(const Sole& sole, const Placement& placement, const Point& origin_m,
                  float yaw_rad) {
  // In the air the pivots hand over gradually, and the toes straighten.
  const float freedom = Saturate(placement.freedom);
  const float roll = placement.roll_rad;
  const float forward = SmoothMax(roll, 0, 0.4f * freedom);
  const float on_ball =
      std::max(SmoothMin(forward, sole.toe_break_rad, 0.4f * freedom), 0.0f) * (1 - 0.8f * freedom);
  Vec3 ankle = RolledAbout(sole.ball_m, on_ball, sole.ankle_m);
  ankle = RolledAbout(sole.toe_m, forward - on_ball, ankle);
  ankle = RolledAbout(sole.heel_m, roll - forward, ankle);

  // The foot keeps pointing along its yaw when seen from above.
  const Heading root(yaw_rad);
  const Quat turn = Yaw(placement.yaw_rad - yaw_rad);
  const Vec3 normal = Heading(placement.yaw_rad).ToLocal(placement.normal).normalized();
  const Vec3 pitched = Vec3(0, normal.y(), normal.z()).normalized();
  const Quat flat = turn * ShortestArc(pitched, normal) * ShortestArc(Vec3::UnitY(), pitched);
  return {root.ToLocal(Offset(origin_m, placement.point_m)) + flat * ankle, flat * Pitch(roll),
          flat * Pitch(roll - on_ball)};
}

float PushOffRoll(const LegPhysique& leg, const Foothold& hold, float behind_m) {
  const float behind = behind_m / leg.length_m;
  const float pushing = MaxToeRoll(leg, hold) * SmoothStep(0.14f, 0.7f, behind);
  if (leg.sole.heel_give == 0 || hold.toe_overhangs) return pushing;
  const float leaning_back = -behind - hold.gradient().dot(Heading(hold.yaw_rad).forward());
  const Sole& sole = leg.sole;
  const float heel_m = std::max(sole.ankle_m.z() - sole.heel_m.z(), 0.0f);
  const float dip_m = sole.heel_give * (heel_m * 0.8f * SmoothStep(0, 0.7f, leaning_back) +
                                        kSidewaysDipLegs * leg.length_m);
  return pushing + dip_m / std::max(sole.ball_m.z() - sole.heel_m.z(), 0.05f * leg.length_m);
}

float LandingRoll(const LegPhysique& leg, const Foothold& hold, float ahead_m, float drop_m,
                  float bounce) {
  const float push_off = PushOffRoll(leg, hold, -ahead_m);
  if (leg.kind != FootKind::kPlantigrade) return push_off;
  const float heel =
      hold.heel_overhangs || hold.among_steps
          ? 0
          : std::min(leg.sole.max_heel_roll_rad, kHeelStrikeRad * Saturate(1 - 1.1f * bounce));
  const float stepping_down = hold.among_steps ? SmoothStep(0.05f, 0.2f, drop_m / leg.length_m) : 0;
  return push_off - heel * SmoothStep(0, 0.28f, ahead_m / leg.length_m) +
         std::min(MaxToeRoll(leg, hold), kToeStrikeRad) * stepping_down;
}

}  // namespace footfall
