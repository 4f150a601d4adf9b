#include "core/locomotion/feet/foot_roll.h"

#include <algorithm>

#include "core/compiler.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kPushOffRad = Radians(52);
constexpr float kPushOffLegs = 0.22f;  // The most that it raises the ankle of a long foot.
constexpr float kSidewaysDipLegs =
    0.04f;  // Of skin that wholly follows a shin which leans to one side.
constexpr float kHeelStrikeRad = Radians(17);
constexpr float kToeStrikeRad = Radians(18);

FOOTFALL_ALWAYS_INLINE inline Vec3 RolledAbout(const Vec3& pivot, float radians,
                                               const Vec3& point) {
  if (radians == 0) return point;
  const auto [sin, cos] = SinCos(radians);
  const Vec3 arm = point - pivot;
  return pivot + Vec3(arm.x(), cos * arm.y() - sin * arm.z(), sin * arm.y() + cos * arm.z());
}

// The share of a roll that each pivot takes. In the air they hand over gradually, and the toes
// straighten.
struct Pivoting {
  Pivoting(const Sole& sole, float roll_rad, float freedom) {
    const float forward = SmoothMax(roll_rad, 0, 0.4f * freedom);
    ball_rad = Max(SmoothMin(forward, sole.toe_break_rad, 0.4f * freedom), 0.0f) *
               (1 - sole.toe_straightening * freedom);
    toe_rad = forward - ball_rad;
    heel_rad = roll_rad - forward;
  }

  Vec3 Ankle(const Sole& sole) const {
    const Vec3 over_ball = RolledAbout(sole.ball_m, ball_rad, sole.ankle_m);
    return RolledAbout(sole.heel_m, heel_rad, RolledAbout(sole.toe_m, toe_rad, over_ball));
  }

  float heel_rad;
  float ball_rad;
  float toe_rad;
};

// `turn * Pitch(radians)`, without the products that are zero.
Quat Pitched(const Quat& turn, float radians) {
  const auto [sin, cos] = SinCos(radians / 2);
  return {turn.w() * cos - turn.x() * sin, turn.x() * cos + turn.w() * sin,
          turn.y() * cos + turn.z() * sin, turn.z() * cos - turn.y() * sin};
}

// Nothing bears a toe that hangs over an edge, and a riser may be just ahead of any other.
float MaxToeRoll(const LegMetrics& leg, const Foothold& hold) {
  if (hold.toe_overhangs) return 0;
  const float lever_m = Max(leg.sole.ball_m.z() - leg.sole.ankle_m.z(), 1e-3f * leg.length_m);
  return std::min({leg.sole.max_toe_roll_rad, kPushOffRad * (hold.among_steps ? 0.56f : 1),
                   kPushOffLegs * leg.length_m / lever_m});
}

}  // namespace

FlatFoot::FlatFoot(const Placement& placement, const Travel& root)
    : middle_m_(root.ToLocal(placement.point_m)), freedom_(Saturate(placement.freedom)) {
  const Vec3 normal = root.heading.ToLocal(placement.normal);
  const auto [sin, cos] = SinCos(WrapAngle(placement.yaw_rad - root.place.yaw_rad));
  up_ = Unit(normal);
  forward_ = Unit({sin * normal.y(), -(sin * normal.x() + cos * normal.z()), cos * normal.y()});
  left_ = up_.cross(forward_);
}

Vec3 FlatFoot::Ankle(const Sole& sole, float roll_rad) const {
  return FromSole(Pivoting(sole, roll_rad, freedom_).Ankle(sole));
}

FootPose FlatFoot::Rolled(const Sole& sole, float roll_rad) const {
  const Pivoting roll(sole, roll_rad, freedom_);
  Mat3 axes;
  axes.col(0) = left_;
  axes.col(1) = up_;
  axes.col(2) = forward_;
  const Quat flat(axes);
  return {FromSole(roll.Ankle(sole)), Pitched(flat, roll_rad),
          Pitched(flat, roll_rad - roll.ball_rad)};
}

Vec3 FlatFoot::FromSole(const Vec3& point_m) const {
  return middle_m_ + left_ * point_m.x() + up_ * point_m.y() + forward_ * point_m.z();
}

FOOTFALL_FLATTEN FootPose PoseFoot(const Sole& sole, const Placement& placement,
                                   const Travel& root) {
  return FlatFoot(placement, root).Rolled(sole, placement.roll_rad);
}

float PushOffRoll(const LegMetrics& leg, const Foothold& hold, float behind_m) {
  const float behind = behind_m * (1 / leg.length_m);
  const float pushing = MaxToeRoll(leg, hold) * SmoothStep(0.14f, 0.7f, behind);
  if (leg.sole.heel_give == 0 || hold.toe_overhangs) return pushing;
  const float leaning_back = -behind - hold.gradient().dot(Heading(hold.yaw_rad).forward());
  const Sole& sole = leg.sole;
  const float heel_m = Max(sole.ankle_m.z() - sole.heel_m.z(), 0.0f);
  const float dip_m = sole.heel_give * (heel_m * 0.8f * SmoothStep(0, 0.7f, leaning_back) +
                                        kSidewaysDipLegs * leg.length_m);
  const float holding = dip_m / Max(sole.ball_m.z() - sole.heel_m.z(), 0.05f * leg.length_m);
  return pushing + Min(holding, Min(sole.max_toe_roll_rad, kHeelStrikeRad));
}

float LandingRoll(const LegMetrics& leg, const Foothold& hold, float ahead_m, float drop_m,
                  float bounce) {
  const float push_off = PushOffRoll(leg, hold, -ahead_m);
  if (leg.kind != FootKind::kPlantigrade) return push_off;
  const float heel =
      hold.heel_overhangs || hold.among_steps
          ? 0
          : Min(leg.sole.max_heel_roll_rad, kHeelStrikeRad * Saturate(1 - 1.1f * bounce));
  const float stepping_down = hold.among_steps ? SmoothStep(0.05f, 0.2f, drop_m / leg.length_m) : 0;
  return push_off - heel * SmoothStep(0, 0.28f, ahead_m / leg.length_m) +
         Min(MaxToeRoll(leg, hold), kToeStrikeRad) * stepping_down;
}

}  // namespace footfall
