#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "tests/core/behaviours/crowd.h"
#include "tests/core/behaviours/handover_scenes.h"
#include "tests/core/behaviours/puppets.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/creature_group.h"
#include "tests/scenario/quirks.h"

namespace footfall::scenario {
namespace {

using enum DetailLevel;

constexpr std::array kDetailLevels = {kFull, kLegs, kSteps};

Scenario Staring(const Scenario& scenario) {
  return scenario.At(0s, [](const Cue& cue) { cue.input.look_at = {Point(40, 5, 20)}; });
}

Scenario AtRandomDetail(Scenario scenario, uint64_t seed, Seconds from, Seconds to) {
  Rng rng(seed);
  for (Seconds time = from; time < to; time += Seconds(rng.Between(0, 0.9))) {
    scenario = scenario.At(time, AtDetail(kDetailLevels[static_cast<size_t>(rng.Between(0, 3))]));
  }
  return scenario;
}

void ExpectSameSteps(const Trace& trace, const Trace& full) {
  const std::vector<Event> steps = trace.steps();
  const std::vector<Event> expected = full.steps();
  ASSERT_GT(expected.size(), 10);
  ASSERT_EQ(steps.size(), expected.size());
  for (size_t i = 0; i < steps.size(); ++i) {
    ASSERT_EQ(std::tie(steps[i].leg, steps[i].type), std::tie(expected[i].leg, expected[i].type));
    ASSERT_NEAR(steps[i].time_s, expected[i].time_s, 1e-4) << i;
    ASSERT_LT((steps[i].position_m - expected[i].position_m).norm(), 0.1_mm) << i;
  }
}

TEST(Detail, EveryLevelReportsTheSameSteps) {
  const std::shared_ptr<const Clip> clip = Upload(Biped(), Captured(Biped(), 0.8));
  for (const Scenario& going :
       {Turning(Biped(), 0.9, 20_deg_per_s).On(Hills()),
        Turning(Dog(), 1.5, 20_deg_per_s).On(Hills()),
        Walking(Quadruped(), 0.6).On(Stairs(0.08, 0.3, 5)), Walking(Spider(), 0.5).On(Hills()),
        Walking(Biped(), 0.8).At(0s, PlayingBase({.clips = {{clip}}}))}) {
    const Trace full = Play(Staring(going), 6s);
    for (const DetailLevel level : {kLegs, kSteps}) {
      SCOPED_TRACE(testing::Message() << full.name << " at level " << static_cast<int>(level));
      ExpectSameSteps(Play(Staring(going).At(0s, AtDetail(level)), 6s), full);
    }
  }
}

TEST(Detail, LegsKeepTheirFeetAndLoseTheirGaze) {
  const Scenario walk = Walking(WithEars(Quadruped()), 0.8).On(Hills()).At(0s, AtDetail(kLegs));
  const Trace trace = Play(Staring(walk), 4s);
  ExpectSureFooted(trace.During(kWait), 5_mm);
  EXPECT_THAT(trace.Events(EventType::kGaze), testing::IsEmpty());
  EXPECT_THAT(WorstDifference(trace, Play(walk, 4s)), IsUnder(1e-9));
}

TEST(Detail, StepsOnlyStandsAtEaseOnItsRoot) {
  const Trace trace = Play(Walking(Quadruped(), 0.8).At(1s, AtDetail(kSteps)), 3s).During(1.6s);
  for (const Frame& frame : trace.frames) {
    for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
      ASSERT_LT((frame.FromRoot(frame.At(joint)) - trace.rest.At(joint)).norm(), 0.01_mm);
    }
  }
  EXPECT_THAT(FewestPlants(trace), IsOver(0));
}

TEST(Detail, EachChangeIsEased) {
  for (const Creature& creature : {Biped(), WithEars(Quadruped()), WithStretchyLegs(Biped())}) {
    const Scenario walk = Staring(Standing(creature).On(Slope(15_deg)));
    for (const DetailLevel from : kDetailLevels) {
      const Scenario before = walk.At(0s, AtDetail(from));
      for (const DetailLevel to : kDetailLevels) {
        if (to == from) continue;
        SCOPED_TRACE(testing::Message() << creature.name << " from " << static_cast<int>(from)
                                        << " to " << static_cast<int>(to));
        const Trace trace = Play(before.At(2s, AtDetail(to)), 4s).During(1.5s);
        ExpectNoPop(trace, Play(before, 4s).During(1.5s), 0.01);
        const Trace always = Play(walk.At(0s, AtDetail(to)), 4s);
        EXPECT_THAT(WorstDifference(trace.During(3.5s), always.During(3.5s)), IsUnder(1_mm));
      }
    }
  }
}

TEST(Detail, ChangesAtAnyMomentAndInAnyOrder) {
  for (const Creature& creature : {Biped(), WithEars(Dog()), Spider()}) {
    const Scenario walk = Staring(Turning(creature, 0.8, 10_deg_per_s).On(Hills()));
    const Trace plain = Play(walk, 10s).During(kWait);
    for (const uint64_t seed : {1, 2, 3}) {
      const Trace trace = Play(AtRandomDetail(walk, seed, 1s, 10s), 10s).During(kWait);
      ExpectNoPop(trace, plain, 0.05);
      EXPECT_THAT(EventFaults(trace), testing::IsEmpty());
    }
  }
}

TEST(Detail, HandedJointsFollowAtEveryLevel) {
  const Creature creature = Quadruped();
  const Scenario lying = Lent(
      Walking(creature, 0.5), {}, [&](Seconds) { return LyingDown(creature); }, 1s, 3s);
  const Trace full = Play(lying, 3s).During(1.3s);
  for (const DetailLevel level : {kLegs, kSteps}) {
    EXPECT_THAT(WorstDifference(Play(lying.At(0s, AtDetail(level)), 3s).During(1.3s), full),
                IsUnder(0.01_mm));
  }
}

TEST(Detail, BitsDoNotDependOnNeighbours) {
  std::vector<Scenario> scenarios = HandledPuppets();
  for (size_t i = 0; i < scenarios.size(); ++i) {
    if (i % 5 != 0) scenarios[i] = AtRandomDetail(scenarios[i], i, 0s, 3s);
  }
  const Recording together = PlayTogether(scenarios, 3s);
  for (size_t i = 0; i < scenarios.size(); ++i) {
    EXPECT_TRUE(std::ranges::equal(Play(scenarios[i], 3s).frames, together.traces[i].frames, {},
                                   &Frame::bits, &Frame::bits))
        << i;
  }
  ExpectSameBitsAtEveryWidth(together);
}

TEST(Detail, SpringsGoWithACreatureThatChangesBlocks) {
  std::vector<Scenario> scenarios = Crowd();
  for (size_t i = 0; i < scenarios.size(); ++i)
    scenarios[i] = AtRandomDetail(scenarios[i], i, 0s, 3s);
  ExpectSameBitsAtEveryWidth(PlayTogether(scenarios, 3s));
}

// Counts the times that a lane group reaches the feet.
struct FeetCounter : StageWatch {
  void Enter(TickStage stage) const override { count += stage == TickStage::kFeet ? 1 : 0; }
  mutable int count = 0;
};

TEST(Detail, ScatteredLevelsAreGatheredSoThatBlocksSkipTheirWork) {
  const std::shared_ptr<const Rig> rig = Quadruped().Build();
  const auto feet_solved = [&](int full_one_in) {
    TickInputs tick;
    for (CreatureId id = 1; id <= CreatureId{4} * kBlockSize; ++id) {
      tick.spawns.push_back({.id = id, .rig = rig});
      tick.creatures.push_back({.id = id, .detail = id % full_one_in == 0 ? kFull : kSteps});
    }
    World world;
    TickOutputs outputs;
    const FeetCounter counter;
    const auto in_turn = [](int count, auto work) {
      for (int i = 0; i < count; ++i) work(i);
    };
    StepOrThrow(world, tick, outputs);
    EXPECT_EQ(world.Step({}, outputs, in_turn, counter), absl::OkStatus());
    return counter.count;
  };
  EXPECT_EQ(feet_solved(1), 4 * feet_solved(4));
}

}  // namespace
}  // namespace footfall::scenario
