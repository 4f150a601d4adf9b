// The same inputs give the same bits, however and wherever the world is run.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <string>
#include <thread>

#include "core/world/world.h"
#include "tests/core/behaviours/crowd.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

// Each thread works from the end, so that the order differs from a serial run's too.
void RunOnThreeThreads(int count, absl::FunctionRef<void(int)> work) {
  std::vector<std::jthread> threads;
  for (const int last : {count - 1, count - 2, count - 3}) {
    threads.emplace_back([last, work] {
      for (int i = last; i >= 0; i -= 3) work(i);
    });
  }
}

// Plays the recording's ticks up to `end`, from wherever the world is.
void ExpectReplays(World& world, const Recording& recording, size_t end,
                   ParallelFor parallel_for = RunSerially) {
  TickOutputs outputs;
  for (size_t i = world.tick(); i < end; ++i) {
    ASSERT_EQ(world.Step(recording.ticks[i], outputs, parallel_for), absl::OkStatus());
    ASSERT_EQ(BitsOf(outputs), recording.bits[i]) << "at tick " << i + 1;
  }
}

void ExpectFinishesAlike(World& world, const Recording& recording,
                         ParallelFor parallel_for = RunSerially) {
  ExpectReplays(world, recording, recording.ticks.size(), parallel_for);
  EXPECT_EQ(world.StateHash(), recording.state_hash);
}

TEST(Determinism, SameBitsAtEveryWidthAndThreadCount) {
  const Recording recording = PlayTogether(Crowd(), 4s);
  for (const InstructionSet& instruction_set : SupportedInstructionSets()) {
    SCOPED_TRACE(instruction_set.name);
    World serial(instruction_set);
    ExpectFinishesAlike(serial, recording);
    World threaded(instruction_set);
    ExpectFinishesAlike(threaded, recording, RunOnThreeThreads);
  }
}

TEST(Determinism, BitsDoNotDependOnLaneOrNeighbours) {
  constexpr int kWatched = 17;
  std::vector<Scenario> crowd = Crowd();
  crowd[4].scripts.clear();  // Its stimuli would be seen by all.
  // Far away, since creatures may look at each other.
  crowd[kWatched] = crowd[kWatched].On(Stage{.origin_m = {1000, 0, 0}});
  for (int i = 0; i < 6; ++i) crowd[i] = crowd[i].Between(0s, 1s + i * 0.3s);
  crowd[8] = crowd[8].Between(2s, kForever);

  const Trace alone = Play(crowd[kWatched], 4s);
  const Trace among_others = PlayTogether(crowd, 4s).traces[kWatched];
  const auto [differs, unused] =
      std::ranges::mismatch(alone.frames, among_others.frames, {}, &Frame::bits, &Frame::bits);
  EXPECT_TRUE(differs == alone.frames.end()) << "from tick " << differs->tick;
}

TEST(Determinism, RestoredWorldContinuesToTheSameBits) {
  const Recording recording = PlayTogether(Crowd(), 3s);
  const Trace& walker = recording.traces[1];
  int mid_swing_with_probes = 0;
  World world;
  for (size_t tick = 0; tick < walker.frames.size(); ++tick) {
    const Frame& frame = walker.frames[tick];
    const bool busy =
        std::popcount(frame.planted_legs) < walker.leg_count() && !frame.probes.empty();
    if (tick % 40 != 0 && !(busy && ++mid_swing_with_probes <= 4)) continue;
    SCOPED_TRACE(testing::Message() << "saved at tick " << frame.tick);
    ExpectReplays(world, recording, frame.tick);
    World restored(SupportedInstructionSets().back());
    ASSERT_EQ(restored.Restore(world.Save(), world.rigs(), world.clips()).value(),
              kSimulationVersion);
    EXPECT_EQ(restored.StateHash(), world.StateHash());
    EXPECT_TRUE(restored.Save() == world.Save());
    ExpectFinishesAlike(restored, recording);
  }
  EXPECT_GT(mid_swing_with_probes, 0);
}

TEST(Determinism, DamagedSnapshotIsRefusedAndChangesNothing) {
  const Recording recording = PlayTogether({Walking(Dog(), 1), Walking(Biped(), 1).As(2)}, 3s);
  World world;
  ExpectReplays(world, recording, 60);
  const std::string snapshot = world.Save();
  ExpectReplays(world, recording, 120);

  const auto rigs = world.rigs();
  for (size_t i = 0; i < snapshot.size(); i += i < 64 || i + 64 > snapshot.size() ? 1 : 13) {
    std::string flipped = snapshot;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << i % 8));
    ASSERT_FALSE(world.Restore(snapshot.substr(0, i), rigs).ok()) << "cut to " << i << " bytes";
    ASSERT_FALSE(world.Restore(flipped, rigs).ok()) << "a bit flipped in byte " << i;
  }
  EXPECT_FALSE(world.Restore(snapshot + "x", rigs).ok());
  EXPECT_THAT(std::string(world.Restore(snapshot, std::span(rigs).first(1)).status().message()),
              testing::HasSubstr("rig"));
  EXPECT_EQ(world.tick(), 120);
  ExpectFinishesAlike(world, recording);
}

}  // namespace
}  // namespace footfall::scenario
