#include "core/layers/animator.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/compiler.h"
#include "core/math/plain.h"

namespace footfall {
namespace {

constexpr float kHoldHalfLifeS = 0.08f;

// Every source at one substep.
class Mixer {
 public:
  Mixer(const Animator& animator, const Rig& rig, float speed_mps)
      : animator_(animator), rig_(rig), base_(animator.base.Cursor(speed_mps)) {
    for (const ActionPlayer& action : animator.actions) actions_.push_back(action.Cursor());
  }

  FOOTFALL_FLATTEN LayerBone Pose(int bone) const {
    LayerBone mixed;
    if (animator_.base.playing() && animator_.base.mask.Has(bone, rig_))
      mixed = {base_.At(bone), 1};
    ForEachAction(bone, /*additive=*/false, [&](const BoneFrame& frame, float weight) {
      mixed.weight += weight * (1 - mixed.weight);
      mixed.frame = Mix(mixed.frame, frame, weight / mixed.weight);
    });
    return mixed;
  }

  LayerBone Added(int bone) const {
    LayerBone sum = {.weight = 1};
    ForEachAction(bone, /*additive=*/true, [&](const BoneFrame& frame, float weight) {
      sum.frame.turn *= Mix(Quat::Identity(), frame.turn, weight);
      sum.frame.offset += (frame.offset - ToEigen(rig_.anatomy->pose_rig.offsets[bone])) * weight;
    });
    return sum;
  }

 private:
  void ForEachAction(int bone, bool additive, const auto& use) const {
    for (size_t i = 0; i < actions_.size(); ++i) {
      const ActionPlayer& action = animator_.actions[i];
      if (action.additive == additive && action.weight > 0 && action.mask.Has(bone, rig_)) {
        use(actions_[i].At(bone), action.weight);
      }
    }
  }

