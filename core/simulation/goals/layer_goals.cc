#include "core/simulation/goals/layer_goals.h"

#include "core/layers/bone_pose.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"
#include "core/simulation/goals/procedural_goals.h"

namespace footfall {
namespace {

FrameRows NoChange() {
  FrameRows rows = {};
  rows.rotation.w.fill(1);
  return rows;
}

void WriteBase(const Creature& creature, int lane, Goals& goals) {
  const std::vector<InertialBone>& pose = creature.animator->pose;
  UseBase(static_cast<int>(pose.size()), goals);
  for (size_t bone = 0; bone < pose.size(); ++bone) {
    const BoneFrame& frame = bone == 0 ? creature.grounding->body : pose[bone].shown.frame;
    goals.base[bone].frame.rotation.Set(lane, Plain(frame.turn));
    goals.base[bone].frame.position.Set(lane,
                                        creature.InSkeletonUnits(frame.offset * creature.scale));
    goals.base[bone].weight[lane] = pose[bone].shown.weight;
  }
}

}  // namespace

std::vector<BaseRows>& UseBase(int bones, Goals& goals) {
  goals.base.resize(bones, {NoChange()});
  return goals.base;
}

void ClearLayers(Goals& goals) {
  goals.base.clear();
  goals.added.clear();
}

void WriteLayers(const Creature& creature, int lane, Goals& goals) {
  if (!creature.animator->pose.empty()) WriteBase(creature, lane, goals);
  if (!creature.detail.secondary_motion.on()) return;
  const std::vector<InertialBone>& added = creature.animator->added;
  for (int bone = 0; bone < std::ssize(added); ++bone) {
    const BoneFrame& frame = added[bone].shown.frame;
    const Vec3 shift = ToEigen(creature.InSkeletonUnits(frame.offset * creature.scale));
    AddToBone(creature, bone, {frame.turn, shift}, lane, goals);
  }
  WriteProcedures(creature, lane, goals);
}

void AddToBone(const Creature& creature, int bone, BoneFrame added, int lane, Goals& goals) {
  const PoseRig& pose_rig = creature.rig->anatomy->pose_rig;
  if (!pose_rig.TakesLayers(bone)) return;
  if (!creature.detail.whole())
    added = Mix(BoneFrame(), added, creature.detail.secondary_motion.share());
  if (goals.added.empty()) goals.added.resize(pose_rig.size(), NoChange());
  FrameRows& rows = goals.added[bone];
  rows.rotation.Set(lane, Plain(ToEigen(rows.rotation.Get(lane)) * added.turn));
  rows.position.Set(lane, Plain(Vec3(ToEigen(rows.position.Get(lane)) + added.offset)));
}

}  // namespace footfall
