#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

double LocalAngle(const Trace& trace, const Frame& frame, std::string_view joint,
                  const Point& axis) {
  return TwistOf(LocalTurn(trace, frame, joint), axis);
}

// The most that a measure changes in one tick.
Measurement WorstChange(const Trace& trace, std::string_view part, const FrameMeasure& measure) {
  return Most(trace, part, [&](const Frame& frame) {
    return &frame == trace.frames.data() ? 0 : std::abs(measure(frame) - measure((&frame)[-1]));
  });
}

TEST(ReactiveStepping, FootSeparationWigglesTheBody) {
  for (const Creature& still : {Calm(Biped()), WithStretchyLegs(Calm(Biped()))}) {
    Creature wiggling = still;
    wiggling.spec.layers.wiggle_deg = Vec3(0, -20, 0);
    const Trace plain = Play(Walking(still, 0.7, 4s), 8s);
    const Trace trace = Play(Walking(wiggling, 0.7, 4s), 8s);
    const auto wiggle = [&](const Frame& frame) {
      const Quat without = ModelTurn(plain, plain.frames[frame.tick - 1], "pelvis");
      return TwistOf(without.conjugate() * ModelTurn(trace, frame, "pelvis"), Point::UnitY());
    };
    const auto error = [&](const Frame& frame) {
      const double ahead_m = (trace.At(frame, "foot_l") - trace.At(frame, "foot_r")).z();
      return std::abs(wiggle(frame) + 20_deg * ahead_m / trace.rig->leg_length);
    };
    EXPECT_THAT(Most(trace, "wiggle", error), IsUnder(0.5_deg));
    const std::vector<Event> plants = trace.During(2s, 4.5s).Events(EventType::kPlant);
    EXPECT_GT(plants.size(), 4);
    for (const Event& plant : plants) {
      EXPECT_GT(wiggle(trace.FrameAt(Seconds(plant.time_s))) * (plant.leg == 0 ? -1 : 1), 5_deg);
    }
    ExpectSureFooted(trace);
  }
}

Creature WithSecondToe(Creature creature) {
  creature.AddJoint("nail_l", "toe_l", creature.PlaceOf("toe_l") + Point(0, 0, 0.01));
  return creature;
}

ConstraintSpec ToeOverflow() {
  return {.kind = ConstraintKind::kOverflow,
          .joint = "nail_l",
          .source = "toe_l",
          .axis = Vec3::UnitX(),
          .min_deg = -20,
          .max_deg = 10};
}

TEST(ReactiveStepping, ToeBendsPastItsLimit) {
  const auto sweep = [](const Creature& creature) {
    return Play(Standing(WithRandomBoneAxes(creature)).Moving([](Seconds time) {
      const double angle = 50_deg * std::sin(time.count() * 2);
      return ControlInput{
          .name = "L_toe_fk", .rotation = TurnAbout(Point::UnitX(), angle), .ease_s = 0};
    }),
                3s);
  };
  Creature creature = WithSecondToe(Calm(Biped()));
  const Trace free = sweep(creature);
  creature.spec.controls.constraints = {ToeOverflow()};
  const Trace trace = sweep(creature);
  const auto asked = [&](const Frame& frame) {
    return LocalAngle(free, free.frames[frame.tick - 1], "toe_l", Point::UnitX());
  };
  const auto second = [&](const Frame& frame) {
    return LocalAngle(trace, frame, "nail_l", Point::UnitX());
  };
  const auto error = [&](const Frame& frame) {
    const double held = std::clamp(asked(frame), -20_deg, 10_deg);
    return std::max(std::abs(LocalAngle(trace, frame, "toe_l", Point::UnitX()) - held),
                    std::abs(second(frame) - (asked(frame) - held)));
  };
  EXPECT_THAT(Most(trace, "toes", error), IsUnder(0.02_deg));
  EXPECT_THAT(Most(trace, "second toe", second), IsOver(39_deg));
  EXPECT_THAT(Least(trace, "second toe", second), IsUnder(-29_deg));
  EXPECT_THAT(WorstChange(trace, "second toe", second),
              IsUnder(WorstChange(trace, "toe", asked).value + 0.02_deg));

  const Trace walk = Play(Walking(creature, 1.2), 3s);
  const auto bend = [&](std::string_view joint) {
    return Least(walk, joint, [&](const Frame& frame) {
      return LocalAngle(walk, frame, joint, Point::UnitX());
    });
  };
  EXPECT_NEAR(bend("toe_l").value, -20_deg, 0.02_deg);
  EXPECT_THAT(bend("nail_l"), IsUnder(-10_deg));
}