  const Animator& animator_;
  const Rig& rig_;
  BaseCursor base_;
  absl::InlinedVector<ClipCursor, kActionSlots> actions_;
};

bool HasDiedAway(const std::vector<InertialBone>& bones) {
  return std::ranges::all_of(bones,
                             [](const InertialBone& bone) { return bone.blend.left_s == 0; });
}

}  // namespace

void Animator::ApplyInput(const CreatureInput& input, const Rig& rig, float scale) {
  if (input.base) {
    const BoneMask before = base.playing() ? base.mask : BoneMask();
    if (base.Start(*input.base, rig, scale)) {
      if (!before.joints.empty()) Jump(before, /*additive=*/false, base.blend_s, rig);
      if (base.playing()) Jump(base.mask, /*additive=*/false, base.blend_s, rig);
    }
  }
  if (!input.pose.empty() && base.takes_poses) {
    if (base.pose.empty()) Jump(base.mask, /*additive=*/false, base.blend_s, rig);
    base.pose.resize(rig.skeleton.joints.size());
    ReadJoints(*rig.anatomy, input.pose, base.pose);
  }
  for (const Action& action : input.actions) Start(action, rig);
}

void Animator::Start(const Action& action, const Rig& rig) {
  auto player = std::ranges::lower_bound(actions, action.slot, {}, &ActionPlayer::slot);
  const bool playing = player != actions.end() && player->slot == action.slot;
  if (action.clip == nullptr) {
    if (playing) Jump(*player, action.blend_s, rig), actions.erase(player);
    return;
  }
  if (!playing) player = actions.insert(player, {.slot = action.slot, .weight = 0});
  const ActionPlayer before = *player;
  if (!player->Start(action, rig)) return;
  Jump(before, action.blend_s, rig);
  Jump(*player, action.blend_s, rig);
}

void Animator::Jump(const ActionPlayer& action, float within_s, const Rig& rig) {
  if (action.weight > 0) Jump(action.mask, action.additive, within_s, rig);
}

void Animator::Jump(const BoneMask& mask, bool additive, float within_s, const Rig& rig) {
  std::vector<InertialBone>& layer = additive ? added : pose;
  layer.resize(rig.skeleton.joints.size(), {.shown = {.weight = additive ? 1.0f : 0.0f}});
  for (int bone = 0; bone < std::ssize(layer); ++bone) {
    if (mask.Has(bone, rig))
      layer[bone].jump_s = std::max(layer[bone].jump_s.value_or(0), within_s);
  }
}

void Animator::Advance(const Rig& rig, float scale, const Travel& root, bool attends,
                       const Substep& substep) {
  for (const ActionPlayer& action : actions) {
    if (action.over()) Jump(action, action.blend_s, rig);
  }
  std::erase_if(actions, [](const ActionPlayer& action) { return action.over(); });
  const Vec3& velocity_mps = root.velocity_mps.value;
  if (base.Choose(velocity_mps, substep.held_inputs.glide != Glide::kNone))
    Jump(base.mask, /*additive=*/false, base.blend_s, rig);
  const bool adds = std::ranges::count(actions, true, &ActionPlayer::additive) > 0;
  const bool poses =
      base.playing() || std::ranges::count(actions, false, &ActionPlayer::additive) > 0;

  const float speed_mps = velocity_mps.dot(base.way);
  const Mixer start(*this, rig, speed_mps);
  base.Advance(speed_mps, substep.dt_s);
  AdvanceActions(scale, root, substep);
  const Mixer end(*this, rig, speed_mps);
  const auto follow = [&](std::vector<InertialBone>& layer, auto source) {
    for (int bone = 0; bone < std::ssize(layer); ++bone) {
      const LayerBone now = (end.*source)(bone);
      if (layer[bone].jump_s) layer[bone].Absorb((start.*source)(bone), now, substep.dt_s);
      if (substep.cut) layer[bone].blend = {};
      layer[bone].Follow(now, substep.dt_s);
    }
  };
  follow(pose, &Mixer::Pose);
  follow(added, &Mixer::Added);
  EaseHolds(rig, attends, substep);
  if (!poses && HasDiedAway(pose)) pose.clear(), let_go = {}, gaze_hold = {};
  if (!adds && HasDiedAway(added)) added.clear();
}

void Animator::AdvanceActions(float scale, const Travel& root, const Substep& substep) {
  for (ActionPlayer& action : actions) {
    auto motion = std::ranges::find(root_motions, action.slot, &RootMotion::slot);
    const bool listed = motion != root_motions.end();
    RootTravel travel =
        listed ? RootTravel{motion->shift_m / scale, motion->yaw_rad} : RootTravel();
    action.Advance(substep, root, travel);
    if (travel.shift.isZero(0) && travel.yaw_rad == 0) continue;
    if (!listed) motion = root_motions.insert(motion, {substep.creature, action.slot});
    motion->shift_m = travel.shift * scale;
    motion->yaw_rad = travel.yaw_rad;
  }
}

// A base clip gives up the head to anything worth a look. An action does not.
void Animator::EaseHolds(const Rig& rig, bool attends, const Substep& substep) {
  const std::vector<AimLink>& neck = rig.anatomy->pose_rig.gaze;
  float letting_go = substep.held_inputs.glide == Glide::kNone ? 0 : 1;
  float holding = attends ? 0 : 1;
  for (const ActionPlayer& action : actions) {
    if (action.additive) continue;
    if (action.lets_go) letting_go = std::max(letting_go, action.weight);
    if (action.lets_go || (!neck.empty() && action.mask.Has(neck.front().joint, rig))) holding = 1;
  }
  if (substep.cut) let_go = {letting_go}, gaze_hold = {holding};
  const Damping easing(kHoldHalfLifeS, substep.dt_s);
  let_go.Follow(letting_go, easing);
  gaze_hold.Follow(holding, easing);
}

bool Animator::Fits(const Rig& rig) const {
  const size_t joints = rig.skeleton.joints.size();
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == joints; };
  return fits(pose) && fits(added) && fits(base.pose) &&
         (base.mask.joints.size() == joints ||
          (base.clips.empty() && base.pose.empty() && !base.takes_poses)) &&
         std::ranges::all_of(actions, [&](const ActionPlayer& action) {
           return action.mask.joints.size() == joints;
         });
}

}  // namespace footfall
