// What a binding costs for each joint, beside a plain copy of the pose, and what making one costs.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/binding/pose_binding.h"
#include "core/math/random.h"
#include "tests/core/binding/reimport.h"

namespace footfall {
namespace {

// Limbs of eight joints that wander from one another.
Rig BranchingRig(int joint_count) {
  Rig rig = {.motion = std::vector<JointMotion>(joint_count)};
  for (int j = 0; j < joint_count; ++j) {
    const Vec3 bone(RandomShare(1, j), RandomShare(2, j), RandomShare(3, j));
    rig.rest_pose.push_back({bone - Vec3::Constant(0.5f)});
    const int parent = j > 0 && j % 8 == 0 ? j / 8 : j - 1;
    rig.skeleton.joints.push_back({absl::StrCat("bone", j), parent, rig.rest_pose[j], {bone}});
  }
  return rig;
}

Skeleton Same(const Skeleton& skeleton) { return skeleton; }

Skeleton Changed(const Skeleton& skeleton) {
  return Reimport(skeleton, 1).ReplaceNames().TurnBoneAxes().ChangeUnits().Turn().Reorder().Build();
}

void Copy(benchmark::State& state) {
  const Rig rig = BranchingRig(64);
  std::vector<Transform> bound(rig.rest_pose.size());
  while (state.KeepRunningBatch(rig.skeleton.size())) {
    std::ranges::copy(rig.rest_pose, bound.begin());
    benchmark::DoNotOptimize(bound.data());
  }
}

void Apply(benchmark::State& state, Skeleton (*import)(const Skeleton&)) {
  const Rig rig = BranchingRig(64);
  const PoseBinding binding = PoseBinding::Create(rig, import(rig.skeleton)).value();
  std::vector<Transform> bound(binding.joint_count());
  while (state.KeepRunningBatch(binding.joint_count())) binding.Apply(rig.rest_pose, bound);
}

void Create(benchmark::State& state) {
  const Rig rig = BranchingRig(static_cast<int>(state.range(0)));
  const Skeleton other = Changed(rig.skeleton);
  while (state.KeepRunning()) benchmark::DoNotOptimize(PoseBinding::Create(rig, other).value());
}

BENCHMARK(Copy);
BENCHMARK_CAPTURE(Apply, same_import, Same);
BENCHMARK_CAPTURE(Apply, changed_import, Changed);
BENCHMARK(Create)->RangeMultiplier(2)->Range(64, kMaxJoints)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
