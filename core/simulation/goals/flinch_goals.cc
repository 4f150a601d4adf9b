#include "core/simulation/goals/flinch_goals.h"

#include <cmath>

#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"
#include "core/simulation/goals/layer_goals.h"

namespace footfall {
namespace {

struct GiveTuning {
  float near_legs = 0.13f;       // Joints that are farther from the blow turn less and less,
  float far_legs = 0.6f;         // and those past this hardly at all.
  float stiffness_legs = 0.08f;  // Higher leaves more of the push unmet.
  float body_share = 0.3f;       // The legs brace the body's own joint against turning.
  float shift_legs = 0.3f;       // The body shifts as readily as a lever this long turns it.
  float lag = 1.8f;              // Of what lies beyond the blow. At 1 it would keep its direction.
  float farthest_legs = 0.24f;   // Of all its flinches together.
  float spread_rad = 0.6f;       // The arms fly out, and so clear a trunk that bends aside.
};
constexpr GiveTuning kGive;

void AddPush(const Vec3& lever, const Vec3& push, int lane, FlinchRows& rows) {
  for (int axis = 0; axis < 3; ++axis) {
    rows[axis].Set(lane, Plain(Vec3(ToEigen(rows[axis].Get(lane)) + lever[axis] * push)));
  }
}

float GiveAt(const Vec3& lever_legs) {
  const float square = lever_legs.squaredNorm();
  return 1 / ((1 + square / Square(kGive.near_legs)) * (1 + square / Square(kGive.far_legs)));
}

int NextAlongTheBack(const PoseRig& pose_rig, int bone) {
  for (const BendLink& link : pose_rig.spine) {
    if (pose_rig.carriers[link.bone] == bone) return link.bone;
  }
  for (const AimLink& link : pose_rig.gaze) {
    if (pose_rig.carriers[link.joint] == bone) return link.joint;
  }
  for (const BendLink& link : pose_rig.tails) {
    if (pose_rig.carriers[link.bone] == bone) return link.bone;
  }
  return kNoBone;
}

// By damped least squares, so that the bone's middle goes about as far as it is pushed.
void WriteFlinch(const Creature& creature, int struck, const Vec3& push_legs, int lane,
                 Goals& goals) {
  const PoseRig& pose_rig = creature.rig->anatomy->pose_rig;
  const float leg = creature.body.leg_m / creature.scale;
  const Vec3 middle = MiddleOf(*creature.rig, struck);
  const auto lever_of = [&](int bone) -> Vec3 {
    return (middle - ToEigen(pose_rig.rest_positions[bone])) / leg;
  };
  const auto for_each_joint = [&](auto visit) {
    for (int bone = struck; bone != kNoBone; bone = pose_rig.carriers[bone]) {
      if (bone >= pose_rig.trunk_end) continue;
      visit(bone, lever_of(bone), GiveAt(lever_of(bone)) * (bone == 0 ? kGive.body_share : 1));
    }
  };
  const float shifts = GiveAt(lever_of(0)) * Square(kGive.shift_legs);
  float gives = Square(kGive.stiffness_legs) + shifts;
  for_each_joint([&](int, const Vec3& lever, float give) { gives += give * lever.squaredNorm(); });

  const Vec3 force = push_legs / gives;
  AddToBone(creature, 0, {.offset = force * (shifts * leg)}, lane, goals);
  Vec3 levers = Vec3::Zero();
  for_each_joint([&](int bone, const Vec3& lever, float give) {
    AddPush(lever * give, force, lane, goals.flinches[bone]);
    levers += lever * give;
  });

  // A blow to the belly folds the body round it.
  const int lagging = NextAlongTheBack(pose_rig, struck);
  if (lagging != kNoBone) AddPush(levers, force * -kGive.lag, lane, goals.flinches[lagging]);
}

}  // namespace

void WriteFlinches(const Creature& creature, int lane, Goals& goals) {
  const PoseRig& pose_rig = creature.rig->anatomy->pose_rig;
  goals.flinches.resize(pose_rig.trunk_end);
  float total_m = 0;
  for (const Flinch& flinch : creature.flinches->bones) total_m += flinch.push_m.value.norm();
  const float leg_m = creature.body.leg_m;
  const float legs_per_m = 1 / std::sqrt(Square(leg_m) + Square(total_m / kGive.farthest_legs));
  goals.arm_spread_rad[lane] +=
      kGive.spread_rad * Square(total_m * legs_per_m / kGive.farthest_legs);
  for (const Flinch& flinch : creature.flinches->bones) {
    if (flinch.bone >= pose_rig.size()) continue;
    WriteFlinch(creature, flinch.bone, flinch.push_m.value * legs_per_m, lane, goals);
  }
}

}  // namespace footfall
