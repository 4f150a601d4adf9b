#include "core/simulation/goals/flinch_goals.h"

#include <algorithm>

#include "core/math/lengths.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

struct GiveTuning {
  float reach_legs = 0.45f;     // A joint this far from the blow gives a quarter as much.
  float stiffness_legs = 0.2f;  // A lever shorter than this hardly turns its joint.
  float body_share = 0.3f;      // The legs brace the body's own joint.
  float lag = 1.3f;             // Of what lies beyond the blow. At 1 it would keep its direction.
  float farthest_legs = 0.4f;
};
constexpr GiveTuning kGive;

void AddPush(const Vec3& lever, const Vec3& push, int lane, FlinchRows& rows) {
  for (int axis = 0; axis < 3; ++axis) {
    rows[axis].Set(lane, Plain(Vec3(ToEigen(rows[axis].Get(lane)) + lever[axis] * push)));
  }
}

// By damped least squares, so that the bone's middle goes about as far as it is pushed.
void WriteFlinch(const PoseRig& pose_rig, float leg, int struck, const Vec3& push, int lane,
                 Goals& goals) {
  const Vec3 middle = MiddleOf(pose_rig, struck);
  const auto for_each_joint = [&](auto visit) {
    for (int bone = struck; bone != kNoBone; bone = pose_rig.carriers[bone]) {
      if (bone >= pose_rig.trunk_end) continue;
      const Vec3 lever = middle - ToEigen(pose_rig.rest_positions[bone]);
      const float give = 1 / Square(1 + lever.squaredNorm() / Square(kGive.reach_legs * leg));
      visit(bone, lever, bone == 0 ? give * kGive.body_share : give);
    }
  };
  float stiffness = Square(kGive.stiffness_legs * leg);
  for_each_joint(
      [&](int, const Vec3& lever, float give) { stiffness += give * lever.squaredNorm(); });
  Vec3 levers = Vec3::Zero();
  for_each_joint([&](int bone, const Vec3& lever, float give) {
    AddPush(lever, push * (give / stiffness), lane, goals.flinches[bone]);
    levers += lever * (give / stiffness);
  });

  // A blow to the belly folds the body round it.
  const auto beyond = std::ranges::find_if(
      pose_rig.spine, [&](const BendLink& link) { return pose_rig.carriers[link.bone] == struck; });
  const auto neck = std::ranges::find_if(
      pose_rig.gaze, [&](const AimLink& link) { return pose_rig.carriers[link.joint] == struck; });
  const int lagging = beyond != pose_rig.spine.end() ? beyond->bone
                      : neck != pose_rig.gaze.end()  ? neck->joint
                                                     : kNoBone;
  if (lagging != kNoBone) AddPush(levers, push * -kGive.lag, lane, goals.flinches[lagging]);
}

}  // namespace

void WriteFlinches(const Creature& creature, int lane, Goals& goals) {
  const PoseRig& pose_rig = creature.rig->anatomy->pose_rig;
  goals.flinches.resize(pose_rig.trunk_end);
  for (const Flinch& flinch : creature.flinches->bones) {
    if (flinch.bone >= pose_rig.size()) continue;
    const Vec3 push_m =
        SoftlyAtMost(flinch.push_m.value, kGive.farthest_legs * creature.body.leg_m);
    WriteFlinch(pose_rig, creature.body.leg_m / creature.scale, flinch.bone,
                push_m / creature.scale, lane, goals);
  }
}

}  // namespace footfall
