// A caller that can afford only so many probes in a tick.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <thread>

#include "core/locomotion/substep.h"
#include "tests/core/behaviours/crowd.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

Script Affording(uint32_t probes) {
  return [=](const Cue& cue) { cue.tick.max_probes = probes; };
}

Recording PlayOnABudget(std::vector<Scenario> crowd, uint32_t probes, Seconds duration) {
  crowd[0] = crowd[0].EachTick(Affording(probes));
  return PlayTogether(crowd, duration);
}

// Its ids are the lowest, so it asks first. It falls through empty space, and never stops asking.
std::vector<Scenario> BehindAGlutton(const Scenario& other) {
  const Terrain ledge = Strips({{.corners = {{-20, 0}, {-10, 0}}}});
  return {Steered(Quadruped()).On(ledge).On(Stage{.origin_m = {100, 0, 0}}), other.As(2)};
}

size_t MostProbesInATick(const Recording& recording) {
  std::map<uint64_t, size_t> by_tick;
  for (const Trace& trace : recording.traces) {
    for (const Frame& frame : trace.frames) by_tick[frame.tick] += frame.probes.size();
  }
  return std::ranges::max(by_tick | std::views::values);
}

std::set<int> AskersIn(const Trace& trace) {
  std::set<int> askers;
  for (const Frame& frame : trace.frames) {
    for (const Probe& probe : frame.probes) askers.insert(Prober::AskerOf(probe.id));
  }
  return askers;
}

TEST(ProbeBudget, AmpleCapChangesNothing) {
  EXPECT_EQ(PlayOnABudget(Crowd(), 10'000, 1.5s).state_hash,
            PlayTogether(Crowd(), 1.5s).state_hash);
}

TEST(ProbeBudget, CapHoldsToTheSameBitsInAnyOrderOfWork) {
  const Recording recording = PlayOnABudget(Crowd(), 7, 3s);
  EXPECT_EQ(MostProbesInATick(recording), 7);
  const auto backwards = [](int count, absl::FunctionRef<void(int)> work) {
    std::vector<std::jthread> threads;
    for (int i = count - 1; i >= 0; --i) threads.emplace_back(work, i);
  };
  World world;
  TickOutputs outputs;
  for (const TickInputs& tick : recording.ticks) {
    ASSERT_TRUE(world.Step(tick, outputs, backwards).ok());
    ASSERT_EQ(BitsOf(outputs), recording.bits[world.tick() - 1]);
  }
}

TEST(ProbeBudget, LandingFeetGoBeforeThoseWhoStand) {
  std::vector<Scenario> crowd;
  const Terrain hills = Hills();
  for (CreatureId id = 1; id <= 30; ++id) crowd.push_back(Standing(Hexapod()).As(id));
  crowd.push_back(Walking(Quadruped(), 0.8).On(hills).As(31));
  // Those who stand would use up the cap by themselves.
  const Trace walker = PlayOnABudget(crowd, 2, 9s).traces.back().During(6s);
  EXPECT_THAT(FewestPlants(walker), IsOver(2));
  EXPECT_THAT(walker.Events(EventType::kPlant), Each(testing::Field(&Event::guessed, false)));
  EXPECT_THAT(WorstSink(walker), IsUnder(5_mm));
}

TEST(ProbeBudget, NoCreatureStarvesOrFalls) {
  std::vector<Scenario> crowd;
  const Terrain hills = Hills();
  for (CreatureId id = 1; id <= 20; ++id) {
    const Scenario walker = Walking(Quadruped(), 0.8).Facing(static_cast<double>(id)).On(hills);
    crowd.push_back((id < 20 ? walker : Standing(Quadruped())).As(id));
  }
  for (const Trace& trace : PlayOnABudget(crowd, 1, 8s).traces) {
    EXPECT_THAT(AskersIn(trace.During(4s)), testing::Not(testing::IsEmpty()));
    EXPECT_THAT(EventFaults(trace), testing::IsEmpty());
    // A foot that took a deferral for a miss would dangle.
    EXPECT_LE(trace.Events(EventType::kLift).size(), trace.Events(EventType::kPlant).size() + 2);
  }
}

TEST(ProbeBudget, EveryKindOfProbeHasItsTurn) {
  Creature person = Calm(Biped(kHumanLegs));
  person.spec.touch.enabled = true;
  const auto walk = Upload(person, Captured(person, 0.8));
  const Scenario busy =
      Steered(person).At(0s, Wanting({0, 0, 0.8f})).At(0s, PlayingBase({.clips = {{walk}}}));
  const Recording recording = PlayOnABudget(BehindAGlutton(busy), 1, 8s);
  EXPECT_EQ(MostProbesInATick(recording), 1);
  EXPECT_THAT(AskersIn(recording.traces[0].During(4s)), testing::Contains(Prober::kFloor));
  const std::set<int> askers = AskersIn(recording.traces[1].During(2s));
  EXPECT_THAT(askers, testing::IsSupersetOf({Prober::kBody, Prober::kHull}));
  for (const int first : {0, Prober::kFirstClipLeg, Prober::kFirstArm}) {
    EXPECT_TRUE(askers.contains(first) || askers.contains(first + 1)) << first;
  }
  EXPECT_THAT(recording.traces[1].Events(EventType::kFall), testing::IsEmpty());
}

TEST(ProbeBudget, WallIsStillFoundAndKept) {
  const Scenario walker =
      Steered(Quadruped()).On(Walls({{{-20, 0, 3}, {20, 0, 3}}})).At(0s, Wanting({0, 0, 0.6f}));
  const Recording recording = PlayOnABudget(BehindAGlutton(walker), 1, 12s);
  EXPECT_THAT(EndOf(recording.traces[1]).z(), testing::AllOf(testing::Gt(2), testing::Lt(3)));
}

}  // namespace
}  // namespace footfall::scenario
