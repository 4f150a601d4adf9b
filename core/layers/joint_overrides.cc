#include "core/layers/joint_overrides.h"

#include <algorithm>
#include <utility>

#include "core/layers/bone_pose.h"
#include "core/layers/clip_ref.h"

namespace footfall {
namespace {

// However slow the blend, a bone coasts no longer than this on the speed that it had.
constexpr float kCoastS = 0.25f;
constexpr float kMostSpeedUp = 2;  // From one tick to the next.

bool AnyBoneOf(const LegRig& leg, const auto& test) {
  return std::any_of(leg.segments.begin(), leg.segments.begin() + leg.limb.segment_count, test) ||
         (leg.foot != kNoBone && test(leg.foot));
}

}  // namespace

void HandedBone::Ask(const Handover& handover) {
  asked_s.reset();
  waited = false;
  if (handover.to_game != to_game) asked_s = handover.blend_s;
}

void HandedBone::Give(const BoneFrame& frame) {
  given = frame;
  fresh = true;
  if (to_game || asked_s != 0) return;
  // At once, so that a creature can be taken back from a pose in the input that hands it over.
  *this = {.to_game = true, .given = frame, .fresh = true, .inertia = {frame, {frame, 1}}};
}

void HandedBone::Advance(float dt_s) {
  if (asked_s && CanBegin(dt_s)) {
    Begin(dt_s);
  } else {
    inertia.Follow({to_game ? given : inertia.source_frame, FadedWeight(dt_s)}, dt_s);
    if (asked_s) asked_s = std::max(*asked_s - dt_s, 0.0f), waited = true;
  }
  RejectJump();
  given_before = given;
}

// A bone that is handed over without a pose holds the one that it has.
void HandedBone::Notice(const BoneFrame& frame) {
  posed = frame.turn;
  if (!std::exchange(fresh, false) && asked_s && !to_game) given = given_before = frame;
}

bool HandedBone::CanBegin(float dt_s) const {
  return waited || (fresh ? asked_s <= dt_s : to_game);
}

void HandedBone::Begin(float dt_s) {
  to_game = !to_game;
  from_weight = weight();
  fade_s = left_s = std::exchange(asked_s, std::nullopt).value_or(0);
  const LayerBone start = {to_game ? given_before : inertia.source_frame, from_weight};
  const LayerBone end = {to_game ? given : inertia.source_frame, FadedWeight(dt_s)};
  inertia.jump_s = std::min(fade_s, kCoastS);
  inertia.Absorb(start, end, dt_s);
  inertia.Follow(end, dt_s);
}

float HandedBone::FadedWeight(float dt_s) {
  const float goal = to_game ? 1 : 0;
  left_s = std::max(left_s - dt_s, 0.0f);
  return left_s == 0 ? goal : Saturate(Mix(goal, from_weight, SmootherStep(left_s / fade_s)));
}

// A game may send one pose after a long silence. That is a place, and no speed to coast on.
void HandedBone::RejectJump() {
  auto rate = inertia.rate.head<6>();
  const float believed = kMostSpeedUp * std::exchange(speed, rate.norm());
  if (speed > believed) rate *= believed / speed;
}

void JointOverrides::ApplyInput(const CreatureInput& input, const Rig& rig) {
  if (idle() && input.handovers.empty()) return;
  bones.resize(rig.skeleton.joints.size());
  pose_.resize(bones.size());
  if (!input.pose.empty()) ReadJoints(*rig.anatomy, input.pose, pose_, PoseSpace::kRoot);
  const auto give = [&](int bone) {
    if (!input.pose.empty() && bones[bone].is_games()) bones[bone].Give(pose_[bone]);
  };
  for (int bone = 0; bone < std::ssize(bones); ++bone) give(bone);
  BoneMask mask;
  for (const Handover& handover : input.handovers) {
    mask.Assign(handover.mask, rig);
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
      if (!mask.Has(bone, rig) || bones[bone].is_games() == handover.to_game) continue;
      bones[bone].Ask(handover);
      give(bone);
    }
  }
}

void JointOverrides::Advance(const Rig& rig, float dt_s) {
  for (HandedBone& bone : bones) {
    if (!bone.idle()) bone.Advance(dt_s);
  }
  games_legs = lifted_legs = 0;
  if (std::ranges::all_of(bones, &HandedBone::idle)) return bones.clear();
  const std::vector<LegRig>& legs = rig.anatomy->pose_rig.legs;
  for (size_t leg = 0; leg < legs.size(); ++leg) {
    if (AnyBoneOf(legs[leg], [&](int i) { return bones[i].is_games(); })) games_legs |= 1u << leg;
    if (AnyBoneOf(legs[leg], [&](int i) { return !bones[i].idle(); })) lifted_legs |= 1u << leg;
  }
}

bool JointOverrides::HasBodyAndLegs(const Rig& rig) const {
  const auto has = [&](int bone) { return bones[bone].weight() == 1; };
  return !idle() && has(0) &&
         std::ranges::all_of(rig.anatomy->pose_rig.legs,
                             [&](const LegRig& leg) { return has(leg.segments[0]); });
}

}  // namespace footfall
