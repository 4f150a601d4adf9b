// Ground that is hard to walk on, and games that describe it badly.
#include <algorithm>
#include <array>
#include <cmath>

#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;

constexpr Legs kStairLegs = {.upper_m = 0.425, .lower_m = 0.425};
constexpr uint32_t kBlockSurface = 5;

Scenario OverAFlightOfStairs() {
  return Walking(Biped(kStairLegs), 0.6, 13s).On(Stairs(0.18, 0.28, 6));
}

Measurement FastestClimbPerTick(const Trace& trace, std::string_view joint) {
  const int index = trace.Joint(joint);
  Measurement fastest;
  for (size_t i = 1; i < trace.frames.size(); ++i) {
    const double rise_m = trace.frames[i].At(index).y() - trace.frames[i - 1].At(index).y();
    fastest.KeepMost(std::abs(rise_m), trace, joint, trace.frames[i]);
  }
  return fastest;
}

// The least height at which a point of the left sole passes `z_m`, also between ticks.
Measurement LowestCrossing(const Trace& trace, double z_m) {
  Measurement lowest;
  for (size_t i = 1; i < trace.frames.size(); ++i) {
    for (const Marker& marker : trace.legs[0].sole) {
      const Point from = trace.frames[i - 1].At(marker);
      const Point to = trace.frames[i].At(marker);
      if (from.z() >= z_m || to.z() < z_m) continue;
      const double height_m = std::lerp(from.y(), to.y(), (z_m - from.z()) / (to.z() - from.z()));
      lowest.KeepLeast(height_m, trace, trace.legs[0].name, trace.frames[i]);
    }
  }
  return lowest;
}

bool AnyProbeHit(const Trace& trace, uint32_t surface) {
  return std::ranges::any_of(trace.frames, [&](const Frame& frame) {
    return std::ranges::count(frame.answers, surface, &Sample::surface) > 0;
  });
}

TEST(Ground, UnansweredProbeIsNotAMiss) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped({0.4, 0.4, 0.92})}) {
    const Scenario walk = Walking(creature, SpeedAt(0.16, creature));
    const Trace level = Play(walk.AnsweredBy(kLossy), 10s);
    ExpectSureFooted(level);
    EXPECT_THAT(WorstDifference(level, Play(walk, 10s)), IsUnder(1_mm));

    const Trace prompt = Play(walk.On(Hills()), 15s);
    const Trace lossy = Play(walk.On(Hills()).AnsweredBy(kLossy), 15s);
    EXPECT_THAT(lossy.Events(EventType::kFall), IsEmpty());
    EXPECT_THAT(EventFaults(lossy), IsEmpty());
    EXPECT_THAT(FewestPlants(lossy), IsOver(FewestPlants(prompt).value - 2));
    EXPECT_THAT(WorstPop(lossy), IsUnder(0.1 * lossy.rig->leg_length));
  }
}

TEST(Ground, PushedSamplesAloneGroundTheFeet) {
  for (const Creature& creature : {Biped(), Quadruped()}) {
    const Scenario climb = Walking(creature, 0.7).On(Slope(20_deg));
    ExpectSureFooted(Play(climb.AnsweredBy(kPushing), 6s).During(1s));
    EXPECT_THAT(WorstSink(Play(climb.AnsweredBy(kSilent), 6s).During(1s)), IsOver(10_mm));
  }
}

TEST(Ground, StairsDoNotShakeTheBody) {
  for (const int delay_ticks : {0, 3}) {
    SCOPED_TRACE(testing::Message() << "answers " << delay_ticks << " ticks late");
    const Trace trace = Play(OverAFlightOfStairs().AnsweredBy(Late(delay_ticks)), 16s);
    EXPECT_GT(HeightRangeM(trace, trace.Joint("pelvis")), 1);
    EXPECT_THAT(FastestClimbPerTick(trace, "pelvis"), IsUnder(15_mm));
    ExpectSureFooted(trace);
  }
}

TEST(Ground, RoughSamplesStillWalk) {
  const Trace trace = Play(OverAFlightOfStairs().AnsweredBy(kRough), 22s);
  EXPECT_THAT(FewestPlants(trace), IsOver(6));
  EXPECT_THAT(WorstSink(trace), IsUnder(10_mm));
  EXPECT_THAT(WorstHover(trace), IsUnder(10_mm));
  EXPECT_THAT(Drift(trace.During(17s), {trace.Joint("pelvis")}), IsUnder(1_mm));
}

