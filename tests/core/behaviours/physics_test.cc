// The forces on one steered body.
#include <array>
#include <cmath>
#include <limits>

#include "core/physics/hover.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/creature_group.h"
#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

double TrunkTilt(const Trace& trace, const Frame& frame) {
  return SwingOf(WorldTurn(trace, frame, "pelvis"), Point::UnitY());
}

double RootYawOf(const Frame& frame) {
  return std::atan2(frame.root.linear()(0, 2), frame.root.linear()(2, 2));
}

Script Jolted(const Creature& creature, const Vec3& by_mps) {
  return Shoved({.linear_ns = by_mps * HullOf(creature).mass_kg});
}

TEST(Physics, SteeringIsAForce) {
  for (const float mass_kg : {20.0f, 50.0f}) {
    Creature dog = Quadruped();
    dog.spec.physics = {.mass_kg = mass_kg, .steering_force_n = 60};
    for (const double rate_hz : {30, 60, 144}) {
      SCOPED_TRACE(testing::Message() << mass_kg << " kg at " << rate_hz << " Hz");
      const Trace trace =
          Play(Steered(dog).At(0.5s, Wanting({0, 0, 4})).At(2s, Shoved({{0.5f * mass_kg, 0, 0}})),
               3s, {.rate_hz = rate_hz});
      const double gained_mps = (RootVelocityAt(trace, 1.11s) - RootVelocityAt(trace, 0.61s)).z();
      EXPECT_NEAR(gained_mps / 0.5, 60 / mass_kg, 0.02 * 60 / mass_kg);
      EXPECT_NEAR(
          Most(trace, "root",
               [&](const Frame& frame) {
                 return frame.tick < 3 ? 0 : RootVelocityAt(trace, frame.time - frame.dt / 2).x();
               })
              .value,
          0.5, 0.02 * 0.5);
    }
  }
}

TEST(Physics, MassGoesWithTheCubeOfScale) {
  const auto rig = Biped().Build();
  World world;
  TickOutputs outputs;
  StepOrThrow(world, {.spawns = {{1, rig, {}, 2, BodyMode::kSteered}}}, outputs);
  const Impulse shove = {{8 * *rig->spec.physics.mass_kg, 0, 0}};
  StepOrThrow(world, {.creatures = {{.id = 1, .impulse = shove}}}, outputs);
  EXPECT_NEAR(outputs.poses[0].root.position_m.x() * 60, 1, 1e-3);
}

TEST(Physics, ShovedBodyStaggersAndRecovers) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const Vec3& way : {Vec3(1, 0, 0), Vec3(0.6f, 0, -0.8f)}) {
      SCOPED_TRACE(testing::Message() << creature.name << " along " << way.transpose());
      const Vec3 jolt_mps = way * SpeedAt(0.5, creature);
      const Trace trace =
          Play(Steered(Calm(creature)).AnsweredBy(Late(2)).At(1s, Jolted(creature, jolt_mps)), 5s);
      const auto tilt = [&](const Frame& frame) { return TrunkTilt(trace, frame); };
      EXPECT_THAT(Most(trace, "trunk", tilt), IsOver(4_deg));
      EXPECT_THAT(Most(trace.During(3s), "trunk", tilt), IsUnder(2_deg));
      EXPECT_THAT(FewestPlants(trace), IsOver(0.5));
      EXPECT_THAT(trace.Events(EventType::kFall), IsEmpty());
      EXPECT_THAT(trace.During(4s).steps(), IsEmpty());
      EXPECT_NEAR(EndOf(trace).dot(way.cast<double>()) / trace.rig->leg_length, 0.7, 0.4);
      EXPECT_THAT(WorstSink(trace), IsUnder(5_mm));
      EXPECT_THAT(WorstSlide(trace), IsUnder(10_mm));
    }
  }
}

