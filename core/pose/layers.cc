#include <cstddef>

#include "core/pose/limb_chords.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

void MixInBase(int first, int end, Posing& posing) {
  for (int bone = first; bone < end; ++bone) {
    const BaseRows& base = posing.block->goals.base[bone];
    const Float weight = posing.Read(base.weight);
    Frame& local = posing.local[bone];
    local = {Mix(local.rotation, posing.Read(base.frame.rotation), weight),
             Mix(local.position, posing.Read(base.frame.position), weight)};
  }
}

void AddOnTop(int first, int end, Posing& posing) {
  for (int bone = first; bone < end; ++bone) {
    const FrameRows& added = posing.block->goals.added[bone];
    Frame& local = posing.local[bone];
    local = {local.rotation * posing.Read(added.rotation),
             local.position + posing.Read(added.position)};
  }
}

// A clip's leg keeps its shape and the plane of its knee, and bends from there to its foot.
void AnchorClipLegs(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const auto anchored = [&](size_t leg) {
    return posing.Read(posing.block->goals.legs[leg].anchored);
  };
  for (size_t leg = 0; leg < pose_rig.legs.size(); ++leg) {
    LimbChords(pose_rig.handles.legs[leg], posing)
        .Bend(posing.aims[leg].ankle, anchored(leg), UnitZ(), 0, posing);
  }
  posing.Place(pose_rig.trunk_end, pose_rig.legs_end);
  for (size_t leg = 0; leg < pose_rig.legs.size(); ++leg) {
    const int foot = pose_rig.legs[leg].foot;
    if (foot != kNoBone) posing.TurnTo(foot, posing.aims[leg].foot, anchored(leg));
  }
}

}  // namespace

void BaseTrunk(Posing& posing) {
  if (posing.block->goals.base.empty()) return;
  MixInBase(0, posing.pose_rig->trunk_end, posing);
  MixInBase(posing.pose_rig->legs_end, posing.pose_rig->size(), posing);
  posing.Place(0, posing.pose_rig->trunk_end);
}

void AddToTrunk(Posing& posing) {
  if (posing.block->goals.added.empty()) return;
  AddOnTop(0, posing.pose_rig->trunk_end, posing);
  AddOnTop(posing.pose_rig->legs_end, posing.pose_rig->size(), posing);
  posing.Place(0, posing.pose_rig->trunk_end);
}

void LayerLegs(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const Goals& goals = posing.block->goals;
  if (goals.base.empty() && goals.added.empty()) return;
  if (!goals.base.empty()) {
    MixInBase(pose_rig.trunk_end, pose_rig.legs_end, posing);
    posing.Place(pose_rig.trunk_end, pose_rig.legs_end);
    AnchorClipLegs(posing);
  }
  if (!goals.added.empty()) AddOnTop(pose_rig.trunk_end, pose_rig.legs_end, posing);
  posing.Place(pose_rig.trunk_end, pose_rig.legs_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