TEST(Overflow, RunsBeforeRulesThatReadItsSource) {
  Creature creature = WithSecondToe(Calm(Biped()));
  creature.spec.controls.constraints = {
      {.kind = ConstraintKind::kDrive, .joint = "crown", .source = "toe_l", .axis = Vec3::UnitX()},
      ToeOverflow()};
  const Trace trace =
      Play(Standing(creature).Holding(
               {.name = "L_toe_fk", .rotation = TurnAbout(Point::UnitX(), -50_deg)}),
           1s);
  EXPECT_NEAR(LocalAngle(trace, trace.frames.back(), "crown", Point::UnitX()), -20_deg, 0.02_deg);
}

// Its claw opens by 40° in the swing, and has closed by 15° at nine tenths of it.
Creature Clawed(SteppingMode mode) {
  Creature creature = Calm(Quadruped());
  creature.AddJoint("claw", "foot_front_l", creature.PlaceOf("toe_front_l") + Point(0.02, 0, 0));
  creature.spec.stepping.mode = mode;
  creature.spec.legs[0].step_clip = {
      {"claw", {{0, {0, 0, 0}}, {0.5f, {-40, 0, 0}}, {0.9f, {15, 0, 0}}, {1.6f, {15, 0, 0}}}}};
  return creature;
}

TEST(ReactiveStepping, ClawGripsOnTheReach) {
  for (const SteppingMode mode : {SteppingMode::kPhased, SteppingMode::kReactive}) {
    SCOPED_TRACE(mode == SteppingMode::kPhased ? "phased" : "reactive");
    const Trace trace = Play(Walking(Clawed(mode), 0.5, 4s), 9s, {.rate_hz = 240});
    const auto claw = [&](const Frame& frame) {
      return LocalAngle(trace, frame, "claw", Point::UnitX());
    };
    const std::vector<Event> lifts = trace.Events(EventType::kLift, 0);
    const std::vector<Event> plants = trace.Events(EventType::kPlant, 0);
    ASSERT_EQ(lifts.size(), plants.size());
    ASSERT_GT(lifts.size(), 4);
    for (size_t step = 0; step < lifts.size(); ++step) {
      const auto at = [&](double share) {
        return claw(
            trace.FrameAt(Seconds(std::lerp(lifts[step].time_s, plants[step].time_s, share))));
      };
      EXPECT_NEAR(at(0.5), -40_deg, 7_deg) << "step " << step;
      EXPECT_NEAR(at(1), 15_deg, 0.1_deg) << "step " << step;
    }
    EXPECT_THAT(WorstChange(trace, "claw", claw), IsUnder(5_deg));
    for (const Trace& resting : {trace.During(0s, kWait), trace.During(8s)}) {
      EXPECT_THAT(Most(resting, "claw", [&](const Frame& frame) { return std::abs(claw(frame)); }),
                  IsUnder(0.01_deg));
    }
    ExpectSureFooted(trace);
  }
}

TEST(StepClip, OpensInAJumpWithoutAPop) {
  const Scenario jump = Walking(Clawed(SteppingMode::kPhased), 0.5)
                            .At(2s, [](const Cue& cue) { cue.input.airborne = true; })
                            .At(2.6s, [](const Cue& cue) { cue.input.airborne = false; });
  const Trace trace = Play(jump, 4s, {.rate_hz = 240});
  const auto claw = [&](const Frame& frame) {
    return LocalAngle(trace, frame, "claw", Point::UnitX());
  };
  EXPECT_NEAR(claw(trace.FrameAt(2.55s)), -40_deg, 0.5_deg);
  EXPECT_THAT(WorstChange(trace, "claw", claw), IsUnder(10_deg));
}