TEST(Physics, HoverSettlesAtRideHeight) {
  // The left feet's probes miss.
  const Terrain edge = Strips({{.left_x_m = 0}});
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    SCOPED_TRACE(creature.name);
    const auto off_m = [](const Frame& frame) { return std::abs(frame.root.translation().y()); };
    for (const Terrain& terrain : {Flat(), edge}) {
      for (const double start_m : {-0.1, 0.15}) {
        const Scenario misplaced =
            Steered(creature).On(terrain).At(0s, StartingAt({0, start_m, 0}));
        EXPECT_THAT(Most(Play(misplaced, 2s).During(1s), "root", off_m), IsUnder(5_mm));
      }
    }
  }

  const Terrain step = Strips({{.corners = {{-5, 0}, {2, 0}, {2, 0.2}, {30, 0.2}}}});
  const Trace trace = Play(Steered(Biped(kHumanLegs)).On(step).At(0.5s, Wanting({0, 0, 1})), 5s);
  EXPECT_NEAR(EndOf(trace).y(), 0.2, 5_mm);
  const auto climb_mps = [&](const Frame& frame) {
    return std::abs(RootVelocityAt(trace, frame.time - frame.dt / 2).y());
  };
  EXPECT_THAT(Most(trace.During(1s), "root", climb_mps), IsUnder(1));
}

TEST(Physics, HoverFavoursTheClosestGround) {
  EXPECT_NEAR(HoverDistance(std::array{0.6f, 1.0f, 1.0f, 1.0f}, 0.2f), 0.66, 1e-6);

  // With one of two feet on a kerb, the mean is half way down from it.
  const Terrain kerb =
      Strips({{.left_x_m = 0}, {.corners = {{-5, 0.1}, {5, 0.1}}, .right_x_m = 0}});
  for (const float share : {0.0f, 0.2f, 1.0f}) {
    Creature person = Biped(kHumanLegs);
    person.spec.physics.hover_mean_share = share;
    EXPECT_NEAR(EndOf(Play(Steered(person).On(kerb), 2s)).y(), 0.1 - 0.05 * share, 2_mm);
  }
}

TEST(Physics, NoFootingMeansFalling) {
  const Creature person = Calm(Biped(kHumanLegs));
  const auto gravity_after_fall = [](const Trace& trace, bool of_hips) {
    const Frame* at = &trace.FrameAt(Seconds(trace.Events(EventType::kFall).at(0).time_s) + 0.06s);
    const auto height = [&](int ticks) {
      return at[ticks].root.translation().y() + (of_hips ? HipHeightM(trace, at[ticks]) : 0);
    };
    return (2 * height(3) - height(0) - height(6)) / std::pow(3 * at->dt.count(), 2);
  };

  // The foot of this ledge is out of a leg's reach, and within that of its probes.
  const Terrain ledge = Strips({{.corners = {{-5, 0}, {2, 0}, {2, -0.95}, {30, -0.95}}}});
  const Trace off = Play(Steered(person).On(ledge).At(0.5s, Wanting({0, 0, 1.2f})), 5s);
  ASSERT_THAT(off.Events(EventType::kFall), SizeIs(1));
  ASSERT_THAT(off.Events(EventType::kLand), SizeIs(1));
  EXPECT_NEAR(gravity_after_fall(off, /*of_hips=*/false), kGravityMps2, 0.05);
  EXPECT_NEAR(off.Events(EventType::kLand)[0].impact_speed_mps, std::sqrt(2 * 9.81 * 0.95), 0.3);
  EXPECT_NEAR(EndOf(off).y(), -0.95, 5_mm);

  for (const Caller& game : {Late(0), Late(6), kSilent}) {
    const Trace trip = Play(Steered(person).AnsweredBy(game).At(1s, Jolted(person, {5, 0, 0})), 5s);
    ASSERT_THAT(trip.Events(EventType::kFall), SizeIs(1));
    EXPECT_THAT(trip.Events(EventType::kLand), SizeIs(1));
    // The root stays on the ground.
    EXPECT_NEAR(gravity_after_fall(trip, /*of_hips=*/true), kGravityMps2, 1);
    EXPECT_NEAR(HipHeightM(trip, trip.frames.back()), trip.hip_height_m(), 20_mm);
    EXPECT_NEAR(EndOf(trip).y(), 0, 1_mm);
    EXPECT_THAT(WorstSink(trip), IsUnder(20_mm));
  }

  const Trace run = Play(Steered(person).At(0.5s, Wanting({0, 0, 4.5f})), 4s);
  EXPECT_GT(std::ranges::count(run.frames, 0u, &Frame::planted_legs), 10);
  EXPECT_THAT(run.Events(EventType::kFall), IsEmpty());
}

