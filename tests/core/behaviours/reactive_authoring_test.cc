// What a caller or an animator says about a step, and what is refused.
#include <algorithm>
#include <limits>
#include <string>

#include "tests/core/behaviours/reactive_scenes.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

// Straight up, across, and straight down.
std::vector<SwingKey> BoxStep() { return {{0.25f, 0.2f, 0}, {0.75f, 0.2f, 1}}; }

double BoxLiftLegs(double share) { return 0.2 * std::min({share / 0.25, 1.0, (1 - share) / 0.25}); }

// How far the height of the first leg's swings is from the box's, at worst.
Measurement WorstMissOfBox(const Trace& trace) {
  Measurement worst;
  for (const Event& lift : trace.During(2s, 5s).Events(EventType::kLift, 0)) {
    const double lands_s =
        trace.During(Seconds(lift.time_s)).Events(EventType::kPlant, 0)[0].time_s;
    for (const Frame& frame : trace.During(Seconds(lift.time_s), Seconds(lands_s)).frames) {
      const double share = (frame.time.count() - lift.time_s) / (lands_s - lift.time_s);
      const double miss_m = Clearance(trace, 0, frame) - BoxLiftLegs(share) * trace.rig->leg_length;
      worst.KeepMost(std::abs(miss_m), trace, trace.legs[0].name, frame);
    }
  }
  return worst;
}

std::string RefusalOfSteps(const Creature& creature, const std::vector<CommandedStep>& steps) {
  World world;
  TickOutputs outputs;
  const TickInputs tick = {.spawns = {{.id = 1, .rig = creature.Build()}},
                           .creatures = {{.id = 1, .steps = steps}}};
  EXPECT_EQ(world.Step(tick, outputs), absl::OkStatus());
  EXPECT_THAT(outputs.events, IsEmpty());
  return outputs.failures.empty() ? "" : std::string(outputs.failures[0].status.message());
}

std::string RefusalOfRig(const Creature& creature) {
  return std::string(BuildRig(creature.skeleton, creature.spec).status().message());
}

TEST(Reactive, CommandedStepLandsOnItsPose) {
  const Quat rotation = Quat(Eigen::AngleAxisf(30_deg, Vec3::UnitY())) *
                        Quat(Eigen::AngleAxisf(-10_deg, Vec3(1, 0, 1).normalized()));
  for (const Creature& creature : {Reactive(Biped()), Reactive(Quadruped())}) {
    for (const Stage& stage : {Stage(), Turntable(30_deg_per_s, 1)}) {
      for (const float speed_mps : {0.2f, 1.0f}) {
        SCOPED_TRACE(testing::Message() << creature.name << " at " << speed_mps << " m/s");
        const Point way_m(0.06, 0.05, 0.18);
        const Point goal_m = SoleAtRest(creature, 0) + way_m;
        const Script step = Commanding({0, goal_m, rotation, stage.platform, speed_mps});
        const Trace trace = Play(Standing(creature).On(stage).At(1s, step), 5s);

        const std::vector<Event> steps = trace.steps();
        ASSERT_THAT(steps, SizeIs(2)) << "it lifts, lands and stays";
        EXPECT_NEAR(way_m.norm() / (steps[1].time_s - steps[0].time_s) / speed_mps, 1, 0.02);
        const Leg& leg = trace.legs[0];
        const Marker middle = trace.Mark(leg.joints.back(), goal_m - way_m);
        for (const Frame& frame : {trace.FrameAt(Seconds(steps[1].time_s)), trace.frames.back()}) {
          EXPECT_LT((frame.At(middle) - goal_m).norm(), 2_mm);
          for (const Point& axis : {Point(0, 1, 0), Point(0, 0, 1)}) {
            EXPECT_LT(AngleBetween(trace.Direction(frame, leg.joints.back(), axis),
                                   rotation.cast<double>() * axis),
                      1_deg);
          }
        }
      }
    }
  }
}

TEST(Reactive, CommandedStepsKeepToTheLimitAndTheLeash) {
  const Creature creature = Reactive(Biped(), {.leash_legs = 0.4f});
  const Scenario scene = Following(creature, {{3s}, {2s, 0.6}})
                             .At(1s, Commanding({0, {0.1, 0, 50}}))
                             .At(1s, Commanding({1, {-0.1, 0, -0.1}}));
  const Trace trace = Play(scene, 8s);
  EXPECT_THAT(trace.During(0s, 3s).steps(), SizeIs(4));
  EXPECT_THAT(Most(trace, "feet", [&](const Frame& frame) { return FeetUp(trace, frame); }),
              IsUnder(1.5));
  EXPECT_NEAR(FarthestFromHome(trace.During(2s, 3s)).value, 0.2, 5_mm);
  EXPECT_THAT(FarthestFromHome(trace.During(7.5s)), IsUnder(0.125)) << "it walks on from there";
}

TEST(Reactive, AuthoredCurveShapesTheSwing) {
  for (const SteppingMode mode : {SteppingMode::kPhased, SteppingMode::kReactive}) {
    for (const Creature& plain : {Biped(), Quadruped(), Hexapod()}) {
      const Creature drawn = Stepping(plain, {.mode = mode, .lift_curve = BoxStep()});
      const Trace trace = Play(Walking(drawn, 0.5), 6s);
      EXPECT_THAT(WorstMissOfBox(trace), IsUnder(2_mm));
      ExpectSureFooted(trace);
      EXPECT_THAT(WorstMissOfBox(Play(Walking(Stepping(plain, {.mode = mode}), 0.5), 6s)),
                  IsOver(20_mm));
    }
  }
}

