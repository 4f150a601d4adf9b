#include "core/rig/build/sole.h"

#include <algorithm>
#include <iterator>

#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/uneven_scale.h"

namespace footfall {
namespace {

constexpr float kPivotHeightLegs = 0.012f;  // Skin this near the ground may be rolled over.
constexpr float kFootHeightLegs = 0.13f;    // Skin this near it must stay clear of steps.
constexpr float kMaxSinkLegs = 0.008f;
constexpr float kMaxSlipLegs = 0.015f;  // For each radian that the shin turns.
constexpr float kShortToeLegs = 0.07f;
constexpr float kShinLeanRad = 0.6f;
constexpr float kLeastRollRad = Radians(10);
constexpr float kPivotSlope = 0.3f;  // A pivot is what touches at this tilt.
constexpr float kBluntTipLegs = 0.012f;
constexpr float kStumpHeightLegs = 0.05f;
// The most that a foot's roll in radians, times the unevenness of its scale, may be. Such a foot
// changes shape as it turns, which slides its sole.
constexpr float kMostShear = 0.03f;

std::vector<Vec3> Below(const std::vector<Vec3>& points, float height) {
  std::vector<Vec3> low;
  std::ranges::copy_if(points, std::back_inserter(low),
                       [&](const Vec3& point) { return point.y() <= height; });
  return low;
}

// A skeleton without skin gets a sole in the proportions of a person's, under its joints.
std::vector<Vec3> DefaultSole(const Rest& rest, const LegParts& leg, FootKind kind, float length) {
  const std::vector<Vec3> joints = FootJoints(rest, leg);
  const Vec3 ankle = rest.position(leg.joints.back());
  const float lowest = Farthest(joints, -Vec3::UnitY()).y();
  const float floor = lowest < 0.15f * length ? 0 : lowest;
  const float front = std::max(Farthest(joints, Vec3::UnitZ()).z(), ankle.z() + 0.05f * length);
  const float back = kind == FootKind::kPlantigrade ? ankle.z() - 0.3f * (front - ankle.z())
                                                    : front - 0.1f * length;
  std::vector<Vec3> corners;
  for (const float x : {-0.04f, 0.04f}) {
    for (const float z : {back, front}) corners.emplace_back(ankle.x() + x * length, floor, z);
  }
  return corners;
}

// The most that `points` can pitch about `pivot`, the way of `sign`, and stay above `floor`.
float MaxRoll(const std::vector<Vec3>& points, const Vec3& pivot, float sign, float floor) {
  int degrees = 0;
  for (; degrees < 90 && !points.empty(); ++degrees) {
    const Vec3 down = Pitch(Radians(-sign * static_cast<float>(degrees + 1))) * -Vec3::UnitY();
    if (pivot.y() - down.dot(Farthest(points, down) - pivot) < floor) break;
  }
  return Radians(static_cast<float>(degrees));
}

// The skin of toes that partly follows the instep sinks by that share of what the instep's would.
float MaxRollOverToes(const Rest& rest, int toe, float floor, float most_sink) {
  const std::vector<float>& give = rest.skeleton->joints[toe].skin_give;
  const std::vector<Vec3> skin = rest.Skin(toe);
  float most_rad = kPi / 2;
  for (size_t i = 0; i < give.size(); ++i) {
    if (give[i] <= 0) continue;
    const float deepest = skin[i].y() - (skin[i].y() - floor + 2 * most_sink) / give[i];
    most_rad = std::min(most_rad, MaxRoll({skin[i]}, rest.position(toe), 1, deepest));
  }
  return most_rad;
}

float GiveAt(const Rest& rest, const LegParts& leg, const Vec3& point) {
  for (const int joint : {leg.joints.back(), leg.detached_foot}) {
    if (joint == kNoJoint) continue;
    const std::vector<float>& give = rest.skeleton->joints[joint].skin_give;
    const std::vector<Vec3> skin = rest.Skin(joint);
    const auto index = static_cast<size_t>(std::ranges::find(skin, point) - skin.begin());
    if (index < give.size()) return give[index];
  }
  return 0;
}

// Skin that follows the shin moves against the foot: it cannot be a pivot, and it needs room.
void AllowForTheShin(const Rest& rest, const LegParts& leg, const Vec3& heel, MeasuredFoot& foot) {
  const float length = ChainLength(rest, leg.joints);
  Sole& sole = foot.sole;
  const float give = GiveAt(rest, leg, heel);
  const float slip = give * (rest.position(leg.joints.back()) - heel).norm() / length;
  sole.max_heel_roll_rad *= SmoothStep(3 * kMaxSlipLegs, 2 * kMaxSlipLegs, slip);
  // A roll holds such a heel up, which would bury toes that reach far past their pivot.
  if (slip > kMaxSlipLegs && sole.max_toe_roll_rad > kLeastRollRad) sole.heel_give = give;
  const std::vector<Vec3> shin = rest.Skin(leg.joints[leg.joints.size() - 2]);
  // A heel may be wholly the shin's.
  for (const Vec3& point : Below(shin, foot.middle.y() + kPivotHeightLegs * length)) {
    if (point.z() - foot.middle.z() >= sole.heel_m.z() || sole.max_toe_roll_rad <= kLeastRollRad)
      continue;
    sole.heel_m.z() = point.z() - foot.middle.z();
    sole.heel_give = 1;
    sole.max_heel_roll_rad = 0;
  }
  for (const Vec3& point : Below(shin, foot.middle.y() + kFootHeightLegs * length)) {
    const float leaning =
        kShinLeanRad * std::max(point.y() - foot.middle.y() - sole.ankle_m.y(), 0.0f);
    sole.back_m = std::max(sole.back_m, foot.middle.z() - point.z() + leaning);
  }
}

}  // namespace

MeasuredFoot MeasureFoot(const Rest& rest, const LegParts& leg, FootKind kind,
                         float toe_break_rad) {
  const float length = ChainLength(rest, leg.joints);
  FootSkin skin = FindFootSkin(rest, leg);
  if (kind == FootKind::kPoint || !skin.lies_flat) {
    return {.middle = Farthest(skin.points.empty() ? FootJoints(rest, leg) : skin.points,
                               -Vec3::UnitY())};
  }
  if (skin.points.empty()) skin.points = DefaultSole(rest, leg, kind, length);

  const float floor = Farthest(skin.points, -Vec3::UnitY()).y();
  const std::vector<Vec3> tread = Below(skin.points, floor + kPivotHeightLegs * length);
  const std::vector<Vec3> foot = Below(skin.points, floor + kFootHeightLegs * length);
  const Vec3 heel = Farthest(tread, {0, -1, -kPivotSlope});
  const Vec3 toe = Farthest(tread, {0, -1, kPivotSlope});
  const float left = Farthest(foot, Vec3::UnitX()).x();
  const float right = Farthest(foot, -Vec3::UnitX()).x();
  const Vec3 middle((left + right) / 2, floor, (heel.z() + toe.z()) / 2);
  const auto pivot = [&](const Vec3& point) {
    return Vec3(0, point.y() - floor, point.z() - middle.z());
  };

  const float deepest = floor - kMaxSinkLegs * length;
  Sole sole = {.ankle_m = rest.position(leg.joints.back()) - middle,
               .heel_m = pivot(heel),
               .ball_m = pivot(toe),
               .toe_m = pivot(toe),
               .back_m = middle.z() - Farthest(foot, -Vec3::UnitZ()).z(),
               .front_m = Farthest(foot, Vec3::UnitZ()).z() - middle.z(),
               .half_width_m = (left - right) / 2,
               .max_heel_roll_rad = MaxRoll(foot, heel, -1, deepest),
               .max_toe_roll_rad = MaxRoll(foot, toe, 1, deepest)};
  if (leg.toe != kNoJoint && rest.position(leg.toe).z() < toe.z()) {
    const Vec3 ball = rest.position(leg.toe);
    const int instep = rest.skeleton->joints[leg.toe].parent;
    sole.ball_m = pivot(ball);
    sole.toe_break_rad = toe_break_rad;
    // Long toes would fling the ankle up as they straightened.
    sole.toe_straightening = std::min(0.8f, kShortToeLegs * length / (toe.z() - ball.z()));
    const float on_ball = std::min(MaxRoll(rest.Skin(instep), ball, 1, deepest),
                                   MaxRollOverToes(rest, leg.toe, floor, kMaxSinkLegs * length));
    sole.max_toe_roll_rad =
        on_ball < toe_break_rad ? on_ball : toe_break_rad + sole.max_toe_roll_rad;
  }
  if (const float unevenness = UnevennessAbove(rest, leg.joints.back()); unevenness > 0) {
    sole.max_heel_roll_rad = std::min(sole.max_heel_roll_rad, kMostShear / unevenness);
    sole.max_toe_roll_rad = std::min(sole.max_toe_roll_rad, kMostShear / unevenness);
  }
  MeasuredFoot measured = {.kind = kind, .middle = middle, .sole = sole};
  AllowForTheShin(rest, leg, heel, measured);
  return measured;
}

std::vector<Float3> FindTipCorners(const Rest& rest, const LegParts& leg, const Vec3& end) {
  const float length = ChainLength(rest, leg.joints);
  std::vector<Vec3> skin =
      Below(FindFootSkin(rest, leg).points, end.y() + kStumpHeightLegs * length);
  std::vector<Float3> corners;
  for (int way = 0; way < 8 && !skin.empty(); ++way) {
    const Vec3 down =
        Yaw(kPi / 4 * static_cast<float>(way)) * (Pitch(kShinLeanRad) * -Vec3::UnitY());
    const Vec3 corner = Farthest(skin, down);
    if ((corner - end).dot(down) < kBluntTipLegs * length) continue;
    corners.push_back(Plain(Vec3(corner - end)));
    std::erase(skin, corner);
  }
  return corners;
}

MeasuredFoot MeasureStump(const Rest& rest, const LegParts& leg, const MeasuredFoot& tip) {
  const float length = (tip.middle - rest.position(leg.joints.front())).norm();
  Eigen::AlignedBox3f end(tip.middle);
  for (const Vec3& point :
       Below(FindFootSkin(rest, leg).points, tip.middle.y() + kStumpHeightLegs * length)) {
    end.extend(point);
  }
  const Vec3 half = end.sizes() / 2;
  return {.middle = {end.center().x(), tip.middle.y(), end.center().z()},
          .sole = {.back_m = half.z(), .front_m = half.z(), .half_width_m = half.x()}};
}

}  // namespace footfall