TEST(Physics, BodyThatIsThrownUpComesDown) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    SCOPED_TRACE(creature.name);
    const Trace trace = Play(
        Steered(creature).On(Hills()).AnsweredBy(Late(3)).At(1s, Jolted(creature, {8, 5, 3})), 6s);
    EXPECT_NEAR((RootVelocityAt(trace, 1.11s) - RootVelocityAt(trace, 1.61s)).y(), 9.81 / 2, 0.02);
    EXPECT_THAT(trace.Events(EventType::kFall), SizeIs(1));
    EXPECT_THAT(trace.Events(EventType::kLand), SizeIs(1));
    EXPECT_NEAR(trace.terrain.Clearance(EndOf(trace)), 0, 30_mm);
  }
}

TEST(Physics, ReactiveBodyWalksTripsAndFalls) {
  const Terrain ledge = Strips({{.corners = {{-5, 0}, {5, 0}, {5, -1}, {30, -1}}}});
  for (Creature creature : {Biped(), Quadruped()}) {
    for (const LooseFeet loose : {LooseFeet::kDangle, LooseFeet::kTuck}) {
      SCOPED_TRACE(creature.name + (loose == LooseFeet::kTuck ? ", tucking" : ", dangling"));
      creature.spec.stepping = {.mode = SteppingMode::kReactive, .loose_feet = loose};
      const Scenario walker = Steered(creature).On(ledge).AnsweredBy(Late(1));
      const Trace trace = Play(walker.At(0.5s, Jolted(creature, {1.2f, 0, 0}))
                                   .At(2s, Jolted(creature, {-4, 0, 0}))
                                   .At(4s, Wanting({0, 0, 1.5f})),
                               10s);
      EXPECT_THAT(trace.During(0s, 1.9s).Events(EventType::kFall), IsEmpty());
      EXPECT_THAT(trace.During(1.9s, 4s).Events(EventType::kLand), SizeIs(1));
      EXPECT_THAT(trace.Events(EventType::kFall), SizeIs(2));
      EXPECT_THAT(trace.Events(EventType::kLand), SizeIs(2));
      EXPECT_LT((RootVelocityAt(trace, 9.9s) - Point(0, 0, 1.5)).norm(), 0.05);
      EXPECT_NEAR(EndOf(trace).y(), -1, 5_mm);
    }
  }
}

TEST(Physics, UprightDriveRightsAndTurns) {
  for (const Creature& creature : {Calm(Biped(kHumanLegs)), Calm(Quadruped())}) {
    SCOPED_TRACE(creature.name);
    const Hull hull = HullOf(creature);
    const float inertia = hull.mass_kg * hull.gyration_m * hull.gyration_m;
    const Trace tipped =
        Play(Steered(creature).At(1s, Shoved({.angular_nms = {0, 0, 15 * inertia}})), 4s);
    const auto tilt = [&](const Frame& frame) { return TrunkTilt(tipped, frame); };
    const Frame& most = *std::ranges::max_element(tipped.frames, {}, tilt);
    EXPECT_GT(tilt(most), 30_deg);
    EXPECT_THAT(Most(tipped.During(most.time + 1s), "trunk", tilt), IsUnder(2_deg));

    for (const double turn : {170_deg, -170_deg}) {
      const auto facing = [&](const Cue& cue) {
        cue.input.intent = Intent{.yaw_rad = static_cast<float>(100_deg + turn)};
      };
      const Trace trace = Play(Steered(creature).Facing(100_deg).At(0.5s, facing), 4s);
      double turned = 0;
      for (size_t i = 1; i < trace.frames.size(); ++i) {
        turned +=
            std::remainder(RootYawOf(trace.frames[i]) - RootYawOf(trace.frames[i - 1]), 360_deg);
      }
      EXPECT_NEAR(turned, turn, 1_deg);
    }
  }
}

