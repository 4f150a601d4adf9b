// A hand on a wall.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr double kWallXM = 0.5;
constexpr double kPalmM = 0.015;  // From the wrist to the skin, on either side.
constexpr uint32_t kBrick = 7;

// A person whose hands are flat boxes, with the palms down.
Creature Toucher() {
  Creature person = Calm(Biped(kHumanLegs));
  person.spec.touch.enabled = true;
  for (const auto& [wrist, out] : {std::pair{"wrist_l", 1.0}, {"wrist_r", -1.0}}) {
    for (int corner = 0; corner < 8; ++corner) {
      const auto sign = [&](int bit) { return (corner >> bit & 1) != 0 ? 1 : -1; };
      const Point skin(out * 0.08 * (1 + sign(0)), kPalmM * sign(1), 0.04 * sign(2));
      person.skeleton.joints[person.IndexOf(wrist)].skin_local.emplace_back(skin.cast<float>());
    }
  }
  return person;
}

Terrain WallAlong(double from_z_m, double to_z_m, double x_m = kWallXM) {
  return Walls({{{x_m, 0, from_z_m}, {x_m, 0, to_z_m}, kBrick}});
}

Scenario PassingAWall(const Creature& creature, double x_m = kWallXM) {
  return Walking(creature, 1).On(WallAlong(2, 5, x_m));
}

// The corners of the skin that faces down at rest.
std::vector<Marker> PalmOf(const Trace& trace, std::string_view wrist) {
  const int joint = trace.Joint(wrist);
  std::vector<Marker> palm;
  for (const Vec3& skin : trace.rig->skeleton.joints[joint].skin_local) {
    const Marker corner = {joint, skin.cast<double>()};
    if (trace.rest.At(corner).y() < trace.rest.At(joint).y()) palm.push_back(corner);
  }
  return palm;
}

Measurement WorstPalmGap(const Trace& trace, std::string_view wrist, double wall_x_m) {
  Measurement most;
  for (const Marker& corner : PalmOf(trace, wrist)) {
    for (const Frame& frame : trace.frames) {
      most.KeepMost(std::abs(frame.At(corner).x() - wall_x_m), trace, wrist, frame);
    }
  }
  return most;
}

// The frames between the one touch and the one release. Throws if there are others.
Trace OneContact(const Trace& trace) {
  const std::vector<Event> touches = trace.Events(EventType::kTouch);
  const std::vector<Event> releases = trace.Events(EventType::kRelease);
  if (touches.size() != 1 || releases.size() != 1) {
    throw std::runtime_error(testing::PrintToString(touches) + testing::PrintToString(releases));
  }
  return trace.During(Seconds(touches[0].time_s), Seconds(releases[0].time_s) - 0.001s);
}

Measurement PeakAcceleration(const Trace& trace, std::string_view joint) {
  Measurement most;
  for (size_t i = 2; i < trace.frames.size(); ++i) {
    const auto at = [&](size_t ago) { return trace.At(trace.frames[i - ago], joint); };
    const double dt_s = trace.frames[i].dt.count();
    most.KeepMost((at(0) - 2 * at(1) + at(2)).norm() / (dt_s * dt_s), trace, joint,
                  trace.frames[i]);
  }
  return most;
}

// How far behind the root the level probes towards the left begin.
std::vector<double> ProbeTrails(const Trace& trace) {
  std::vector<double> trails_m;
  for (const Frame& frame : trace.frames) {
    for (const Probe& probe : frame.probes) {
      if (probe.direction.x() < 0.3f || probe.direction.y() != 0) continue;
      EXPECT_NEAR(frame.FromRoot(probe.origin_m).x(), 0, 1_mm);
      trails_m.push_back(-frame.FromRoot(probe.origin_m).z());
    }
  }
  return trails_m;
}

TEST(Reach, HandTouchesAPassingWall) {
  for (const auto& [arm, wrist, x_m] :
       {std::tuple{0, "wrist_l", kWallXM}, {1, "wrist_r", -kWallXM}}) {
    const Trace trace = Play(PassingAWall(Toucher(), x_m), 8s);
    const Trace contact = OneContact(trace);
    EXPECT_GT(contact.frames.size(), 120);
    EXPECT_THAT(WorstPalmGap(contact, wrist, x_m), IsUnder(2_mm));
    for (const Frame& frame : contact.frames) {
      const Point fingers = trace.Direction(frame, trace.Joint(wrist), Point(x_m, 0, 0));
      ASSERT_LT(AngleBetween(fingers, Point::UnitY()), 45_deg);
      ASSERT_NEAR(trace.At(frame, wrist).z(), 3.5, 1.5) << "it is beyond the wall's end";
    }
    for (const EventType type : {EventType::kTouch, EventType::kRelease}) {
      const Event event = trace.Events(type).front();
      EXPECT_EQ(event.arm, arm);
      EXPECT_EQ(event.surface, kBrick);
      EXPECT_NEAR(event.position_m.x(), x_m, 1_mm);
      EXPECT_NEAR(event.normal.x(), x_m > 0 ? -1 : 1, 1e-3);
    }

    Creature aloof = Toucher();
    aloof.spec.touch.enabled = false;
    const Trace base = Play(PassingAWall(aloof, x_m), 8s);
    EXPECT_THAT(base.Events(EventType::kTouch), IsEmpty());
    EXPECT_THAT(ProbeTrails(base), IsEmpty());
    EXPECT_THAT(WorstDifference(trace.During(7s), base.During(7s)), IsUnder(0.01_mm));
    EXPECT_THAT(PeakAcceleration(trace, wrist), IsUnder(60)) << "it snaps to or from the wall";
  }
}

