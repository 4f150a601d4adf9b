#include "tests/scenario/quirks.h"

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

namespace footfall::scenario {
namespace {

// Gives `joint` other axes and units, and moves nothing.
void Reframe(Skeleton& skeleton, int joint, const Quat& turn, float scale) {
  Transform& own = skeleton.joints[joint].rest_local;
  own.rotation *= turn;
  own.scale *= scale;
  for (Vec3& point : skeleton.joints[joint].skin_local) point = turn.inverse() * point / scale;
  for (Joint& child : skeleton.joints) {
    if (child.parent != joint) continue;
    child.rest_local.translation = turn.inverse() * child.rest_local.translation / scale;
    child.rest_local.rotation = turn.inverse() * child.rest_local.rotation;
    child.rest_local.scale /= scale;
  }
}

void Reparent(Creature& creature, std::string_view joint, std::string_view parent) {
  const Vec3 offset = Offset(creature.PlaceOf(parent), creature.PlaceOf(joint));
  Joint& moved = creature.skeleton.joints[creature.IndexOf(joint)];
  moved.parent = creature.IndexOf(parent);
  moved.rest_local.translation = offset;
}

}  // namespace

Creature WithoutSpec(Creature creature) {
  creature.spec = {};
  return creature;
}

Creature WithRandomBoneAxes(Creature creature) {
  std::mt19937 bits(11);
  std::normal_distribution<float> normal;
  for (int joint = 0; joint < creature.skeleton.size(); ++joint) {
    const Quat turn{normal(bits), normal(bits), normal(bits), normal(bits)};
    Reframe(creature.skeleton, joint, turn.normalized(), 1);
  }
  return creature;
}

Creature UnderArmature(Creature creature, float scale, const Quat& turn) {
  creature.AddJoint("armature", "", Point::Zero());
  Reparent(creature, "root", "armature");
  for (const int joint : ParentsFirst(creature.skeleton)) {
    Reframe(creature.skeleton, joint, turn, scale);
  }
  return creature;
}

Creature Turned(Creature creature, const Quat& turn) {
  for (Joint& joint : creature.skeleton.joints) {
    joint.rest_local.translation = turn * joint.rest_local.translation;
    for (Vec3& point : joint.skin_local) point = turn * point;
  }
  if (creature.spec.up) creature.spec.up = turn * *creature.spec.up;
  if (creature.spec.forward) creature.spec.forward = turn * *creature.spec.forward;
  return creature;
}

Creature InReverseOrder(Creature creature) {
  std::ranges::reverse(creature.skeleton.joints);
  for (Joint& joint : creature.skeleton.joints) {
    if (joint.parent != kNoJoint) joint.parent = creature.skeleton.size() - 1 - joint.parent;
  }
  return creature;
}

Creature WithJointBefore(Creature creature, std::string_view child, const std::string& joint,
                         double share) {
  const std::vector<Joint>& joints = creature.skeleton.joints;
  const std::string parent = joints[joints[creature.IndexOf(child)].parent].name;
  creature.AddJoint(joint, parent,
                    (1 - share) * creature.PlaceOf(parent) + share * creature.PlaceOf(child));
  Reparent(creature, child, joint);
  for (LegSpec& leg : creature.spec.legs) {
    const auto found = std::ranges::find(leg.joints, child);
    if (found != leg.joints.end()) leg.joints.insert(found, joint);
  }
  return creature;
}

Creature WithDetachedFeet(Creature creature) {
  for (LegSpec& leg : creature.spec.legs) {
    const std::string& foot = leg.joints.back();
    leg.detached_foot = "loose_" + foot;
    creature.AddJoint(leg.detached_foot, "root", creature.PlaceOf(foot));
    std::swap(creature.skeleton.joints.back().skin_local,
              creature.skeleton.joints[creature.IndexOf(foot)].skin_local);
    Reparent(creature, leg.toe, leg.detached_foot);
  }
  return creature;
}

Creature WithStretchyLegs(Creature creature, std::string_view feet_parent) {
  creature.name += " on stretchy legs";
  for (LegSpec& leg : creature.spec.legs) {
    const std::string foot = leg.joints.back();
    const Vec3 offset = Offset(creature.PlaceOf(feet_parent), creature.PlaceOf(foot));
    Joint& joint = creature.skeleton.joints[creature.IndexOf(foot)];
    joint.parent = creature.IndexOf(feet_parent);
    joint.rest_local.translation = offset;
    // The knee's joint is left to mark the end of the bone.
    creature.skeleton.joints[creature.IndexOf(leg.joints[1])].rest_local.translation =
        Offset(creature.PlaceOf(leg.joints[0]), creature.PlaceOf(foot));
    leg.joints = {leg.joints[0], foot};
    leg.stretchy = true;
  }
  return creature;
}

Creature WithoutKnees(Creature creature) {
  creature.name += " without knees";
  for (LegSpec& leg : creature.spec.legs) {
    Reparent(creature, leg.joints.back(), leg.joints.front());
    leg.joints = {leg.joints.front(), leg.joints.back()};
  }
  return creature;
}

Creature OnBlocks(Creature creature, float half_width_m) {
  creature.name += " on blocks";
  for (Joint& joint : creature.skeleton.joints) joint.skin_local.clear();
  for (LegSpec& leg : creature.spec.legs) {
    leg = {.joints = {leg.joints.front()}};
    const int hip = creature.IndexOf(leg.joints.front());
    const auto height_m = static_cast<float>(creature.PlaceOf(leg.joints.front()).y());
    for (const float x : {-half_width_m, half_width_m}) {
      for (const float z : {-half_width_m, half_width_m}) {
        creature.skeleton.joints[hip].skin_local.emplace_back(x, -height_m, z);
      }
    }
    for (Joint& joint : creature.skeleton.joints) {  // The rest of the leg shrinks to nothing.
      if (joint.parent == hip) joint.rest_local = {.scale = Vec3::Constant(1e-3f)};
    }
  }
  return creature;
}

Creature WithUnevenScale(Creature creature, std::string_view joint, const Vec3& scale) {
  creature.name += " under an uneven scale";
  const int top = creature.IndexOf(joint);
  creature.skeleton.joints[top].rest_local.scale = scale;
  for (int j = 0; j < creature.skeleton.size(); ++j) {
    if (!IsUnder(creature.skeleton, j, top)) continue;
    Joint& under = creature.skeleton.joints[j];
    if (j != top) under.rest_local.translation.array() /= scale.array();
    for (Vec3& point : under.skin_local) point.array() /= scale.array();
  }
  return creature;
}

}  // namespace footfall::scenario