TEST(BadInput, BadImpulseIsRefusedByName) {
  const auto rig = Biped().Build();
  World world;
  TickOutputs outputs;
  StepOrThrow(world, {.spawns = {{1, rig, {}, 1, BodyMode::kSteered}, {2, rig, {{9, 0, 0}}}}},
              outputs);
  const auto refusal = [&](const TickInputs& tick) {
    EXPECT_EQ(world.Step(tick, outputs), absl::OkStatus());
    return outputs.failures.empty() ? "" : std::string(outputs.failures[0].status.message());
  };
  const auto shoving = [&](CreatureId id, const Impulse& impulse) {
    return refusal({.creatures = {{.id = id, .impulse = impulse}}});
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(shoving(1, {{0, nan, 0}}), HasSubstr("impulse.linear_ns: not finite"));
  EXPECT_THAT(shoving(1, {.angular_nms = {2e18f, 0, 0}}), HasSubstr("impulse.angular_nms: 2e+18"));
  EXPECT_THAT(shoving(2, {{nan, 0, 0}}), HasSubstr("impulse.linear_ns: not finite"));

  const auto hitting = [&](uint64_t object, float mass_kg, const Vec3& velocity_mps) {
    Sample hit = {.creature = 1, .contact = Contact::kHit, .object = object};
    hit.object_mass_kg = mass_kg;
    hit.object_velocity_mps = velocity_mps;
    return refusal({.samples = {hit}});
  };
  EXPECT_THAT(hitting(7, -1, Vec3::Zero()), HasSubstr("object_mass_kg: -1"));
  EXPECT_THAT(hitting(7, 1, {nan, 0, 0}), HasSubstr("object_velocity_mps: not finite"));
  EXPECT_THAT(hitting(0, 1, Vec3::Zero()), HasSubstr("object: what has a mass needs an id"));
  EXPECT_EQ(outputs.poses[0].root.position_m, Point::Zero());

  Creature weightless = Biped();
  weightless.spec.physics.mass_kg = 0;
  EXPECT_THAT(std::string(BuildRig(weightless.skeleton, weightless.spec).status().message()),
              HasSubstr("physics.mass_kg"));
}

// Bodies of every size start in one heap, among walls and objects that make no sense.
TEST(BadInput, WildImpulsesStayFinite) {
  const std::vector rigs = {Biped().Build(), Dog().Build(), Spider().Build()};
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    Rng rng(seed);
    const auto any = [&](double least_power, double most_power) {
      return static_cast<float>(std::pow(10, rng.Between(least_power, most_power)));
    };
    const auto any_way = [&](double least_power, double most_power) -> Vec3 {
      return rng.Way().cast<float>() * any(least_power, most_power);
    };
    TickInputs tick;
    for (CreatureId id = 1; id <= 12; ++id) {
      const auto& rig = rigs[id % rigs.size()];
      const float leg_m = id % 2 == 0 ? 0.5f : any(-2.99, 2.99);
      tick.spawns.push_back({id, rig, {}, leg_m / rig->leg_length, BodyMode::kSteered});
    }
    World world;
    TickOutputs outputs;
    while (world.tick() < 300) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", after tick " << world.tick());
      StepOrThrow(world, tick, outputs);
      tick = {.dt_s = rng.Between(0, 1) < 0.9 ? 1.0 / 60 : any(-3.99, -0.5)};
      for (const CreaturePose& pose : outputs.poses) {
        ASSERT_TRUE(pose.root.position_m.allFinite() &&
                    pose.joints.rotation(1).coeffs().allFinite());
        if (rng.Between(0, 1) > 0.1) continue;
        tick.creatures.push_back(
            {.id = pose.id, .impulse = Impulse{any_way(-9, 17.9), any_way(-9, 17.9)}});
        if (rng.Between(0, 1) < 0.3) tick.creatures.back().root = Root();
      }
      for (const Event& event : outputs.events) {
        ASSERT_TRUE(event.position_m.allFinite() && event.impulse_ns.allFinite());
      }
      for (const Probe& probe : outputs.probes) {
        ASSERT_TRUE(probe.origin_m.allFinite() && probe.direction.allFinite());
        const Point hit_m = Moved(probe.origin_m, probe.direction * (probe.length_m * any(-1, 0)));
        Sample hit = {probe.creature, probe.id, Contact::kHit, hit_m, -probe.direction};
        hit.object = 1 + probe.id % 3;
        hit.object_mass_kg = any(-40, 14.9);
        hit.object_velocity_mps = any_way(-3, 2.9);
        tick.samples.push_back(hit);
      }
    }
    // A reader refuses what is not finite, so this covers the state that no output shows.
    EXPECT_EQ(World().Restore(world.Save(), rigs).status(), absl::OkStatus()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace footfall::scenario
