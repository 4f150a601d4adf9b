#include "core/layers/flinch.h"

#include <algorithm>
#include <cmath>

#include "core/math/lengths.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

struct FlinchTuning {
  float lightness = 12;  // What is struck is a part of the body, and sets off this much faster.
  float fastest_legs_per_beat = 3;
  float half_life_beats = 0.55f;  // It is deepest at 0.6 of this. Lower is a twitch.
  float least_head_legs = 0.14f;  // To its middle, which its joints seldom show.
  float resting_legs = 1e-4f;
};
constexpr FlinchTuning kFlinch;

}  // namespace

// A bone that carries nothing is taken to go on as it came.
Vec3 MiddleOf(const Rig& rig, int bone) {
  const PoseRig& pose_rig = rig.anatomy->pose_rig;
  Vec3 ends = Vec3::Zero();
  float count = 0;
  for (int child = bone + 1; child < pose_rig.size(); ++child) {
    if (pose_rig.carriers[child] == bone) ends += ToEigen(pose_rig.offsets[child]), ++count;
  }
  Vec3 middle = count > 0 ? Vec3(ends / (2 * count)) : ToEigen(pose_rig.offsets[bone]);
  if (!pose_rig.gaze.empty() && bone == pose_rig.gaze.front().joint) {
    middle = middle.normalized() * Max(middle.norm(), kFlinch.least_head_legs * rig.leg_length);
  }
  return ToEigen(pose_rig.rest_positions[bone]) + middle;
}

void Flinch::Recover(const ScaledBody& body, float dt_s) {
  push_m.Follow(Vec3::Zero(), {kFlinch.half_life_beats * body.beat_s, dt_s});
}

Flinch& Flinches::At(int bone) {
  const auto found = std::ranges::find(bones, bone, &Flinch::bone);
  return found != bones.end() ? *found : bones.emplace_back(Flinch{bone});
}

void Flinches::Strike(int bone, const Vec3& jolt_mps, const ScaledBody& body) {
  Flinch& flinch = At(bone);
  flinch.push_m.velocity = SoftlyAtMost(flinch.push_m.velocity + kFlinch.lightness * jolt_mps,
                                        kFlinch.fastest_legs_per_beat * body.leg_m / body.beat_s);
  ++strikes;
}

bool Flinches::Recover(const ScaledBody& body, float dt_s) {
  for (Flinch& flinch : bones) flinch.Recover(body, dt_s);
  std::erase_if(bones, [&](const Flinch& flinch) {
    return flinch.push_m.value.norm() + flinch.push_m.velocity.norm() * body.beat_s <
           kFlinch.resting_legs * body.leg_m;
  });
  return !bones.empty();
}

}  // namespace footfall
