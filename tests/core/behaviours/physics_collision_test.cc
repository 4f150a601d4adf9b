// Steered bodies against each other, walls, and the caller's objects.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/physics/collider.h"
#include "core/physics/reactions.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/measures.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;

Creature Coasting(Creature creature, float mass_kg) {
  creature.spec.physics = {.mass_kg = mass_kg, .steering_force_n = 0};
  return creature;
}

Collider CapsuleOf(const Hull& hull, const Point& root_m, const Vec3& forward, float scale = 1) {
  return {.root_m = root_m,
          .forward = forward,
          .ahead_m = hull.centre_m * scale,
          .half_length_m = hull.half_length_m * scale,
          .radius_m = hull.radius_m * scale};
}

Collider CapsuleOf(const Trace& trace, const Frame& frame) {
  return CapsuleOf(trace.rig->anatomy->metrics.hull, frame.root.translation(),
                   frame.root.linear().col(2).cast<float>());
}

Measurement WorstOverlap(const Trace& one, const Trace& other) {
  return Most(one, "hull", [&](const Frame& frame) {
    return -Separate(CapsuleOf(one, frame), CapsuleOf(other, other.frames[frame.tick - 1]), 0)
                .gap_m;
  });
}

Point ImpulseTold(const Trace& trace, EventType type, uint64_t target) {
  Point sum_ns = Point::Zero();
  for (const Event& event : trace.Events(type)) {
    if (event.target == target) sum_ns += event.impulse_ns.cast<double>();
  }
  return sum_ns;
}

// A game with one wide crate on a level floor, which slides along Z without friction.
struct CrateGame {
  static constexpr uint64_t kCrate = 77;

  void Play(const Creature& creature, const Impulse& shove, int delay_ticks) {
    const Terrain floor = Flat();
    const Terrain crate = Strips({{.corners = {{0, 0}, {0, 0.6}, {1, 0.6}, {1, 0}}}});
    World world;
    TickOutputs outputs;
    std::map<uint64_t, TickInputs> ticks;
    ticks[0].spawns = {{.id = 1, .rig = creature.Build(), .mode = BodyMode::kSteered}};
    ticks[30].creatures = {{.id = 1, .impulse = shove}};
    const Hull hull = HullOf(creature);
    while (world.tick() < 240) {
      StepOrThrow(world, ticks[world.tick()], outputs);
      for (const Event& event : outputs.events) {
        if (event.type == EventType::kPush && event.target == kCrate) {
          speed_mps += event.impulse_ns.z() / mass_kg;
        }
      }
      face_m += speed_mps / 60;
      const Point& root_m = outputs.poses[0].root.position_m;
      body_mps = (root_m.z() - std::exchange(body_m, root_m).z()) * 60;
      overlap_m = std::max(overlap_m, root_m.z() + hull.reach_m() - face_m);
      for (Probe probe : outputs.probes) {
        const Sample ground = floor.Cast(probe);
        probe.origin_m.z() -= face_m;
        Sample hit = crate.Cast(probe);
        hit.point_m.z() += face_m;
        hit.object = kCrate;
        hit.object_mass_kg = mass_kg;
        hit.object_velocity_mps = {0, 0, speed_mps};
        ticks[world.tick() + delay_ticks].samples.push_back(hit.contact == Contact::kMiss ? ground
                                                                                          : hit);
      }
    }
  }

  float mass_kg;
  double face_m = 1.5;
  float speed_mps = 0;
  Point body_m = Point::Zero();
  double body_mps = 0;
  double overlap_m = -1;
};

TEST(Physics, BodiesPushEachOther) {
  const Scenario dog = Steered(Coasting(Quadruped(), 30)).At(0.5s, Shoved({{0, 0, 30 * 1.5f}}));
  const Scenario person = Steered(Coasting(Biped(), 20)).As(2).At(0s, StartingAt({0.1, 0, 1.5}));
  const std::vector traces = PlayTogether({dog, person}, 3s).traces;
  const Point person_ns = 20 * RootVelocityAt(traces[1], 2.9s);
  EXPECT_GT(person_ns.z(), 15);
  EXPECT_LT((30 * RootVelocityAt(traces[0], 2.9s) + person_ns - Point(0, 0, 45)).norm(), 0.05);
  EXPECT_NEAR(WorstOverlap(traces[0], traces[1]).value, 0, 20_mm);
  EXPECT_LT((ImpulseTold(traces[0], EventType::kBump, 2) - person_ns).norm(), 0.05);
  EXPECT_LT((ImpulseTold(traces[1], EventType::kBump, 1) + person_ns).norm(), 0.05);

  for (const int delay_ticks : {0, 4}) {
    for (const float crate_kg : {5.0f, 60.0f}) {
      SCOPED_TRACE(testing::Message() << crate_kg << " kg, " << delay_ticks << " ticks late");
      CrateGame game = {.mass_kg = crate_kg};
      game.Play(Coasting(Quadruped(), 30), {{0, 0, 30}}, delay_ticks);
      EXPECT_NEAR(game.speed_mps, 1.2 * 30 / (30 + crate_kg), 0.02);  // With its bounce of 0.2.
      EXPECT_NEAR(30 * game.body_mps + crate_kg * game.speed_mps, 30, 0.1);
      EXPECT_NEAR(game.overlap_m, 0, 20_mm);
      EXPECT_NEAR(game.body_m.y(), 0, 5_mm);
    }
  }
}