TEST(Reach, TouchProbeTrailsAndRecentres) {
  const auto start_and_stop = [](float trail_legs) {
    Creature person = Toucher();
    person.spec.touch.trail_legs = trail_legs;
    person.spec.gait.root_smoothing = 0;
    const Script jolt = [](const Cue& cue) {
      cue.input.root->position_m.z() = 1.2 * std::clamp((cue.time - 2s).count(), 0.0, 3.0);
    };
    return Play(Standing(person).On(WallAlong(-5, 20)).EachTick(jolt), 8s);
  };
  const auto are_all = [](double trail_m) {
    return testing::AllOf(SizeIs(testing::Ge(3)),
                          testing::Each(testing::DoubleNear(trail_m, 2_mm)));
  };
  const Trace trailing = start_and_stop(0.2f);
  const Trace rigid = start_and_stop(0);
  EXPECT_THAT(trailing.Events(EventType::kTouch), SizeIs(1));
  EXPECT_THAT(trailing.Events(EventType::kRelease), IsEmpty());
  EXPECT_THAT(WorstPalmGap(trailing.During(1s), "wrist_l", kWallXM), IsUnder(2_mm));

  EXPECT_THAT(ProbeTrails(trailing.During(0s, 2s)), are_all(0));
  EXPECT_THAT(ProbeTrails(trailing.During(3.5s, 5s)), are_all(0.2 * kHumanLegs.length_m()));
  EXPECT_THAT(ProbeTrails(trailing.During(6.5s)), are_all(0));
  EXPECT_THAT(ProbeTrails(rigid), are_all(0));
  for (const Seconds jolt : {2s, 5s}) {
    const auto peak = [&](const Trace& trace) {
      return PeakAcceleration(trace.During(jolt - 0.5s, jolt + 2s), "wrist_l");
    };
    EXPECT_THAT(peak(trailing), IsUnder(peak(rigid).value / 2));
  }
}

TEST(Reach, TouchOutlastsLateAndLostAnswers) {
  for (const Caller& caller : {Late(6), kLossy, kRough}) {
    const Trace contact = OneContact(Play(PassingAWall(Toucher()).AnsweredBy(caller), 8s));
    EXPECT_THAT(WorstPalmGap(contact, "wrist_l", kWallXM), IsUnder(2_mm));
  }
}

TEST(Reach, TouchFitsAnyBoneAxesAndRidesPlatforms) {
  for (const Scenario& scenario : {PassingAWall(WithRandomBoneAxes(Toucher())),
                                   PassingAWall(Toucher()).On(Turntable(30_deg_per_s, 2))}) {
    const Trace trace = Play(scenario, 8s);
    EXPECT_THAT(WorstPalmGap(OneContact(trace), "wrist_l", kWallXM), IsUnder(2_mm));
    EXPECT_NEAR(trace.Events(EventType::kTouch).front().position_m.x(), kWallXM, 1_mm);
  }
}

TEST(Reach, HandLetsGoWhenItMust) {
  const Scenario walk = Walking(Toucher(), 1).On(WallAlong(-5, 50));
  const auto slanting_to = [&](double x_m) {
    return walk.On(Walls({{{kWallXM, 0, -1}, {kWallXM, 0, 2}}, {{kWallXM, 0, 2}, {x_m, 0, 6}}}));
  };
  Scenario run = walk;
  run.moves = {{.lasts = 2.5s, .forward_mps = 1}, {.forward_mps = 4}};
  const Script teleport = [](const Cue& cue) {
    if (cue.time > 3s) cue.input.root->position_m.x() -= 30;
  };
  const std::vector<std::pair<const char*, Scenario>> stories = {
      {"the wall recedes", slanting_to(1.2)},
      {"the wall closes in", slanting_to(0.1)},
      {"it runs", run},
      {"it jumps", walk.At(3s, [](const Cue& cue) { cue.input.airborne = true; })},
      {"it is told to", walk.Setting({"L_wrist_touches_walls", 0}, 3s)},
      {"it is teleported", walk.EachTick(teleport).AnsweredBy(Late(6))},
  };
  for (const auto& [why, story] : stories) {
    SCOPED_TRACE(why);
    const Trace trace = Play(story, 6s);
    EXPECT_THAT(trace.During(0s, 2.9s).Events(EventType::kTouch), SizeIs(1));
    EXPECT_THAT(trace.During(2.9s).Events(EventType::kTouch), IsEmpty());
    EXPECT_THAT(trace.During(0s, 2.9s).Events(EventType::kRelease), IsEmpty());
    EXPECT_THAT(trace.During(2.9s).Events(EventType::kRelease), SizeIs(1));
  }
}

TEST(Reach, HandLeavesAloneWhatIsNoWall) {
  const Scenario walk = Walking(Toucher(), 1);
  const Wall bank = {.from_m = {-0.5, 0, -5}, .to_m = {-0.5, 0, 50}, .rise_m = {3, 3, 0}};
  const Wall overhang = {.from_m = {1.6, 0, -5}, .to_m = {1.6, 0, 50}, .rise_m = {-3, 3, 0}};
  for (const Scenario& story :
       {walk.On(WallAlong(-5, 50, 0.9)), walk.On(Walls({bank})), walk.On(Walls({overhang})),
        walk.On(WallAlong(-5, 50)).AnsweredBy(kSilent)}) {
    const Trace trace = Play(story, 3s);
    EXPECT_THAT(trace.Events(EventType::kTouch), IsEmpty());
    EXPECT_THAT(ProbeTrails(trace), SizeIs(testing::AllOf(testing::Gt(8), testing::Lt(20))));
  }
}

}  // namespace
}  // namespace footfall::scenario
