#include "core/rig/build/arm.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr float kSheetThicknesses = 2.5f;  // A limb that is this much broader than thick is a wing.
constexpr float kHeldElbowRad = Radians(70);
constexpr float kZigzagRad = Radians(30);

// From the elbow to the wrist. An arm that has no wrist ends where its forearm's skin does.
Vec3 Forearm(const Rest& rest, const std::vector<int>& arm) {
  const Vec3 elbow = rest.position(arm[1]);
  if (arm.size() > 2) return rest.position(arm.back()) - elbow;
  const Vec3 upper = elbow - rest.position(arm[0]);
  const std::vector<Vec3> skin = rest.Skin(arm[1]);
  if (skin.empty()) return upper;
  Eigen::AlignedBox3f bounds;
  for (const Vec3& point : skin) bounds.extend(point);
  return 2 * (bounds.center() - elbow);
}

// The angle out from straight down at which the arm clears the skin of the trunk and hips.
float Clearance(const Rest& rest, const Parts& parts, const Vec3& shoulder, float length) {
  float angle = Radians(7);
  for (const int joint : TrunkAndHips(parts)) {
    for (const Vec3& point : rest.Skin(joint)) {
      const float down = shoulder.y() - point.y();
      if (down < 0.5f * length || down > 1.2f * length) continue;
      angle = std::max(angle,
                       Atan2(std::abs(point.x()) - std::abs(shoulder.x()) + 0.08f * length, down));
    }
  }
  return std::min(angle, Radians(45));
}

// The lower arm's points as seen from the shoulder, once the elbow is straight.
std::vector<Vec3> Straightened(const Rest& rest, const std::vector<int>& arm,
                               const Quat& straighten, const std::vector<Vec3>& skin) {
  const Vec3 elbow = rest.position(arm[1]);
  std::vector<Vec3> points = rest.JointsUnder(arm[1]);
  points.insert(points.end(), skin.begin(), skin.end());
  for (Vec3& point : points) point = elbow - rest.position(arm[0]) + straighten * (point - elbow);
  return points;
}

// The first hang that keeps `points` off the floor, as `raised` lifts the limb by growing angles.
template <typename Raised>
Quat OffTheFloor(const Vec3& shoulder, const std::vector<Vec3>& points, const Raised& raised) {
  constexpr float kRoom = 0.15f;  // Of the shoulder's height, for the body to dip.
  constexpr int kMostDegrees = 45;
  for (int degrees = 0;; ++degrees) {
    Quat hang = raised(Radians(static_cast<float>(degrees)));
    const Vec3 down = hang.conjugate() * -Vec3::UnitY();
    const bool clear = Farthest(points, down).dot(down) < (1 - kRoom) * shoulder.y();
    if (clear || degrees == kMostDegrees) return hang;
  }
}

// Whether it is called a wing, or the skin of its forearm is a broad sheet.
bool LooksLikeWing(const Rest& rest, const std::vector<int>& arm) {
  const bool called = std::ranges::any_of(arm, [&](int joint) {
    return absl::StrContains(absl::AsciiStrToLower(rest.skeleton->joints[joint].name), "wing");
  });
  const Vec3 elbow = rest.position(arm[1]);
  const Vec3 forearm = Forearm(rest, arm).normalized();
  const Quat spread = ShortestArc(forearm, Vec3::UnitX() * (forearm.x() < 0 ? -1 : 1));
  Eigen::AlignedBox3f bounds(Vec3::Zero());
  for (const Vec3& point : rest.Skin(arm[1])) bounds.extend(spread * (point - elbow));
  const Vec3 size = bounds.sizes();
  return called || std::max(size.y(), size.z()) > kSheetThicknesses * std::min(size.y(), size.z());
}

// The point of the limb that is farthest from its elbow.
Vec3 TipOf(const Rest& rest, const std::vector<int>& arm) {
  return FarthestFrom(rest.JointsUnder(arm[1]), rest.position(arm[1]));
}

enum class Carry { kAsModelled, kHanging, kFolded };

// An upright body's only pair hangs, as a penguin's does. A level body's limbs stay as they are
// unless they are spread, and then those that are longer than its legs are wings too.
Carry ChooseCarry(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                  const BodyMetrics& body, bool spread) {
  const bool wing = LooksLikeWing(rest, arm);
  if (body.upright) return wing && parts.arms.size() > 2 ? Carry::kAsModelled : Carry::kHanging;
  if (!spread) return Carry::kAsModelled;
  const bool is_long = (TipOf(rest, arm) - rest.position(arm[0])).norm() > body.leg_m;
  return wing || is_long ? Carry::kFolded : Carry::kHanging;
}

}  // namespace

ArmRig MeasureArm(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                  const BodyMetrics& body) {
  const Vec3 shoulder = rest.position(arm[0]);
  const Vec3 upper = (rest.position(arm[1]) - shoulder).normalized();
  const Vec3 forearm = Forearm(rest, arm);
  const Vec3 lower = forearm.normalized();
  const float side = rest.position(arm.back()).x() >= 0 ? 1 : -1;
  const Carry carry = ChooseCarry(rest, parts, arm, body, std::abs(upper.x() + lower.x()) > 1.4f);

  Quat hang = Quat::Identity();
  Quat straighten = Quat::Identity();
  if (carry != Carry::kAsModelled) straighten = ShortestArc(lower, upper);
  ArmRig pose_rig = {.swing = 0.25f * side, .flex = 0.2f};
  if (carry == Carry::kHanging) {
    const float length = ChainLength(rest, arm) + (arm.size() > 2 ? 0 : forearm.norm());
    const float out = Clearance(rest, parts, shoulder, length);
    // Skin beyond the wrist's own may be a staff, for which no one spreads an arm.
    hang = OffTheFloor(shoulder, Straightened(rest, arm, straighten, rest.Skin(arm.back())),
                       [&](float raise) {
                         return ShortestArc(upper, Bank(side * (out + raise)) * -Vec3::UnitY());
                       });
    if (body.upright) {
      pose_rig = {.swing = side, .flex = 1};
    } else {  // The forearms are held out in front, as a theropod's are.
      straighten = hang.conjugate() * Pitch(-kHeldElbowRad) * hang * straighten;
    }
  } else if (carry == Carry::kFolded) {
    // Straightening a wing that zigzags would swing its tip across the body, so it folds whole.
    const Vec3 tip = TipOf(rest, arm);
    const bool zigzags = AngleBetween(lower, tip - rest.position(arm[1])) > kZigzagRad;
    const Vec3 span = zigzags ? (tip - shoulder).normalized() : upper;
    if (zigzags) straighten = Quat::Identity();
    // The leading edge goes up and the span goes back, so that the feathers lie on the flank.
    // A whole wing hangs lower, and so leans out past the legs.
    const Quat on_edge = Pitch(Radians(zigzags ? -105 : -70));
    const Vec3 back = Vec3(-0.04f * side, -0.06f, -1).normalized();
    const Quat folded = ShortestArc(on_edge * span, back) * on_edge;
    hang = OffTheFloor(shoulder, Straightened(rest, arm, straighten, rest.SkinUnder(arm[1])),
                       [&](float raise) { return Pitch(raise) * folded; });
    pose_rig = {.folded = true};
  }
  pose_rig.shoulder_hang = Plain(hang);
  pose_rig.elbow_hang = Plain(straighten);
  pose_rig.elbow_axis = Plain(Vec3(hang.conjugate() * -Vec3::UnitX()));
  return pose_rig;
}

}  // namespace footfall