TEST(Ground, SwingClearsWhatLiesBetween) {
  const Scenario usual = Walking(Biped(), 0.9).RootOn(Flat());
  const auto lift = static_cast<float>(0.05 / StepHeightM(Play(usual, 6s).During(2s)));
  const Scenario walk = usual.Styled({.lift = lift});
  const Trace open = Play(walk, 6s).During(2s);
  ASSERT_NEAR(StepHeightM(open), 0.05, 0.01);
  const std::vector<Event> prints = open.Events(EventType::kPlant, 0);

  for (const double share : {0.2, 0.5, 0.8}) {
    SCOPED_TRACE(testing::Message() << "a block at " << share << " of the step");
    const double near_m =
        std::lerp(prints[0].position_m.z(), prints[1].position_m.z(), share) - 5_mm;
    const double far_m = near_m + 10_mm;
    const Strip block = {.corners = {{near_m, 0}, {near_m, 0.15}, {far_m, 0.15}, {far_m, 0}},
                         .right_x_m = 0.02,  // In the left foot's way alone.
                         .surface = kBlockSurface};
    const Trace trace = Play(walk.On(Strips({Strip(), block})), 6s);
    EXPECT_TRUE(AnyProbeHit(trace, kBlockSurface));
    EXPECT_THAT(LowestCrossing(trace, near_m), IsOver(0.15));
    EXPECT_THAT(LowestCrossing(trace, far_m), IsOver(0.15));
    EXPECT_THAT(LowestCrossing(open, near_m), IsUnder(0.15));
  }
}

TEST(Ground, EachFootFindsItsOwnGround) {
  constexpr std::array kHeightsM = {0.15, -0.08, 0.0};
  constexpr int kOverTheVoid = 3;
  const Creature creature = Quadruped();
  std::vector<Strip> pillars;
  for (size_t leg = 0; leg < kHeightsM.size(); ++leg) {
    const Point foot_m = creature.PlaceOf(creature.spec.legs[leg].joints.back());
    pillars.push_back({{{foot_m.z() - 0.1, kHeightsM[leg]}, {foot_m.z() + 0.12, kHeightsM[leg]}},
                       foot_m.x() - 0.06,
                       foot_m.x() + 0.06});
  }
  const Trace trace = Play(Standing(creature).On(Strips(pillars)), 4s);
  const Trace settled = trace.During(2s);
  EXPECT_EQ(settled.frames.back().planted_legs, 0b0111);
  EXPECT_THAT(WorstHover(settled), IsUnder(2_mm));
  EXPECT_THAT(WorstSink(settled), IsUnder(2_mm));
  EXPECT_THAT(settled.steps(), IsEmpty());
  EXPECT_THAT(trace.Events(EventType::kPlant, kOverTheVoid), IsEmpty());
}

TEST(Ground, LedgeLeavesNoStaleGround) {
  const Strip level = {.corners = {{-5, 0}, {2, 0}}};
  const Strip dropping = {.corners = {{-5, 0}, {1, 0}, {1, -0.4}, {2, -0.4}}};
  const Scenario walk = Walking(Biped(), 0.9, 3.2s).RootOn(Flat());
  const Seconds from = StopsAfter(3.2s) + 0.5s;
  const Trace direct = Play(walk.On(Strips({level})), 6s).During(from);
  const Trace by_the_drop = Play(walk.On(Strips({dropping})), 6s).During(from);
  EXPECT_EQ(direct.frames.front().planted_legs, 0);
  EXPECT_EQ(by_the_drop.frames.front().planted_legs, 0);
  EXPECT_THAT(WorstDifference(by_the_drop, direct), IsUnder(0.01 * direct.rig->leg_length));
}

TEST(Ground, LowBodyLiftsItsBellyOverAKerb) {
  constexpr double kKerbM = 0.15;
  const Strip kerb = {
      .corners = {{-5, 0}, {1.5, 0}, {1.5, kKerbM}, {1.55, kKerbM}, {1.55, 0}, {9, 0}}};
  const Trace trace =
      Play(Walking(Hexapod(), 0.4).On(Strips({kerb})).RootOn(Flat()).AnsweredBy(Late(3)), 10s);
  const auto height_over_kerb = [&](const Frame& frame) {
    const Point pelvis_m = frame.At(trace.Joint("pelvis"));
    return std::abs(pelvis_m.z() - 1.5) < 0.2 ? pelvis_m.y() - kKerbM : 1;
  };
  EXPECT_THAT(Least(trace, "pelvis", height_over_kerb), IsOver(0.45 * trace.hip_height_m()));
  EXPECT_NEAR(HipHeightM(trace, trace.frames.back()), trace.hip_height_m(), 10_mm);
}

TEST(Ground, LowCeilingIsDuckedUnder) {
  const Scenario walk = Walking(Biped(), 0.7).AnsweredBy(Late(3));
  const Trace open = Play(walk, 11s);
  const int crown = open.Joint("crown");
  const double ceiling_m = 0.85 * open.rest.At(crown).y();
  const Strip slab = {.corners = {{2, 3}, {2, ceiling_m}, {4, ceiling_m}, {4, 3}}};
  const Trace trace = Play(walk.On(Strips({Strip()}, {slab})), 11s);

  const auto height_under_slab = [&](const Frame& frame) {
    const Point top_m = frame.At(crown);
    return top_m.z() >= 2 && top_m.z() <= 4 ? top_m.y() : 0;
  };
  EXPECT_THAT(Most(open, "crown", height_under_slab), IsOver(ceiling_m));
  EXPECT_THAT(Most(trace, "crown", height_under_slab), IsUnder(ceiling_m));
  const auto height = [&](const Frame& frame) { return frame.At(crown).y(); };
  EXPECT_NEAR(Mean(trace.During(9s), height), Mean(open.During(9s), height), 10_mm);
  ExpectSureFooted(trace);
}

}  // namespace
}  // namespace footfall::scenario
