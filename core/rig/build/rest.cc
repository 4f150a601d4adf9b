#include "core/rig/build/rest.h"

#include <algorithm>
#include <limits>

#include "core/math/rotation.h"

namespace footfall {
namespace {

// Without skin, a foot joint this near the skeleton's own floor is taken to stand on it.
constexpr float kMaxBareFootHeightLegs = 0.15f;

void Append(std::vector<Vec3>& points, const std::vector<Vec3>& more) {
  points.insert(points.end(), more.begin(), more.end());
}

float Lowest(const std::vector<Vec3>& points) { return Farthest(points, -Vec3::UnitY()).y(); }

void MoveTopJoints(Rest& rest, const Quat& turn, const Vec3& shift) {
  Skeleton moved = *rest.skeleton;
  for (int joint = 0; joint < moved.size(); ++joint) {
    Transform& local = rest.local[joint];
    if (moved.joints[joint].parent == kNoJoint) {
      local.rotation = (turn * local.rotation).normalized();
      local.translation = turn * local.translation + shift;
    }
    moved.joints[joint].rest_local = local;
  }
  rest.model = RestModel(moved);
}

float FloorUnder(const Rest& rest, const LegParts& leg, FootKind kind) {
  const FootSkin skin = FindFootSkin(rest, leg);
  if (!skin.points.empty()) return Lowest(skin.points);
  const float lowest = Lowest(FootJoints(rest, leg));
  const bool stands = kind != FootKind::kPoint && lowest > 0 &&
                      lowest < kMaxBareFootHeightLegs * ChainLength(rest, leg.joints);
  return stands ? 0 : lowest;
}

Vec3 Footing(const Rest& rest, const RigSpec& spec, const Parts& parts) {
  Vec3 middle = Vec3::Zero();
  float floor = std::numeric_limits<float>::max();
  for (size_t i = 0; i < parts.legs.size(); ++i) {
    middle += rest.position(parts.legs[i].joints.front()) / static_cast<float>(parts.legs.size());
    floor = std::min(floor, FloorUnder(rest, parts.legs[i],
                                       spec.legs[i].foot_kind.value_or(FootKind::kDigitigrade)));
  }
  if (parts.legs.empty()) {
    for (int joint = 0; joint < rest.skeleton->size(); ++joint) {
      middle += rest.position(joint) / static_cast<float>(rest.skeleton->size());
      floor = std::min(floor, rest.position(joint).y());
      for (const Vec3& point : rest.Skin(joint)) floor = std::min(floor, point.y());
    }
  }
  return {middle.x(), floor, middle.z()};
}

}  // namespace

std::vector<Vec3> Rest::Skin(int joint) const {
  std::vector<Vec3> points = skeleton->joints[joint].skin_local;
  for (Vec3& point : points) point = model[joint] * point;
  return points;
}

std::vector<Vec3> Rest::SkinUnder(int top) const {
  std::vector<Vec3> points;
  for (int joint = 0; joint < skeleton->size(); ++joint) {
    if (IsUnder(*skeleton, joint, top)) Append(points, Skin(joint));
  }
  return points;
}

std::vector<Vec3> Rest::JointsUnder(int top) const {
  std::vector<Vec3> points;
  for (int joint = 0; joint < skeleton->size(); ++joint) {
    if (IsUnder(*skeleton, joint, top)) points.push_back(position(joint));
  }
  return points;
}

Rest StandUp(const Skeleton& skeleton, const RigSpec& spec, const Parts& parts) {
  const Vec3 up = spec.up.value_or(Vec3::UnitY()).normalized();
  const Vec3 forward = Across(spec.forward.value_or(Vec3::UnitZ()), up).normalized();
  Mat3 axes;
  axes.row(0) = up.cross(forward);
  axes.row(1) = up;
  axes.row(2) = forward;

  Rest rest = {.skeleton = &skeleton, .from_skeleton = Quat(axes).normalized()};
  for (const Joint& joint : skeleton.joints) {
    rest.local.push_back(joint.rest_local);
    rest.local.back().rotation.normalize();
  }
  MoveTopJoints(rest, rest.from_skeleton, Vec3::Zero());
  MoveTopJoints(rest, Quat::Identity(), -Footing(rest, spec, parts));
  return rest;
}

FootSkin FindFootSkin(const Rest& rest, const LegParts& leg) {
  FootSkin skin = {.points = rest.SkinUnder(leg.joints.back())};
  if (leg.detached_foot != kNoJoint) Append(skin.points, rest.SkinUnder(leg.detached_foot));
  skin.lies_flat = leg.joints.size() > 1;
  if (!skin.points.empty() || !skin.lies_flat) return skin;

  // A shin's skin that stops short of the foot is no sole.
  const std::vector<Vec3> shin = rest.SkinUnder(leg.joints[leg.joints.size() - 2]);
  const float near = 0.1f * ChainLength(rest, leg.joints);
  if (shin.empty() || Lowest(shin) > Lowest(FootJoints(rest, leg)) + near) return skin;
  return {.points = shin, .lies_flat = false};
}

std::vector<Vec3> FootJoints(const Rest& rest, const LegParts& leg) {
  std::vector<Vec3> points = rest.JointsUnder(leg.joints.back());
  if (leg.detached_foot != kNoJoint) Append(points, rest.JointsUnder(leg.detached_foot));
  return points;
}

float ChainLength(const Rest& rest, const std::vector<int>& joints) {
  float length = 0;
  for (size_t i = 1; i < joints.size(); ++i) {
    length += (rest.position(joints[i]) - rest.position(joints[i - 1])).norm();
  }
  return length;
}

Vec3 Farthest(const std::vector<Vec3>& points, const Vec3& direction) {
  return *std::ranges::max_element(points, {},
                                   [&](const Vec3& point) { return point.dot(direction); });
}

Vec3 FarthestFrom(const std::vector<Vec3>& points, const Vec3& base) {
  return std::ranges::max(points, {}, [&](const Vec3& point) { return (point - base).norm(); });
}

}  // namespace footfall