// Pose i of eight turns a vane by 5 (i + 1) degrees: about X to lean down, and about Z to lean up.
Creature Leaning() {
  Creature creature = Calm(Quadruped());
  creature.AddJoint("vane", "pelvis", creature.PlaceOf("pelvis") + Point(0, 0.1, 0));
  creature.spec.layers.full_lean_legs = 0.2f;
  for (int i = 0; i < 8; ++i) {
    const auto direction_deg = static_cast<float>(45 * i);
    const auto turn_deg = static_cast<float>(5 * (i + 1));
    creature.spec.layers.lean_down.push_back({direction_deg, {{"vane", {turn_deg, 0, 0}}}});
    creature.spec.layers.lean_up.push_back({direction_deg, {{"vane", {0, 0, turn_deg}}}});
  }
  return creature;
}

// Ground at `height_m` under the feet that lie towards direction i of eight, and level elsewhere.
Terrain QuartersTowards(int i, double height_m) {
  const auto strip = [&](double x, double from_x_m, double to_x_m) {
    const auto height = [&](double z) {
      return x * std::sin(i * 45_deg) + z * std::cos(i * 45_deg) > 0.5 ? height_m : 0;
    };
    return Strip{
        {{-kTerrainEdgeM, height(-1)}, {0, height(-1)}, {0, height(1)}, {kTerrainEdgeM, height(1)}},
        from_x_m,
        to_x_m};
  };
  return Strips({strip(1, 0, kTerrainEdgeM), strip(-1, -kTerrainEdgeM, 0)});
}

Eigen::Vector2d LeanOn(const Creature& creature, const Terrain& terrain) {
  const Trace trace = Play(Standing(creature).On(terrain).RootOn(Flat()), 2s);
  EXPECT_THAT(WorstSoleGap(trace.During(1.5s)), IsUnder(2_mm));
  return {LocalAngle(trace, trace.frames.back(), "vane", Point::UnitX()),
          LocalAngle(trace, trace.frames.back(), "vane", Point::UnitZ())};
}

TEST(Layers, BalanceDrivesLeanBlendSpaces) {
  const Creature creature = Leaning();
  for (int i = 0; i < 8; ++i) {
    const double pose = (i + 1) * 5_deg;
    EXPECT_LT((LeanOn(creature, QuartersTowards(i, -0.1)) - Eigen::Vector2d(pose, 0)).norm(),
              0.2_deg)
        << i;
    EXPECT_LT((LeanOn(creature, QuartersTowards(i, 0.1)) - Eigen::Vector2d(0, pose)).norm(),
              0.2_deg)
        << i;
  }
  for (const double share : {-0.5, -0.05, 0.0, 0.05, 0.5}) {
    const Eigen::Vector2d pose(std::max(-share, 0.0), std::max(share, 0.0));
    EXPECT_LT((LeanOn(creature, QuartersTowards(7, 0.1 * share)) - pose * 40_deg).norm(), 0.2_deg)
        << share;
  }

  const Trace trace = Play(Walking(creature, 0.6).On(Stairs(0.08, 0.3, 4)), 11s);
  const auto leaned = [&](const Frame& frame) {
    return AngleApart(LocalTurn(trace, frame, "vane"), Quat::Identity());
  };
  EXPECT_THAT(Most(trace, "vane", leaned), IsOver(10_deg));
  EXPECT_THAT(WorstChange(trace, "vane", leaned), IsUnder(3_deg));
}

TEST(Lean, BlendsNeighboursAndFadesWithoutOne) {
  Creature creature = Leaning();
  std::vector<LeanPose>& poses = creature.spec.layers.lean_down;
  poses = {poses[6], poses[0], poses[2], poses[4]};
  EXPECT_NEAR(LeanOn(creature, QuartersTowards(1, -0.1)).x(), (5_deg + 15_deg) / 2, 0.2_deg);
  EXPECT_NEAR(LeanOn(creature, QuartersTowards(7, -0.1)).x(), (35_deg + 5_deg) / 2, 0.2_deg);
  poses = {poses[1]};
  EXPECT_NEAR(LeanOn(creature, QuartersTowards(0, -0.1)).x(), 5_deg, 0.2_deg);
  EXPECT_NEAR(LeanOn(creature, QuartersTowards(4, -0.1)).x(), 0, 0.01_deg);
}

