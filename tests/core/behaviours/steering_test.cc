// A body that the service moves.
#include <cmath>

#include "tests/core/behaviours/physics_scenes.h"
#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

Scenario HeadingForward(const Creature& creature, double froude) {
  const auto speed_mps = static_cast<float>(SpeedAt(froude, creature));
  return Steered(creature).AnsweredBy(Late(1)).At(kWait, Wanting({0, 0, speed_mps}));
}

TEST(Steering, BodyFollowsItsIntentOverHills) {
  for (const Creature& creature : {Biped(), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    const Scenario steered = Steered(creature).On(Hills()).AnsweredBy(Late(2));
    const Trace trace =
        Play(steered.At(0.5s, Wanting({0.8f, 0, 0.6f})).At(8s, Wanting({0, 0, 0})), 12s);
    const auto root_at = [&](Seconds time) -> Point {
      return trace.FrameAt(time).root.translation();
    };
    const Point velocity_mps = (root_at(7s) - root_at(3s)) / 4;
    EXPECT_NEAR(velocity_mps.x(), 0.8, 0.02);
    EXPECT_NEAR(velocity_mps.z(), 0.6, 0.02);
    EXPECT_LT(AngleBetween(trace.FrameAt(3s).root.linear().col(2), {0.8, 0, 0.6}), 2_deg);
    EXPECT_LT((root_at(11.9s) - root_at(11s)).norm(), 1_mm);

    const auto off_the_ground = [&](const Frame& frame) {
      return std::abs(trace.terrain.Clearance(frame.root.translation()));
    };
    EXPECT_THAT(Most(trace, "root", off_the_ground), IsUnder(0.15 * trace.rig->leg_length));
    EXPECT_THAT(trace.Events(EventType::kFall), IsEmpty());
    ExpectSureFooted(trace.During(0.5s), 10_mm);
  }
}

TEST(Steering, BodyClimbsStairsAtAWalkAndAtARun) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const double froude : {0.1, 0.8}) {
      SCOPED_TRACE(testing::Message() << creature.name << " at Froude number " << froude);
      const Trace trace = Play(HeadingForward(creature, froude).On(Stairs(0.09, 0.22, 6)), 16s);
      EXPECT_GT(HeightRangeM(trace, trace.Joint("pelvis")), 0.5);
      EXPECT_NEAR(EndOf(trace).y(), 0, 10_mm);
      EXPECT_THAT(trace.Events(EventType::kFall), IsEmpty());
      EXPECT_THAT(WorstSink(trace), IsUnder(10_mm));
    }
  }
}

TEST(Steering, BodyFallsOffALedgeAndWalksOn) {
  const Terrain cliff = Strips({{.corners = {{-5, 0}, {2, 0}, {2, -1.5}, {30, -1.5}}}});
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const double froude : {0.1, 0.8}) {
      SCOPED_TRACE(testing::Message() << creature.name << " at Froude number " << froude);
      const Trace trace = Play(HeadingForward(creature, froude).On(cliff), 9s);
      EXPECT_THAT(trace.Events(EventType::kFall), SizeIs(1));
      EXPECT_THAT(trace.Events(EventType::kLand), SizeIs(1));
      EXPECT_NEAR(EndOf(trace).y(), -1.5, 10_mm);
      const Trace below = trace.During(Seconds(trace.Events(EventType::kLand).at(0).time_s) - 0.1s);
      const auto root_m = [](const Frame& frame) { return frame.root.translation().y(); };
      EXPECT_THAT(Least(below, "root", root_m), IsOver(-1.5 - 2_mm));
      ExpectSureFooted(below);
    }
  }
}

TEST(Steering, BodyStopsShortOfAWall) {
  const Terrain walled = Strips({{.corners = {{-5, 0}, {4, 0}, {4, 3}, {30, 3}}}});
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    for (const double froude : {0.1, 2.0}) {
      SCOPED_TRACE(testing::Message() << creature.name << " at Froude number " << froude);
      const Trace trace = Play(HeadingForward(creature, froude).On(walled), 12s);
      const auto nose_m = [&](const Frame& frame) { return frame.At(trace.Joint("head")).z(); };
      EXPECT_THAT(Most(trace, "head", nose_m), IsUnder(4));
      EXPECT_GT(EndOf(trace).z(), 3);
      EXPECT_THAT(trace.During(10s).steps(), IsEmpty());
    }
  }
}

TEST(Steering, BodyRidesAPlatform) {
  const Scenario ride = Steered(Quadruped()).On(Turntable(30_deg_per_s, 2)).AnsweredBy(Late(2));
  const Trace trace = Play(ride, 6s);
  EXPECT_THAT(trace.steps(), IsEmpty());
  EXPECT_THAT(Drift(trace, {trace.Joint("pelvis")}), IsUnder(10_mm));
}

TEST(Steering, RunnerTurnsAboutOnItsFeet) {
  for (const Creature& creature : {Biped(), Quadruped(), Hexapod()}) {
    SCOPED_TRACE(creature.name);
    const Trace trace = Play(HeadingForward(creature, 3).At(3s, Wanting({0.1f, 0, -50})), 8s);
    const auto hips = [&](const Frame& frame) {
      return HipHeightM(trace, frame) / trace.hip_height_m();
    };
    EXPECT_THAT(Least(trace, "hips", hips), IsOver(0.7));
    EXPECT_THAT(WorstSink(trace), IsUnder(2_mm));
    EXPECT_LT(trace.frames.back().root.linear().col(2).z(), -0.99);
  }
}

}  // namespace
}  // namespace footfall::scenario