TEST(Reactive, AuthoredCurveSetsTheTravel) {
  const Trace trace = Play(Walking(Reactive(Hexapod(), {.lift_curve = BoxStep()}), 0.4), 4s);
  const Event lift = trace.During(2s).Events(EventType::kLift, 0).at(0);
  const Event plant = trace.During(Seconds(lift.time_s)).Events(EventType::kPlant, 0).at(0);
  const Point from_m = trace.legs[0].SoleMiddle(trace.FrameAt(Seconds(lift.time_s) - 0.03s));
  for (const Frame& frame : trace.During(Seconds(lift.time_s), Seconds(plant.time_s)).frames) {
    const double share = (frame.time.count() - lift.time_s) / (plant.time_s - lift.time_s);
    const double travel = std::clamp(2 * share - 0.5, 0.0, 1.0);
    EXPECT_NEAR(trace.legs[0].SoleMiddle(frame).z(),
                std::lerp(from_m.z(), plant.position_m.z(), travel), 2_mm);
  }
}

TEST(Reactive, LowCurveStillClearsStairs) {
  for (const SteppingMode mode : {SteppingMode::kPhased, SteppingMode::kReactive}) {
    const Creature shuffler =
        Stepping(Biped(kHumanLegs), {.mode = mode, .lift_curve = {{0.5f, 0.03f, 0.8f}}});
    ExpectSureFooted(
        Play(Walking(shuffler, 0.6).On(Stairs(0.16, 0.3, 5)).AnsweredBy(Late(2)), 13s));
  }
}

TEST(Reactive, BadStepIsRefusedByName) {
  const Creature creature = Reactive(Biped());
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<std::pair<std::vector<CommandedStep>, std::string>> cases = {
      {{{.leg = 2}}, "steps[0].leg: no leg 2"},
      {{{.leg = -1}}, "steps[0].leg: no leg -1"},
      {{{.leg = 1}, {.leg = 1}}, "steps[1].leg: leg 1 already"},
      {{{}, {.leg = 1, .position_m = {nan, 0, 0}}}, "steps[1].position_m: not finite"},
      {{{.rotation = Quat(0, 0, 0, 0)}}, "steps[0].rotation: has no length"},
      {{{.rotation = Quat(1, 1, 0, 0)}}, "steps[0].rotation: tilts"},
      {{{.platform = 4}}, "steps[0].platform: no platform 4"},
      {{{.speed_mps = 0}}, "steps[0].speed_mps"}};
  for (const auto& [steps, words] : cases) {
    EXPECT_THAT(RefusalOfSteps(creature, steps), HasSubstr("creatures[0]." + words));
  }
  EXPECT_THAT(RefusalOfSteps(Biped(), {{}}), HasSubstr("set stepping.mode to reactive"));
}

TEST(Reactive, BadSteppingSpecIsRefusedByName) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<SteppingSpec, std::string>> cases = {
      {{.lift_curve = {{0.6f, 0.1f}, {0.4f, 0.1f}}}, "lift_curve[1].at"},
      {{.lift_curve = {{0.5f, nan}}}, "lift_curve[0].lift_legs"},
      {{.lift_curve = {{1, 0.1f}}}, "lift_curve[0].lift_legs: must be 0"},
      {{.lift_curve = {{0, 0, 0.5f}}}, "lift_curve[0].travel: must be 0"},
      {{.lift_curve = {{0.4f, 0.1f, 0.5f}, {0.6f, 0.1f}}}, "lift_curve[1].travel"},
      {{.lift_curve = std::vector<SwingKey>(kMaxCurveKeys + 1)}, "lift_curve: more than 256"},
      {{.distance_legs = 0}, "distance_legs"},
      {{.distance_legs = 0.5f, .leash_legs = 0.4f}, "distance_legs: 0.5 is not under"},
      {{.angle_deg = 200}, "angle_deg"},
      {{.stride_weight = -1}, "stride_weight"},
      {{.max_moving_feet = 0}, "max_moving_feet"},
      {{.duration = nan}, "duration"},
      {{.leash_legs = 9}, "leash_legs"}};
  for (const auto& [steps, words] : cases) {
    EXPECT_THAT(RefusalOfRig(Reactive(Biped(), steps)), HasSubstr("stepping." + words));
  }
  Creature creature = Biped();
  creature.spec.legs[1].step_weight = -1;
  EXPECT_THAT(RefusalOfRig(creature), HasSubstr("legs[1].step_weight"));
}

TEST(Reactive, FilledSpecGivesTheSameRig) {
  for (Creature creature :
       {Reactive(Hexapod()), Reactive(Biped(), {.distance_legs = 1}), Snake()}) {
    const std::shared_ptr<const Rig> rig = creature.Build();
    EXPECT_LT(rig->spec.stepping.distance_legs.value_or(9), rig->spec.stepping.leash_legs);
    creature.spec = rig->spec;
    EXPECT_EQ(creature.Build()->id, rig->id);
  }
}

}  // namespace
}  // namespace footfall::scenario