TEST(Physics, PlacedCreatureIsImmovable) {
  const Scenario bystander = Steered(Biped()).As(2).At(0s, StartingAt({0.05, 0, 1.5}));
  const std::vector traces = PlayTogether({Walking(Quadruped(), 1), bystander}, 5s).traces;
  EXPECT_NEAR(WorstOverlap(traces[0], traces[1]).value, 0, 20_mm);
  EXPECT_GT(EndOf(traces[1]).x(), 0.2);
  EXPECT_EQ(EndOf(traces[0]), EndOf(Play(Walking(Quadruped(), 1), 5s)));
  EXPECT_THAT(traces[0].Events(EventType::kBump), IsEmpty());

  Creature ghost = Quadruped();
  ghost.spec.physics.collides = false;
  EXPECT_EQ(EndOf(PlayTogether({Walking(ghost, 1), bystander}, 5s).traces[1]).x(), 0.05);
}

TEST(Physics, LastingPushIsToldFourTimesASecond) {
  const Scenario pusher = Steered(Biped()).At(0s, Wanting({0, 0, 2}));
  const Scenario post = Standing(Biped()).As(2).EachTick(StartingAt({0, 0, 0.5}));
  const Trace trace = PlayTogether({pusher, post}, 4s).traces[0].During(2s);
  EXPECT_NEAR(trace.Events(EventType::kBump).size(), 8, 1);
  const double force_n = *trace.rig->spec.physics.steering_force_n;
  EXPECT_NEAR(ImpulseTold(trace, EventType::kBump, 2).z(), 2 * force_n, 0.3 * force_n);
}

// They are spawned on top of each other, and all press towards the middle.
TEST(Physics, DensePileOfMixedSizesHolds) {
  const std::vector rigs = {Biped().Build(), Quadruped().Build(), Hexapod().Build()};
  TickInputs tick;
  for (CreatureId id = 1; id <= 60; ++id) {
    const float scale = id == 1 ? 8 : id <= 4 ? 0.02f : 0.7f + 0.1f * static_cast<float>(id % 7);
    tick.spawns.push_back({id, rigs[id % rigs.size()], {}, scale, BodyMode::kSteered});
  }
  const auto backwards = [](int count, absl::FunctionRef<void(int)> work) {
    while (count-- > 0) work(count);
  };
  World world;
  World twin;
  TickOutputs outputs;
  TickOutputs twins;
  double overlap_m = 0;
  double farthest_m = 0;
  while (world.tick() < 360) {
    StepOrThrow(world, tick, outputs);
    ASSERT_EQ(twin.Step(tick, twins, backwards), absl::OkStatus());
    ASSERT_EQ(BitsOf(twins), BitsOf(outputs));
    tick = {};
    std::vector<Collider> middling;
    for (const CreaturePose& pose : outputs.poses) {
      const Point& root_m = pose.root.position_m;
      tick.creatures.push_back({.id = pose.id, .intent = Intent{-root_m.cast<float>()}});
      farthest_m = std::max(farthest_m, root_m.norm());
      if (world.tick() < 120 || pose.id <= 4 || pose.rig == rigs[2].get()) continue;
      const Collider capsule = CapsuleOf(pose.rig->anatomy->metrics.hull, root_m,
                                         Heading(pose.root.yaw_rad).forward(), pose.scale);
      for (const Collider& other : middling) {
        overlap_m = std::max<double>(overlap_m, -Separate(capsule, other, 0).gap_m);
      }
      middling.push_back(capsule);
    }
  }
  EXPECT_LT(overlap_m, 20_mm);
  EXPECT_LT(farthest_m, 6);
}