TEST(Lean, ShiftsTheBodyOverPlantedFeet) {
  Creature creature = Leaning();
  const auto pelvis = [&] {
    const Trace trace = Play(Standing(creature).On(QuartersTowards(0, -0.1)).RootOn(Flat()), 2s);
    EXPECT_THAT(WorstSoleGap(trace.During(1.5s)), IsUnder(2_mm));
    return trace.At(trace.frames.back(), "pelvis");
  };
  const Point before_m = pelvis();
  creature.spec.layers.lean_down[0].shift_legs = Vec3(0, -0.1f, -0.08f);
  EXPECT_LT((pelvis() - before_m - Point(0, -0.05, -0.04)).norm(), 3_mm);
}

Creature Noisy(int octaves = 3) {
  Creature creature = Calm(Biped());
  creature.spec.layers.noise = {
      {"crown", {6, 0, 0}, /*frequency_hz=*/4, octaves, /*speed_gain=*/2}};
  return creature;
}

Eigen::ArrayXd NoiseOf(const Scenario& scenario, double rate_hz = 60) {
  const Trace trace = Play(scenario, 32.001s, {.rate_hz = rate_hz}).During(2.001s);
  Eigen::ArrayXd angles(trace.frames.size());
  std::ranges::transform(trace.frames, angles.begin(), [&](const Frame& frame) {
    return LocalAngle(trace, frame, "crown", Point::UnitX());
  });
  return angles;
}

TEST(Layers, NoiseGrowsWithSpeed) {
  const auto size = [](const Eigen::ArrayXd& angles) { return std::sqrt(angles.square().mean()); };
  const Eigen::ArrayXd resting = NoiseOf(Standing(Noisy()));
  EXPECT_GT(size(resting), 1.5_deg);
  EXPECT_LT(resting.abs().maxCoeff(), 6_deg);
  EXPECT_LT(std::abs(resting.mean()), 0.25 * size(resting));

  const double run_mps = std::sqrt(9.81 * Biped().PlaceOf("hip_l").y());
  EXPECT_NEAR(size(NoiseOf(Walking(Noisy(), run_mps / 2))) / size(resting), 2, 0.02);
  EXPECT_NEAR(size(NoiseOf(Walking(Noisy(), run_mps))) / size(resting), 3, 0.03);

  const Eigen::ArrayXd other = NoiseOf(Standing(Noisy()).As(2));
  EXPECT_LT(std::abs((resting * other).mean()), 0.25 * size(resting) * size(other));

  const auto roughness = [&](const Eigen::ArrayXd& angles) {
    return size(angles.tail(angles.size() - 1) - angles.head(angles.size() - 1)) / size(angles);
  };
  EXPECT_GT(roughness(resting), 1.2 * roughness(NoiseOf(Standing(Noisy(/*octaves=*/1)))));

  const Eigen::ArrayXd slow = NoiseOf(Standing(Noisy()), 30);
  EXPECT_LT((resting(Eigen::seq(1, Eigen::last, 2)) - slow).abs().maxCoeff(), 0.001_deg);
}

TEST(Noise, LeavesPlantedFeetAlone) {
  Creature creature = Calm(Quadruped());
  creature.spec.layers.noise = {{"pelvis", {2, 2, 2}}, {"spine2", {3, 3, 3}}};
  ExpectSureFooted(Play(Walking(creature, 0.8, 3s), 6s));
}

