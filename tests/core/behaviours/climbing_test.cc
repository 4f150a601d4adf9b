// Walls, ceilings and the corners between them.
#include <bit>
#include <limits>

#include "core/history/placing.h"
#include "core/math/rotation.h"
#include "core/world/world.h"
#include "tests/core/behaviours/climbing_scenes.h"
#include "tests/scenario/play.h"
#include "tests/support/matchers.h"

namespace footfall::scenario {
namespace {

const Stage kWallUp = {.origin_m = {3, 5, -2}, .tilt = Pitch(Radians(-90))};
const Stage kWallAlong = {.origin_m = {3, 5, -2}, .tilt = Bank(Radians(90))};
const Stage kCeiling = {.origin_m = {3, 5, -2}, .tilt = Bank(Radians(180))};

Point UpOfRoot(const Frame& frame) { return frame.root.linear() * Point::UnitY(); }

// Of a planted foot's nearest point, above the surface or in it.
Measurement WorstGrip(const Trace& trace, const Distance& distance) {
  Measurement worst;
  for (const Frame& frame : trace.frames) {
    for (int leg = 0; leg < trace.leg_count(); ++leg) {
      double gap_m = std::numeric_limits<double>::infinity();
      for (const Marker& marker : trace.legs[leg].sole)
        gap_m = std::min(gap_m, distance(frame.At(marker)));
      worst.KeepMost(frame.planted(leg) ? std::abs(gap_m) : -gap_m, trace, trace.legs[leg].name,
                     frame);
    }
  }
  return worst;
}

// Of a planted foot's stillest point, in one tick.
Measurement WorstSlip(const Trace& trace) {
  Measurement worst;
  for (int leg = 0; leg < trace.leg_count(); ++leg) {
    for (const Stance stance : trace.Stances(leg)) {
      for (size_t i = 1; i < stance.size(); ++i) {
        double slip_m = std::numeric_limits<double>::infinity();
        for (const Marker& marker : trace.legs[leg].sole) {
          slip_m = std::min(slip_m, (stance[i].At(marker) - stance[i - 1].At(marker)).norm());
        }
        worst.KeepMost(slip_m, trace, trace.legs[leg].name, stance[i]);
      }
    }
  }
  return worst;
}

void ExpectOnSurface(const Trace& trace, const Surface& surface) {
  EXPECT_THAT(LeastBodyGap(trace, surface.distance), IsOver(-5_mm));
  EXPECT_THAT(WorstGrip(trace, surface.distance), IsUnder(15_mm));
  EXPECT_THAT(WorstSlip(trace), IsUnder(10_mm));
  EXPECT_THAT(EventFaults(trace), testing::IsEmpty());
  for (const Event& plant : trace.Events(EventType::kPlant)) {
    EXPECT_NEAR(surface.distance(plant.position_m), 0, 5_mm) << testing::PrintToString(plant);
    const Point off_m = plant.position_m + 10_mm * plant.normal.cast<double>();
    EXPECT_GT(surface.distance(off_m), 4_mm) << testing::PrintToString(plant);
  }
}

TEST(BeyondWalking, WallAndCeilingAreGround) {
  for (const Stage& stage : {kWallUp, kWallAlong, kCeiling}) {
    for (const Creature& creature : {Biped(kHumanLegs), Quadruped(), Spider()}) {
      for (const Scenario& course :
           {Turning(creature, 0.8, 30_deg_per_s), Walking(creature, 0.7).On(Slope(15_deg)),
            Walking(creature, 0.6).On(Stairs(0.08, 0.35, 4))}) {
        SCOPED_TRACE(creature.name);
        const Trace upright = Play(course, 6s);
        const Trace turned = Play(course.On(stage), 6s);
        ExpectSureFooted(turned.During(0.4s));
        EXPECT_EQ(turned.steps().size(), upright.steps().size());
      }
    }
  }

  // In the stage's frame, where the ceiling's gravity is +Y and the wall's -X.
  const Scenario standing = Standing(WithEars(Quadruped()));
  const Trace floor = Play(standing, 3s);
  const auto moved = [&](const Stage& stage, std::string_view joint) -> Point {
    const Trace turned = Play(standing.On(stage), 3s);
    return turned.At(turned.frames.back(), joint) - floor.At(floor.frames.back(), joint);
  };
  EXPECT_GT(moved(kCeiling, "tail4").y(), 0.15);
  EXPECT_LT(moved(kWallAlong, "tail4").x(), -0.08);
  EXPECT_LT(moved(kWallAlong, "ear_l2").x() - moved(kWallAlong, "ear_l1").x(), -3_mm);
}

TEST(BeyondWalking, CornersAreCrossedFootByFoot) {
  for (const Creature& creature : {Quadruped(), Hexapod(), Spider()}) {
    for (const Surface& surface : {InsideCorner(0), InsideCorner(0.6), OutsideCorner(0),
                                   OutsideCorner(0.6), InsideOfPipe(1), Sphere(0.9)}) {
      SCOPED_TRACE(creature.name + " on " + surface.name);
      const Trace trace = Play(Crossing(creature, surface, 0.5), 8s).During(0.5s);
      ExpectOnSurface(trace, surface);
      EXPECT_THAT(FewestPlants(trace), IsOver(6));
      EXPECT_THAT(Least(trace, "feet down",
                        [](const Frame& frame) { return std::popcount(frame.planted_legs); }),
                  IsOver(trace.leg_count() / 2.0 - 1.5));
      const Frame& last = trace.frames.back();
      EXPECT_LT(AngleBetween(trace.Direction(last, trace.Joint("pelvis"), Point::UnitY()),
                             UpOfRoot(last)),
                20_deg);
    }
  }

  const Recording recording = PlayTogether({Crossing(Spider(), InsideCorner(0), 0.5)}, 6s);
  ExpectSameBitsAtEveryWidth(recording);
  World world;
  TickOutputs outputs;
  for (const TickInputs& tick : recording.ticks) StepOrThrow(world, tick, outputs);
  Pose pose = {.rig = recording.traces[0].rig};
  pose.Assign(outputs.poses[0]);
  const std::vector<Capsule> capsules = PlaceCapsules(pose, Convention::kGltf);
  ASSERT_EQ(capsules.size(), pose.rig->hitboxes.size());
  for (size_t i = 0; i < capsules.size(); ++i) {
    const Hitbox& box = pose.rig->hitboxes[i];
    const Point start_m =
        recording.traces[0].frames.back().At({box.joint, box.start.cast<double>()});
    EXPECT_LT((capsules[i].start_m - start_m).norm(), 0.1_mm);
  }
}

Scenario Climbing(const Creature& creature, const Surface& surface) {
  return Steered(creature).On(surface.terrain).At(0s, [](const Cue& cue) {
    cue.input.root = Root();  // Under any roof.
    cue.input.clings = true;
    cue.input.intent = Intent{{0, 0, 0.6f}};
  });
}

Scenario LettingGo(const Scenario& scenario, Seconds time) {
  return scenario.At(time, [](const Cue& cue) {
    cue.input.clings = false;
    cue.input.intent = Intent();
  });
}

TEST(BeyondWalking, SteeredClimberClingsAndDrops) {
  const Surface box = Box(2, 1.5);
  const Surface room = Room(2);
  for (const Creature& creature : {Quadruped(), Hexapod(), Spider()}) {
    SCOPED_TRACE(creature.name);
    const Trace over = Play(Climbing(creature, box), 17s).During(0.5s);
    ExpectOnSurface(over, box);
    EXPECT_THAT(over.Events(EventType::kFall), testing::IsEmpty());
    EXPECT_THAT(
        Most(over, "height", [](const Frame& frame) { return frame.root.translation().y(); }),
        IsOver(1.95));
    const Frame& beyond = over.frames.back();
    EXPECT_GT(beyond.root.translation().z(), 4);
    EXPECT_LT(std::abs(beyond.root.translation().x()), 0.3);
    EXPECT_LT(AngleBetween(UpOfRoot(beyond), Point::UnitY()), 2_deg);

    for (const auto& [surface, time] : {std::pair{&box, 4.4s}, {&room, 8.5s}}) {
      SCOPED_TRACE(surface->name);
      const Trace dropped = Play(LettingGo(Climbing(creature, *surface), time), time + 4s);
      EXPECT_LT(UpOfRoot(dropped.FrameAt(time - 0.1s)).y(), 0.3);
      EXPECT_EQ(dropped.Events(EventType::kFall).size(), 1);
      EXPECT_EQ(dropped.Events(EventType::kLand).size(), 1);
      const Frame& last = dropped.frames.back();
      EXPECT_LT(AngleBetween(UpOfRoot(last), Point::UnitY()), 0.1_deg);
      EXPECT_NEAR(surface->distance(last.root.translation()), 0, 0.1);
      EXPECT_EQ(std::popcount(last.planted_legs), dropped.leg_count());
      EXPECT_THAT(LeastBodyGap(dropped.During(time), surface->distance), IsOver(-0.05));
    }
  }
}

TEST(BeyondWalking, ClimberDropsFromASolidRoofAndNotOntoIt) {
  for (const double thickness_m : {0.1, 0.25, 1.2}) {
    const double top_m = 2 + thickness_m;
    const Terrain roofed =
        Strips({{.corners = {{-20, 0}, {1.5, 0}, {1.5, 2}, {-3, 2}, {-3, top_m}, {20, top_m}}}});
    for (const Seconds stops : {7.5s, 20.0s}) {
      const Scenario hanging = Climbing(Spider(), {"a roof", roofed}).At(stops, [](const Cue& cue) {
        cue.input.intent = Intent();
      });
      const Trace trace = Play(LettingGo(hanging, 9s), 12s);
      EXPECT_LT(UpOfRoot(trace.FrameAt(8.9s)).y(), -0.9);
      EXPECT_NEAR(trace.frames.back().root.translation().y(), 0, 0.02) << thickness_m;
    }
  }
}

TEST(BeyondWalking, ClimberTakesLateAnswersAndLongTicks) {
  const Surface corner = InsideCorner(0.4);
  const Scenario crossing = Crossing(Spider(), corner, 0.4);
  for (const Trace& trace :
       {Play(crossing.AnsweredBy(Late(2)), 8s), Play(crossing.AnsweredBy({.casts_rays = true}), 8s),
        Play(crossing, 8s, {.rate_hz = 30})}) {
    EXPECT_THAT(LeastBodyGap(trace, corner.distance), IsOver(-5_mm));
    EXPECT_THAT(WorstGrip(trace.During(0.5s), corner.distance), IsUnder(30_mm));
  }
}

TEST(BeyondWalking, ClimberBackOnTheFloorWalksAsAnyOther) {
  const Surface corner = InsideCorner(0.4);
  const Scenario there_and_back =
      Following(Spider(), {{5s, 0.5}, {5.5s, -0.5}, {kForever, 0, 0.3}});
  const Trace trace = Play(there_and_back.On(corner.terrain).EachTick([&](const Cue& cue) {
    const double x_m = cue.input.root->position_m.x();
    cue.input.root = corner.root(cue.input.root->position_m.z());
    cue.input.root->position_m.x() = x_m;
    cue.input.clings = cue.time < 11s;
  }),
                           16s);
  EXPECT_THAT(WorstGrip(trace.During(0.5s), corner.distance), IsUnder(15_mm));
  ExpectSureFooted(trace.During(12s));
}

}  // namespace
}  // namespace footfall::scenario
