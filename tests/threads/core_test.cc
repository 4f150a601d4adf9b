#include <gtest/gtest.h>

#include <future>

#include "client/cli/scene/crowd.h"
#include "core/codec/encoder.h"
#include "core/local/grounded_world.h"
#include "server/telemetry/stage_clock.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/creatures.h"
#include "tests/threads/threads.h"

namespace footfall {
namespace {

// Three blocks of dogs that share a rig, a clip and the ground, and look at each other.
class Pack {
 public:
  explicit Pack(BodyMode mode) : crowd_(SharedRig(), 2 * kBlockSize + 3, mode) {}

  void Step(ParallelFor parallel_for, const StageWatch& watch = {}) {
    crowd_.NextTick(inputs_, 0.04);
    if (world.tick() == 3) {
      for (CreatureInput& input : inputs_.creatures) {
        if (input.id % 3 == 0) input.actions = {{.clip = SharedClip()}};
        if (input.id % 3 == 1)
          input.controls = {{.name = "head_fk", .rotation = Quat(1, 0.2f, 0, 0)}};
      }
    }
    ASSERT_EQ(world.Step(inputs_, outputs, parallel_for, watch), absl::OkStatus());
    ASSERT_TRUE(outputs.failures.empty()) << outputs.failures[0].status;
    crowd_.Observe(outputs.poses);
    CastOnGround(*ground_, outputs.probes, inputs_.samples, parallel_for);
    inputs_.creatures.clear();
  }

  World world;
  TickOutputs outputs;

 private:
  static std::shared_ptr<const Rig> SharedRig() {
    static const auto rig = scenario::Dog().Build();
    return rig;
  }

  static std::shared_ptr<const Clip> SharedClip() {
    static const auto clip = scenario::Upload(
        scenario::Dog(),
        {.name = "nod",
         .tracks = {scenario::Swinging("neck1", Vec3::UnitX(), scenario::Seconds(1),
                                       [](scenario::Seconds time) { return time.count(); })}});
    return clip;
  }

  Crowd crowd_;
  std::unique_ptr<Ground> ground_ = BuildGround(crowd_.Terrain()).value();
  TickInputs inputs_;
};

uint64_t HashAfterAWalk(BodyMode mode, ParallelFor parallel_for, const StageWatch& watch = {}) {
  Pack pack(mode);
  for (int tick = 0; tick < 20; ++tick) pack.Step(parallel_for, watch);
  return pack.world.StateHash();
}

TEST(Threads, BlocksOnThreadsGiveTheBitsOfOne) {
  for (const BodyMode mode : {BodyMode::kPlaced, BodyMode::kSteered}) {
    EXPECT_EQ(HashAfterAWalk(mode, OnThreads, StageClock()), HashAfterAWalk(mode, RunSerially));
  }
}

TEST(Threads, WorldsThatShareARigTickSideBySide) {
  std::array<uint64_t, 2> hashes = {};
  OnThreads(2, [&](int i) { hashes[i] = HashAfterAWalk(BodyMode::kSteered, RunSerially); });
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Threads, SnapshotIsWrittenWhileItsWorldGoesOn) {
  Pack pack(BodyMode::kSteered);
  for (int tick = 0; tick < 5; ++tick) pack.Step(RunSerially);
  const std::string expected = pack.world.Save();
  std::future<std::string> written =
      std::async(std::launch::async, pack.world.BeginSave(OnThreads));
  pack.Step(RunSerially);
  EXPECT_TRUE(written.get() == expected);
}

TEST(Threads, PosesAreEncodedSideBySide) {
  Pack pack(BodyMode::kPlaced);
  pack.Step(RunSerially);
  std::array<PoseEncoder, kThreads> encoders;
  OnThreads(kThreads, [&](int i) { encoders[i].Encode(pack.outputs.poses); });
  for (int i = 0; i < kThreads; ++i) {
    PoseEncoder alone;
    alone.Encode(pack.outputs.poses);
    EXPECT_EQ(encoders[i].delta(i), alone.delta(i));
  }
}

}  // namespace
}  // namespace footfall