TEST(Determinism, ProceduralLayersGiveTheSameBitsAtEveryWidth) {
  Creature creature = WithStretchyLegs(Leaning());
  creature.spec.layers.wiggle_deg = Vec3(2, 20, 5);
  creature.spec.layers.noise = {{"pelvis", {2, 2, 2}}};
  creature.spec.legs[0].step_clip = {{"toe_front_l", {{0}, {0.5f, {-20, 0, 0}}}}};
  creature.spec.controls.constraints = {ToeOverflow()};
  creature.spec.controls.constraints[0].joint = "vane";
  creature.spec.controls.constraints[0].source = "toe_hind_l";
  const Scenario roaming = Turning(creature, 0.7, 20_deg_per_s).On(Hills()).AnsweredBy(kLossy);
  const Recording recording = PlayTogether(
      {roaming, roaming.As(2).Facing(1).On(Turntable(20_deg_per_s, 1)),
       roaming.As(3).Holding({.name = "L_foot_front_ik", .position_m = Point(0.2, 0.3, 1)}, 1s)},
      3s);
  ExpectSameBitsAtEveryWidth(recording);
}

TEST(Layers, BadProceduralLayerIsRefusedByName) {
  const auto expect = [](const std::string& words, const std::function<void(RigSpec&)>& spoil) {
    Creature creature = WithSecondToe(Biped());
    spoil(creature.spec);
    EXPECT_THAT(std::string(BuildRig(creature.skeleton, creature.spec).status().message()),
                testing::HasSubstr(words));
  };
  const auto noise = [&](const std::string& words, const NoiseSpec& bad) {
    expect("layers.noise[0]." + words, [&](RigSpec& spec) { spec.layers.noise = {bad}; });
  };
  noise(R"(joint: no joint "haed")", {"haed"});
  noise(R"(joint: "knee_l" places a foot)", {"knee_l"});
  noise(R"(joint: "root" places a foot or the body)", {"root"});
  noise("amplitude_deg: not finite", {"head", {0, NAN, 0}});
  noise("frequency_hz: 0 is not", {.joint = "head", .frequency_hz = 0});
  noise("octaves: 9 is not", {.joint = "head", .octaves = 9});
  noise("speed_gain: -1 is not", {.joint = "head", .speed_gain = -1});
  expect("layers.noise: more than 64", [](RigSpec& spec) { spec.layers.noise.resize(65); });
  expect("layers.wiggle_deg: 181", [](RigSpec& spec) { spec.layers.wiggle_deg = {181, 0, 0}; });
  expect("layers.full_lean_legs: 0", [](RigSpec& spec) { spec.layers.full_lean_legs = 0; });

  const auto lean = [&](const std::string& words, const std::vector<LeanPose>& bad) {
    expect("layers.lean_up" + words, [&](RigSpec& spec) { spec.layers.lean_up = bad; });
  };
  lean("[1].direction_deg: another pose", {{-90}, {270}});
  lean("[0].direction_deg: not finite", {{INFINITY}});
  lean("[0].turns[0].joint: no joint", {{0, {{"tail"}}}});
  lean("[0].shift_legs: 2 is not", {{0, {}, Vec3(0, 2, 0)}});
  lean(": more than 64", std::vector<LeanPose>(65));

  const auto clip = [&](const std::string& words, const std::vector<TurnKey>& bad) {
    expect("legs[1].step_clip[0].keys" + words, [&](RigSpec& spec) {
      spec.legs[1].step_clip = {{"toe_r", bad}};
    });
  };
  clip(": it needs at least one", {});
  clip("[1].at: 0.5 is not after 1", {{1}, {0.5f}});
  clip("[0].at: 2.5 is not from", {{2.5f}});
  clip(": those at 0 and at 2", {{0}, {2, {5, 0, 0}}});
  clip(": more than 256", std::vector<TurnKey>(257));

  const auto overflow = [&](const std::string& words, const auto& spoil) {
    expect("controls.constraints[0]." + words,
           [&](RigSpec& spec) { spoil(spec.controls.constraints.emplace_back(ToeOverflow())); });
  };
  overflow("axis: an overflow needs", [](ConstraintSpec& rule) { rule.axis.reset(); });
  overflow("source: it is the joint", [](ConstraintSpec& rule) { rule.source = rule.joint; });
  overflow("max_deg: -30 is not", [](ConstraintSpec& rule) { rule.max_deg = -30; });
  overflow("max_deg: an overflow", [](ConstraintSpec& rule) { rule.min_deg = rule.max_deg = {}; });
}

}  // namespace
}  // namespace footfall::scenario
