#include "core/rig/build/uneven_scale.h"

#include <algorithm>
#include <cmath>

#include "core/math/plain.h"

namespace footfall {
namespace {

constexpr float kLeastUnevenness = 0.01f;

// A leg's segment must point at the next, and any other bone keeps its level plane, as a sole must.
Vec3 TrueDirection(const PoseRig& pose_rig, int bone) {
  for (const LegRig& leg : pose_rig.legs) {
    for (int i = 0; i < leg.limb.segment_count; ++i) {
      if (leg.segments[i] == bone) return ToEigen(leg.limb.segments[i].bone).normalized();
    }
  }
  return Vec3::UnitZ();
}

}  // namespace

float UnevennessAbove(const Rest& rest, int joint) {
  const int parent = rest.skeleton->joints[joint].parent;
  if (parent == kNoJoint) return 0;
  const Mat3 squares = rest.model[parent].linear().transpose() * rest.model[parent].linear();
  const float unevenness = 0.6f * (squares * (3 / squares.trace()) - Mat3::Identity()).norm();
  return unevenness < kLeastUnevenness ? 0 : unevenness;
}

std::vector<ShearedBone> FindShearedBones(const Rest& rest, const Bones& bones,
                                          const PoseRig& pose_rig, const BodyMetrics& body) {
  std::vector<ShearedBone> sheared;
  std::vector<int> entry_of(pose_rig.legs_end, -1);
  for (const int joint : ParentsFirst(*rest.skeleton)) {
    const int bone = bones.Of(joint);
    if (bone >= pose_rig.legs_end) continue;
    const int parent = pose_rig.outputs[bone].parent;
    const int above = parent == kNoBone ? -1 : entry_of[parent];
    if (above < 0 && UnevennessAbove(rest, joint) == 0) continue;
    entry_of[bone] = static_cast<int>(sheared.size());
    const Vec3 along = TrueDirection(pose_rig, bone);
    const Mat3 space = rest.model[rest.skeleton->joints[joint].parent].linear();
    sheared.push_back(
        {.bone = bone,
         .above = above,
         .along = Plain(along),
         .across = Plain(Vec3(std::abs(along.x()) < 0.7f ? Vec3::UnitX() : Vec3::UnitZ())),
         .from_local = {Plain(Vec3(space.row(0))), Plain(Vec3(space.row(1))),
                        Plain(Vec3(space.row(2)))}});
  }
  bool shows = false;
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    const LegRig& leg = pose_rig.legs[i];
    const int last = leg.limb.segment_count - 1;
    int top = entry_of[leg.foot == kNoBone ? leg.segments[last] : leg.foot];
    shows = shows || top >= 0 || entry_of[leg.segments[last]] >= 0;
    if (top < 0) continue;
    ShearedBone& foot = sheared[top];
    while (sheared[top].above >= 0 && sheared[sheared[top].above].bone >= leg.segments[0] &&
           sheared[sheared[top].above].bone != pose_rig.floor) {
      top = sheared[top].above;
    }
    const Sole& sole = body.legs[i].sole;
    foot.leg_top = top;
    foot.contact = leg.foot == kNoBone ? leg.limb.segments[last].bone
                                       : Plain(Vec3(sole.ball_m - sole.ankle_m));
  }
  if (!shows) sheared.clear();
  return sheared;
}

}  // namespace footfall
