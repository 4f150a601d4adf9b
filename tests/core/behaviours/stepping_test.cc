// Where and when feet land, and what the events say of it.
#include <algorithm>
#include <cmath>

#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;

// How near to a place, on the level, the nearest probe made by `time` came down.
double NearestProbeM(const Trace& trace, Seconds time, const Point& place_m) {
  double nearest_m = kTerrainEdgeM;
  for (const Frame& frame : trace.frames) {
    if (frame.time - frame.dt > time) break;
    for (const Probe& probe : frame.probes) {
      if (probe.direction.y() > -0.99f) continue;
      const Point offset_m = probe.origin_m - place_m;
      nearest_m = std::min(nearest_m, std::hypot(offset_m.x(), offset_m.z()));
    }
  }
  return nearest_m;
}

double ProbesPerTick(const Trace& trace) {
  return Mean(trace, [](const Frame& frame) { return static_cast<double>(frame.probes.size()); });
}

void ExpectPlantDescribesTheFoot(const Trace& trace, const Event& plant) {
  const Frame& frame = trace.FrameAt(Seconds(plant.time_s));
  const Sample floor = trace.terrain.FloorAt(plant.position_m).value();
  const Point to_sole_m = trace.legs[plant.leg].SoleMiddle(frame) - plant.position_m;
  EXPECT_LT(to_sole_m.norm(), 0.05 * trace.rig->leg_length);
  EXPECT_NEAR(trace.terrain.Clearance(plant.position_m), 0, 1_mm);
  EXPECT_LT(AngleBetween(plant.normal.cast<double>(), floor.normal.cast<double>()), 1_deg);
  EXPECT_EQ(plant.surface, floor.surface);
  EXPECT_GT(plant.impact_speed_mps, 0);
  EXPECT_FALSE(plant.guessed);
}

TEST(Stepping, PlantedFootStaysPut) {
  for (const Creature& creature : {Biped(), Quadruped(), Spider()}) {
    for (const double speed_mps : {0.3, 1.4, 4.0}) {
      SCOPED_TRACE(testing::Message() << speed_mps << " m/s");
      ExpectSureFooted(Play(Walking(creature, speed_mps), 6s));
    }
  }
}

TEST(Stepping, FeetHoldAtEveryTickRate) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    const Scenario walk = Walking(creature, SpeedAt(0.16, creature)).AnsweredBy(Late(1));
    const double stride_m = StrideM(Play(walk, 7s).During(2s));
    for (const double rate_hz : {20, 30, 60, 144}) {
      SCOPED_TRACE(testing::Message() << creature.name << " at " << rate_hz << " Hz");
      const Trace level = Play(walk, 7s, {rate_hz});
      ExpectSureFooted(level);
      EXPECT_NEAR(StrideM(level.During(2s)) / stride_m, 1, 0.02);
      ExpectSureFooted(Play(walk.On(Hills()), 7s, {rate_hz}).During(kWait), 10_mm);
    }
  }
}

TEST(Stepping, StepLeadsByOneStepOfTravel) {
  for (const double turn_rad_per_s : {0_deg_per_s, 60_deg_per_s}) {
    const Trace trace = Play(Turning(Quadruped(), 0.9, turn_rad_per_s).AnsweredBy(Late(3)), 6s);
    const Trace steady = trace.During(2s);
    ASSERT_THAT(FewestPlants(steady), IsOver(3));
    Measurement from_home;
    Measurement from_probe;
    for (int index = 0; index < steady.leg_count(); ++index) {
      const Leg& leg = steady.legs[index];
      const std::vector<Stance> stances = steady.WholeStances(index);
      for (size_t i = 1; i < stances.size(); ++i) {
        const Frame& middle = stances[i][stances[i].size() / 2];
        const Point print_m = leg.SoleMiddle(middle);
        const Seconds lifted_by = stances[i - 1].back().time + middle.dt;
        from_home.KeepMost((middle.FromRoot(print_m) - leg.home_m).norm(), trace, leg.name, middle);
        from_probe.KeepMost(NearestProbeM(trace, lifted_by, print_m), trace, leg.name, middle);
      }
    }
    // A stride is 0.7 m, and leading along the tangent would be 0.12 m off the arc.
    EXPECT_THAT(from_home, IsUnder(60_mm)) << turn_rad_per_s << " rad/s";
    EXPECT_THAT(from_probe, IsUnder(60_mm)) << turn_rad_per_s << " rad/s";
  }
}

