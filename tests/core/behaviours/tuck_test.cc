// Feet that are left behind, or have no ground.
#include <algorithm>

#include "tests/core/behaviours/reactive_scenes.h"
#include "tests/scenario/gait_measures.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

// Drawn up under the body, where no step of these tests takes it.
bool IsTucked(const Trace& trace, int index, const Frame& frame) {
  const Leg& leg = trace.legs[index];
  const Point out_m = frame.FromRoot(leg.SoleMiddle(frame)) - leg.home_m;
  return !frame.planted(index) && out_m.y() > 0.25 * trace.rig->leg_length &&
         std::hypot(out_m.x(), out_m.z()) < 0.15 * trace.rig->leg_length;
}

int TicksTucked(const Trace& trace, int leg) {
  return static_cast<int>(std::ranges::count_if(
      trace.frames, [&](const Frame& frame) { return IsTucked(trace, leg, frame); }));
}

TEST(Tuck, FarFootTucksAtTopSpeed) {
  constexpr double kLeashM = 0.25;
  const auto run = [](LooseFeet loose_feet, double speed_mps) {
    const Creature slow_footed =
        Reactive(Biped(), {.loose_feet = loose_feet, .duration = 2.5f, .leash_legs = 0.5f});
    return Play(Walking(slow_footed, speed_mps, 3s).AnsweredBy(Late(2)), 7s);
  };
  const double top_mps = SpeedAt(3, Biped());
  const Trace tucking = run(LooseFeet::kTuck, top_mps);
  const Trace dragging = run(LooseFeet::kDangle, top_mps);
  for (const int leg : {0, 1}) {
    EXPECT_GT(TicksTucked(tucking, leg), 5);
    EXPECT_EQ(TicksTucked(dragging, leg), 0);
    EXPECT_EQ(TicksTucked(run(LooseFeet::kTuck, 0.3), leg), 0);
  }
  // The leash is about the home that a foot has in its stride, which is a little inside.
  EXPECT_THAT(FarthestFromHome(tucking), IsUnder(kLeashM + 10_mm));
  EXPECT_THAT(FarthestFromHome(dragging), IsUnder(kLeashM + 10_mm));
  // At this speed a foot rolls from heel to toe within a tick, which reads as a short slide.
  EXPECT_THAT(WorstSlide(tucking), IsUnder(10_mm));
  EXPECT_THAT(WorstSlide(dragging), IsOver(50_mm));
  EXPECT_THAT(EventFaults(tucking), IsEmpty());
  EXPECT_THAT(FewestPlants(tucking.During(1.5s, 3.5s)), IsOver(3)) << "it finds ground at speed";
  EXPECT_EQ(tucking.frames.back().planted_legs, 0b11);
}

TEST(Tuck, TuckedFeetStepAtOnce) {
  const Terrain gap = Strips({{.corners = {{-5, 0}, {1, 0}}}, {.corners = {{2.5, 0}, {9, 0}}}});
  for (const SteppingMode mode : {SteppingMode::kReactive, SteppingMode::kPhased}) {
    Creature creature =
        Stepping(Biped(), {.mode = mode, .loose_feet = LooseFeet::kTuck, .max_moving_feet = 1});
    creature.spec.gait.root_smoothing = 0;
    // It is carried out over the gap, and set down beyond it.
    const Scenario scene = Walking(creature, 0.8, 2.2s).On(gap).AnsweredBy(Late(2));
    const Trace trace = Play(scene.EachTick([](const Cue& cue) {
      if (cue.time > 4s) Shifted(5s, {0, 0, 1.2})(cue);
    }),
                             7s);
    const Trace waiting = trace.During(4s, 4.9s);
    EXPECT_EQ(TicksTucked(waiting, 0), waiting.frames.size());
    EXPECT_EQ(TicksTucked(waiting, 1), waiting.frames.size());

    const Trace after = trace.During(4.9s);
    const auto asked = std::ranges::find_if(after.frames, [](const Frame& frame) {
      return std::ranges::any_of(frame.answers, [](const Sample& answer) {
        return answer.contact == Contact::kHit && answer.point_m.z() > 2.5;
      });
    });
    ASSERT_LT(asked + 4, after.frames.end());
    const Frame* found = &*asked + 3;  // The tick that carries the answers.
    for (const Leg& leg : trace.legs) {
      const auto height = [&](const Frame& frame) { return leg.SoleMiddle(frame).y(); };
      EXPECT_NEAR(height(found[-1]), height(waiting.frames.back()), 1_mm);
      EXPECT_LT(height(found[1]), height(found[-1]) - 1_mm);
    }
    const std::vector<Event> plants = after.Events(EventType::kPlant);
    ASSERT_GE(plants.size(), 2);
    EXPECT_NEAR(plants[0].time_s, plants[1].time_s, 1e-4);
    EXPECT_NE(plants[0].leg, plants[1].leg);
  }
}

TEST(Tuck, JumperTucksAndLandsOnAllItsFeet) {
  const Script jump = [](const Cue& cue) {
    const double since_s = (cue.time - 1s).count();
    const double height_m = std::max(since_s * (4 - 4.905 * since_s), 0.0);
    cue.input.root->position_m.y() += height_m;
    cue.input.airborne = height_m > 0;
  };
  for (const SteppingMode mode : {SteppingMode::kReactive, SteppingMode::kPhased}) {
    for (const LooseFeet loose_feet : {LooseFeet::kTuck, LooseFeet::kDangle}) {
      const Creature creature =
          Stepping(Quadruped(), {.mode = mode, .loose_feet = loose_feet, .max_moving_feet = 1});
      const Trace trace = Play(Standing(creature).EachTick(jump), 3s);
      EXPECT_EQ(TicksTucked(trace, 0) > 30, loose_feet == LooseFeet::kTuck);
      const std::vector<Event> plants = trace.Events(EventType::kPlant);
      ASSERT_THAT(plants, SizeIs(4));
      EXPECT_NEAR(plants.front().time_s, plants.back().time_s, 1e-4);
      EXPECT_THAT(WorstSink(trace), IsUnder(2_mm));
    }
  }
}

TEST(Tuck, PhasedFootThatIsLeftBehindTucks) {
  for (const LooseFeet loose_feet : {LooseFeet::kTuck, LooseFeet::kDangle}) {
    Creature creature = Stepping(Biped(), {.loose_feet = loose_feet});
    creature.spec.gait.root_smoothing = 0;
    const Trace yanked = Play(Standing(creature).EachTick(Shifted(1s, {0, 0, 0.7})), 4s);
    EXPECT_EQ(TicksTucked(yanked, 0) > 0, loose_feet == LooseFeet::kTuck);
    EXPECT_EQ(yanked.frames.back().planted_legs, 0b11);
    EXPECT_EQ(TicksTucked(Play(Walking(creature, 1), 4s), 0), 0);
  }
}

}  // namespace
}  // namespace footfall::scenario