TEST(Physics, WallsStopTheBody) {
  const Terrain corner = Walls({{{-20, 0, 2}, {6, 0, 2}, 5}, {{6, 0, 2}, {6, 0, -20}}});
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    SCOPED_TRACE(creature.name);
    const auto into_wall_m = [](const Trace& trace) {
      return Most(trace, "hull", [&](const Frame& frame) {
        const Collider hull = CapsuleOf(trace, frame);
        const Point far_m = Moved(hull.centre_m(), hull.forward.cwiseAbs() * hull.half_length_m);
        return std::max(far_m.z() - 2, far_m.x() - 6) + hull.radius_m;
      });
    };
    const Scenario walker = Steered(creature).On(corner).AnsweredBy(Late(2));
    const Trace walked = Play(walker.At(0.5s, Wanting({0.6f, 0, 0.6f})), 14s);
    EXPECT_LT((RootVelocityAt(walked, 7s) - Point(0.6, 0, 0)).norm(), 0.02);
    EXPECT_THAT(into_wall_m(walked), IsUnder(0));
    EXPECT_GT(EndOf(walked).x(), 5);

    // No force of its own keeps this one off the wall.
    const Scenario puck = Steered(Coasting(creature, 10)).On(corner).AnsweredBy(Late(2));
    const Trace slid = Play(puck.At(0.5s, Shoved({{8, 0, 10}})), 4s);
    EXPECT_NEAR(into_wall_m(slid).value, 0, 20_mm);
    EXPECT_LT((RootVelocityAt(slid, 3.9s) - Point(0.8, 0, -0.2)).norm(), 0.02);
    EXPECT_LT((ImpulseTold(slid, EventType::kPush, 0) - Point(0, 0, 12)).norm(), 0.2);
    EXPECT_EQ(slid.Events(EventType::kPush).at(0).surface, 5);

    const Trace hurled = Play(walker.At(0.5s, Shoved({{0, 0, 20 * HullOf(creature).mass_kg}})), 4s);
    EXPECT_THAT(into_wall_m(hurled.During(1.5s)), IsUnder(20_mm));
    EXPECT_NEAR(EndOf(hurled).y(), 0, 5_mm);
  }

  const Terrain kerb =
      Strips({{.corners = {{-5, 0}, {2, 0}, {2, 0.2}, {2.1, 0.2}, {2.1, 0}, {30, 0}}}});
  for (const float clearance_m : {0.17f, 0.23f}) {
    Creature person = Biped(kHumanLegs);
    person.spec.physics.clearance_legs = clearance_m / 0.8f;
    const Trace trace = Play(Steered(person).On(kerb).At(0.5s, Wanting({0, 0, 1})), 6s);
    EXPECT_EQ(EndOf(trace).z() > 2, clearance_m > 0.2) << "with a clearance of " << clearance_m;
  }
}

TEST(Physics, WallEndsWhereItsProbesMiss) {
  const Terrain screen = Walls({{{-20, 0, 2}, {3, 0, 2}}});
  const Trace trace = Play(
      Steered(Quadruped()).On(screen).AnsweredBy(kLossy).At(0.5s, Wanting({0.6f, 0, 0.6f})), 12s);
  EXPECT_GT(EndOf(trace).z(), 3.5);
}

TEST(Physics, EveryBumpInACrushIsTold) {
  const auto rig = Biped().Build();
  constexpr int kAround = 3 * kMaxReactions / 2;
  constexpr float kGiantScale = 20;
  const Hull hull = HullOf(Biped());
  const double ring_m = (kGiantScale + 1.1) * hull.radius_m;
  TickInputs tick = {.spawns = {{1, rig, {}, kGiantScale, BodyMode::kSteered}}};
  for (CreatureId id = 2; id < 2 + kAround; ++id) {
    const Vec3 out = Heading(2 * kPi * static_cast<float>(id) / kAround).forward();
    const Point place_m = Moved(out.cast<double>() * ring_m + Point(0, 4, 0),
                                Vec3(0, 0, (kGiantScale - 1) * hull.centre_m));
    tick.spawns.push_back({id, rig, {place_m}, 1, BodyMode::kSteered});
    tick.creatures.push_back({.id = id, .impulse = Impulse{-out * hull.mass_kg * 2}});
  }
  World world;
  TickOutputs outputs;
  std::set<uint64_t> bumped;
  for (int i = 0; i < 6; ++i) {
    StepOrThrow(world, std::exchange(tick, {}), outputs);
    for (const Event& event : outputs.events) {
      if (event.creature == 1 && event.type == EventType::kBump) bumped.insert(event.target);
    }
  }
  EXPECT_EQ(bumped.size(), kAround);
}

}  // namespace
}  // namespace footfall::scenario