TEST(Stepping, StoppingSettles) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const Seconds walk : {3.0s, 3.2s, 3.4s}) {
      SCOPED_TRACE(testing::Message() << creature.name << " after " << walk.count() << " s");
      const Trace trace = Play(Walking(creature, SpeedAt(0.1, creature), walk), 19s);
      const Seconds settled = StopsAfter(walk) + 2 * Cycle(trace.During(1.25s, walk + kWait));
      const Trace after = trace.During(settled, settled + 10s);
      EXPECT_THAT(after.steps(), IsEmpty());
      for (const Leg& leg : after.legs) {
        const auto from_home = [&](const Frame& frame) {
          return (frame.FromRoot(leg.SoleMiddle(frame)) - leg.home_m).norm();
        };
        EXPECT_THAT(Most(after, leg.name, from_home), IsUnder(50_mm));
      }
    }
  }
}

TEST(Stepping, LegsNeverCross) {
  const std::vector<Move> moves = {
      {.left_mps = 0.5},          {.left_mps = -1.2},
      {.forward_mps = -0.8},      {.forward_mps = -0.5, .left_mps = 0.5},
      {.turn_rad_per_s = 60_deg}, {.turn_rad_per_s = -180_deg}};
  for (const Creature& creature : {Biped(), Quadruped(), Spider()}) {
    for (const Move& move : moves) {
      SCOPED_TRACE(testing::Message() << "forward " << move.forward_mps << ", left "
                                      << move.left_mps << ", turning " << move.turn_rad_per_s);
      const Trace trace = Play(Following(creature, {move}), 5s);
      EXPECT_THAT(NarrowestLegGap(trace), IsOver(0.04 * trace.rig->leg_length));
      ExpectSureFooted(trace);
    }
  }
}

TEST(Stepping, WalkerProbesSparinglyAndStanderHardlyAtAll) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod(), Spider()}) {
    const Scenario walk = Walking(creature, SpeedAt(0.16, creature), 6s);
    const Trace trace = Play(walk.On(Hills()).AnsweredBy(Late(3)), 15s);
    EXPECT_GT(ProbesPerTick(trace.During(1s, 7s)), 0) << creature.name;
    EXPECT_LE(ProbesPerTick(trace.During(1s, 7s)), 2) << creature.name;
    EXPECT_LE(ProbesPerTick(trace.During(10s)), 0.1) << creature.name;
  }
}

TEST(Stepping, PlantEventDescribesTheStep) {
  const Stage deck = Turntable(10_deg_per_s, 1);
  const Scenario walk = Walking(Quadruped(), 0.9).On(Slope(10_deg, 42)).On(deck);
  const Trace trace = Play(walk.Facing(30_deg).AnsweredBy(Late(2)), 6s).During(2s);
  ExpectSureFooted(trace);
  for (const Event& plant : trace.Events(EventType::kPlant)) {
    SCOPED_TRACE(testing::PrintToString(plant));
    ExpectPlantDescribesTheFoot(trace, plant);
    EXPECT_EQ(plant.platform, deck.platform);
    EXPECT_NEAR(plant.yaw_rad, 30_deg, 10_deg);
  }
  EXPECT_TRUE(std::ranges::any_of(trace.Events(EventType::kPlant), [](const Event& plant) {
    return std::abs(std::remainder(plant.time_s * 60, 1)) > 0.1;
  })) << "times are rounded to ticks";

  for (const Event& lift : trace.During(2s, 5s).Events(EventType::kLift)) {
    SCOPED_TRACE(testing::PrintToString(lift));
    const Event plant =
        trace.During(Seconds(lift.time_s)).Events(EventType::kPlant, lift.leg).at(0);
    EXPECT_NEAR(lift.time_s + lift.lands_in_s, plant.time_s, 1.0 / 60);
    EXPECT_LT((lift.position_m - plant.position_m).norm(), 0.05 * trace.rig->leg_length);
  }
}

}  // namespace
}  // namespace footfall::scenario
