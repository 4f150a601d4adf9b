// Feet that step when they need to, and not to a clock.
#include <algorithm>
#include <bit>
#include <random>

#include "tests/core/behaviours/reactive_scenes.h"
#include "tests/scenario/gait_measures.h"

namespace footfall::scenario {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

std::vector<int> LiftOrder(const Trace& trace) {
  std::vector<int> legs;
  for (const Event& lift : trace.Events(EventType::kLift)) legs.push_back(lift.leg);
  return legs;
}

double MeanSwingS(const Trace& trace) {
  const Trace steady = trace.During(2s);
  const double up = Mean(steady, [&](const Frame& frame) { return FeetUp(steady, frame); });
  return up * (steady.frames.back().time - 2s).count() /
         static_cast<double>(steady.Events(EventType::kPlant).size());
}

// The most feet that are ever off the ground, by the events' own times, under restless players.
// The ticks are shared out among a block of creatures, which are posed for the price of one.
int MostFeetMoving(const Creature& creature, int ticks) {
  constexpr int kPlayers = 16;
  std::mt19937 bits(6);
  std::uniform_real_distribution<float> any(-1, 1);
  const std::shared_ptr<const Rig> rig = creature.Build();
  TickInputs tick;
  for (CreatureId id = 1; id <= kPlayers; ++id) {
    tick.spawns.push_back({.id = id, .rig = rig});
    tick.creatures.push_back({.id = id, .root = Root()});
  }
  std::vector<Vec3> rates(kPlayers + 1, Vec3::Zero());  // Along X, about Y and along Z.
  std::vector<int> moving(kPlayers + 1);
  World world;
  TickOutputs outputs;
  int most = 0;
  for (int i = 0; i < ticks; i += kPlayers) {
    tick.dt_s = 1.0 / static_cast<double>(20 + bits() % 120);
    for (CreatureInput& input : tick.creatures) {
      Vec3& rate = rates[input.id];
      if (bits() % 30 == 0) rate = Vec3{any(bits), 2 * any(bits), any(bits)} * (3 * any(bits));
      input.root->position_m += Point(rate.x(), 0, rate.z()) * tick.dt_s;
      input.root->yaw_rad += static_cast<float>(rate.y() * tick.dt_s);
    }
    StepOrThrow(world, tick, outputs);
    tick.spawns.clear();
    for (const Event& event : outputs.events) {
      if (event.type == EventType::kLift) most = std::max(most, ++moving[event.creature]);
      if (event.type == EventType::kPlant) --moving[event.creature];
    }
    for (const CreaturePose& pose : outputs.poses) {
      most = std::max(most, static_cast<int>(rig->soles.size()) - std::popcount(pose.planted_legs));
    }
  }
  return most;
}

TEST(Reactive, DistanceOrAngleTriggersAStep) {
  // Its feet are near enough to its middle for a turn not to take them far.
  const Creature creature = Reactive(Biped(), {.distance_legs = 0.2f, .angle_deg = 15});
  const auto steps_after = [&](double forward_m, double left_m, double turn_rad) {
    const Move creep = {15s, forward_m / 15, left_m / 15, turn_rad / 15};
    return Play(Following(creature, {creep}), 18s, {30}).steps();
  };
  EXPECT_THAT(steps_after(0.95 * 0.1, 0, 0), IsEmpty());
  EXPECT_THAT(steps_after(1.05 * 0.1, 0, 0), Not(IsEmpty()));
  EXPECT_THAT(steps_after(0, 0.95 * 0.1, 0), IsEmpty());
  EXPECT_THAT(steps_after(0, 1.05 * 0.1, 0), Not(IsEmpty()));
  EXPECT_THAT(steps_after(0, 0, 0.95 * 15_deg), IsEmpty());
  EXPECT_THAT(steps_after(0, 0, 1.05 * 15_deg), Not(IsEmpty()));
}

TEST(Reactive, NeediestFootStepsFirst) {
  const Script nudge = Shifted(3s, {0, 0, 0.12});
  const auto order_with = [&](const std::vector<float>& step_weights) {
    Creature creature = Reactive(Quadruped(), {.distance_legs = 0.2f, .max_moving_feet = 1});
    for (int leg = 0; leg < 4; ++leg) creature.spec.legs[leg].step_weight = step_weights[leg];
    return LiftOrder(Play(Standing(creature).EachTick(nudge), 6s));
  };
  EXPECT_THAT(order_with({1, 2, 3, 4}), ElementsAre(3, 2, 1, 0));
  EXPECT_THAT(order_with({3, 1, 4, 2}), ElementsAre(2, 0, 3, 1));

  // The left foot is farther out. The right is turned, or else the body has come farther for it.
  const Script left_foot_back = Commanding({0, SoleAtRest(Biped(), 0) - Point(0, 0, 0.03)});
  const auto first_with = [&](SteppingSpec weights) {
    weights.distance_legs = 0.2f;
    const Quat turned(Eigen::AngleAxisf(15_deg, Vec3::UnitY()));
    const Scenario scene = Standing(Reactive(Biped(), weights))
                               .At(1s, Commanding({1, SoleAtRest(Biped(), 1), turned}))
                               .At(2s, left_foot_back);
    return LiftOrder(Play(scene.EachTick(nudge), 4s).During(2.9s)).at(0);
  };
  EXPECT_EQ(first_with({.angle_weight = 0.1f}), 0);
  EXPECT_EQ(first_with({.angle_weight = 1}), 1);
  EXPECT_EQ(first_with({.distance_weight = 5, .angle_weight = 1}), 0);
  const auto first_after_swaying = [&](float stride_weight) {
    const Creature creature =
        Reactive(Biped(), {.distance_legs = 0.2f, .stride_weight = stride_weight});
    const Scenario scene = Following(creature, {{1s, 0.04}, {1s, -0.04}})
                               .At(4s, left_foot_back)
                               .EachTick([](const Cue& cue) {
                                 if (cue.time > 5s) Shifted(5s, {0, 0, 0.12})(cue);
                               });
    return LiftOrder(Play(scene, 6s).During(4.9s)).at(0);
  };
  EXPECT_EQ(first_after_swaying(0), 0);
  EXPECT_EQ(first_after_swaying(10), 1);

  for (const int limit : {1, 2}) {
    Creature unfair = Reactive(Quadruped(), {.max_moving_feet = limit});
    unfair.spec.legs[0].step_weight = 100;
    unfair.spec.legs[1].step_weight = 0;
    const Trace trace = Play(Walking(unfair, 0.6), 10s);
    const auto favourite = static_cast<double>(trace.Events(EventType::kPlant, 0).size());
    EXPECT_THAT(FewestPlants(trace), IsOver(favourite / 2)) << limit << " at a time";
    ExpectSureFooted(trace);
  }
}

TEST(Reactive, MovingFeetAreLimited) {
  EXPECT_EQ(MostFeetMoving(Reactive(Biped(), {.max_moving_feet = 1}), 100'000), 1);
  EXPECT_EQ(MostFeetMoving(Reactive(Quadruped(), {.max_moving_feet = 2}), 100'000), 2);
  EXPECT_EQ(MostFeetMoving(Reactive(Quadruped(), {.max_moving_feet = 1}), 5'000), 1);
  EXPECT_GT(MostFeetMoving(Quadruped(), 5'000), 2) << "a phased gait has no limit";
}

TEST(Reactive, TwoMovingFeetOfFourAreDiagonal) {
  const Trace trace = Play(Turning(Reactive(Quadruped()), 0.9, 20_deg_per_s), 8s);
  int pairs = 0;
  for (const Frame& frame : trace.frames) {
    if (FeetUp(trace, frame) < 2) continue;
    Point middle_m = Point::Zero();
    for (int leg = 0; leg < 4; ++leg) {
      middle_m += trace.legs[leg].home_m * (frame.planted(leg) ? 0.5 : -0.5);
    }
    ASSERT_LT(middle_m.norm(), 20_mm) << "at tick " << frame.tick;
    ++pairs;
  }
  EXPECT_GT(pairs, std::ssize(trace.frames) / 2);
}

TEST(Reactive, StepsQuickenWithTravelOrTurning) {
  const auto swing_s = [](const Move& move, float duration = 1) {
    return MeanSwingS(Play(Following(Reactive(Biped(), {.duration = duration}), {move}), 8s));
  };
  const double slow_s = swing_s({.forward_mps = 0.3});
  const double brisk_s = swing_s({.forward_mps = 0.9});
  EXPECT_LT(brisk_s, 0.9 * slow_s);
  EXPECT_LT(swing_s({.forward_mps = 1.8}), 0.8 * brisk_s);
  const double turning_s = swing_s({.forward_mps = 0.3, .turn_rad_per_s = 120_deg});
  EXPECT_LT(turning_s, 0.9 * slow_s);
  EXPECT_LT(swing_s({.turn_rad_per_s = 240_deg}), 0.7 * swing_s({.turn_rad_per_s = 60_deg}));
  EXPECT_NEAR(swing_s({.forward_mps = 0.3}, 0.5f) / slow_s, 0.5, 0.05);
}

TEST(Reactive, FeetAreSureOnStairsAndHills) {
  for (const Creature& creature :
       {Reactive(Biped(kHumanLegs)), Reactive(Quadruped({0.4, 0.4, 0.92}))}) {
    for (const int delay_ticks : {0, 3}) {
      SCOPED_TRACE(testing::Message() << creature.name << ", " << delay_ticks << " ticks late");
      const Scenario walk = Walking(creature, 0.6).AnsweredBy(Late(delay_ticks));
      const Trace stairs = Play(walk.On(Stairs(0.16, 0.3, 5)), 13s);
      EXPECT_GT(HeightRangeM(stairs, stairs.Joint("pelvis")), 0.75);
      ExpectSureFooted(stairs);
      const Scenario curve = Turning(creature, 1.1, 15_deg_per_s).AnsweredBy(Late(delay_ticks));
      ExpectSureFooted(Play(curve.On(Hills()), 10s).During(kWait), 10_mm);
    }
  }
}

TEST(Reactive, SteeredBodyCrossesHillsAndStairs) {
  for (const Creature& creature :
       {Reactive(Biped(kHumanLegs)), Reactive(Quadruped({0.4, 0.4, 0.92}))}) {
    for (const Terrain& terrain : {Hills(), Stairs(0.12, 0.3, 5)}) {
      const Scenario scene = Steered(creature).On(terrain).AnsweredBy(Late(2));
      const Trace trace =
          Play(scene.At(1s, [](const Cue& cue) { cue.input.intent = {Vec3(0, 0, 0.7f)}; }), 12s);
      EXPECT_GT(trace.frames.back().root.translation().z(), 7);
      EXPECT_THAT(trace.Events(EventType::kFall), IsEmpty());
      ExpectSureFooted(trace.During(1s), 10_mm);
    }
  }
}

TEST(Reactive, FeetKeepUpInAnyDirectionAndThenRest) {
  const std::vector<Move> moves = {
      {3s, 0.15}, {3s, 2}, {3s, -0.6}, {3s, 0, 0.5}, {3s, 0, 0, 120_deg}, {3s, 0.8, 0, -60_deg}};
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const Move& move : moves) {
      SCOPED_TRACE(testing::Message() << "forward " << move.forward_mps << ", left "
                                      << move.left_mps << ", turning " << move.turn_rad_per_s);
      const Trace trace = Play(Following(Reactive(creature), {move}), 7s);
      ExpectSureFooted(trace);
      EXPECT_THAT(NarrowestLegGap(trace), IsOver(0.04 * trace.rig->leg_length));
      EXPECT_THAT(trace.During(StopsAfter(3s) + 1s).steps(), IsEmpty());
    }
  }
}

TEST(Reactive, StepIsProbedAtItsTargetAndItsMidpoint) {
  const Trace trace = Play(Walking(Reactive(Biped()), 1.2).AnsweredBy(Late(2)), 5s);
  const std::vector<Event> prints = trace.During(2s).Events(EventType::kPlant, 0);
  ASSERT_GT(prints.size(), 3);
  for (size_t i = 1; i < prints.size(); ++i) {
    const Point middle_m = (prints[i - 1].position_m + prints[i].position_m) / 2;
    const auto probed_within = [&](const Point& place_m, double radius_m) {
      const Trace step = trace.During(Seconds(prints[i - 1].time_s), Seconds(prints[i].time_s));
      return std::ranges::any_of(step.frames, [&](const Frame& frame) {
        return std::ranges::any_of(frame.answers, [&](const Sample& answer) {
          return answer.contact == Contact::kHit && (answer.point_m - place_m).norm() < radius_m;
        });
      });
    };
    EXPECT_TRUE(probed_within(middle_m, 40_mm)) << "step " << i;
    EXPECT_TRUE(probed_within(prints[i].position_m, 80_mm)) << "step " << i;
    EXPECT_FALSE(prints[i].guessed);
  }
}

TEST(Reactive, TrunkBobsAndSwaysOverTheStandingFoot) {
  const Trace trace = Play(Walking(Reactive(Biped()), 0.6), 6s).During(2s);
  const int pelvis = trace.Joint("pelvis");
  EXPECT_GT(HeightRangeM(trace, pelvis), 4_mm);
  EXPECT_GT(Mean(trace,
                 [&](const Frame& frame) {
                   const int over = int{frame.planted(0)} - int{frame.planted(1)};
                   return over * trace.legs[0].home_m.x() > 0
                              ? frame.FromRoot(frame.At(pelvis)).x()
                              : -frame.FromRoot(frame.At(pelvis)).x() * std::abs(over);
                 }),
            3_mm);
}

}  // namespace
}  // namespace footfall::scenario
