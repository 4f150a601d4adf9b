// What makes a body look alive: idling, variety, weight and follow-through.
#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <set>

#include "tests/core/behaviours/jump.h"
#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

Creature Lively(Creature creature) {
  creature.spec.gait.idle = creature.spec.gait.variety = std::nullopt;
  return creature;
}

double RangeOf(const Trace& trace, const FrameMeasure& measure) {
  return Most(trace, "", measure).value - Least(trace, "", measure).value;
}

// The times that it rises through its mean.
int RisesOf(const Trace& trace, const FrameMeasure& measure) {
  const double mean = Mean(trace, measure);
  int rises = 0;
  for (size_t i = 1; i < trace.frames.size(); ++i) {
    rises += measure(trace.frames[i - 1]) < mean && measure(trace.frames[i]) >= mean;
  }
  return rises;
}

// From one joint to another, in the root's frame.
Point Bone(const Trace& trace, const Frame& frame, std::string_view from, std::string_view to) {
  return frame.FromRoot(trace.At(frame, to)) - frame.FromRoot(trace.At(frame, from));
}

// Forwards from the vertical, whether the bone stands or hangs.
FrameMeasure Slant(const Trace& trace, std::string from, std::string to) {
  return [&trace, from, to](const Frame& frame) {
    const Point bone = Bone(trace, frame, from, to);
    return std::atan2(bone.z(), std::abs(bone.y()));
  };
}

FrameMeasure Sideways(const Trace& trace, std::string from, std::string to) {
  return [&trace, from, to](const Frame& frame) {
    return std::asin(Bone(trace, frame, from, to).normalized().x());
  };
}

TEST(Alive, IdleBreathesAndShiftsWeight) {
  const Creature person = Lively(Calm(Biped(kHumanLegs)));
  const Trace idle = Play(Standing(person), 22s).During(2s);
  const FrameMeasure chest = Slant(idle, "spine3", "neck1");
  EXPECT_NEAR(RangeOf(idle, chest), 3_deg, 2_deg);
  EXPECT_NEAR(RisesOf(idle, chest), 5, 1);
  const FrameMeasure aside = [&](const Frame& frame) { return idle.At(frame, "pelvis").x(); };
  EXPECT_THAT(Most(idle, "pelvis", aside), IsOver(10_mm));
  EXPECT_THAT(Least(idle, "pelvis", aside), IsUnder(-10_mm));
  EXPECT_THAT(idle.steps(), IsEmpty());
  EXPECT_THAT(WorstSlide(idle), IsUnder(1_mm));

  const Trace tired = Play(Walking(person, 4, 10s), 21s).During(13s);
  EXPECT_GT(RisesOf(tired, Slant(tired, "spine3", "neck1")),
            1.8 * RisesOf(idle.During(14s), chest));

  const Trace dog = Play(Standing(Lively(Quadruped())), 15s);
  EXPECT_GT(RangeOf(dog, Sideways(dog, "tail1", "tail4")), 8_deg);
  const Trace statue = Play(Standing(Quadruped()), 5s).During(2s);
  EXPECT_LT(RangeOf(statue, Sideways(statue, "tail1", "tail4")), 0.01_deg);
}

Recording MarchOf(const Creature& creature) {
  std::vector<Scenario> crowd;
  for (CreatureId id = 1; id <= 16; ++id) crowd.push_back(Walking(creature, 1.2).As(id));
  return PlayTogether(crowd, 6s);
}

// 1 if all are in step.
double Coherence(const Recording& crowd, Seconds time) {
  std::complex<double> sum;
  for (const Trace& trace : crowd.traces) {
    const std::vector<Event> plants = trace.Events(EventType::kPlant, 0);
    const auto next = std::ranges::upper_bound(plants, time.count(), {}, &Event::time_s);
    const double last_s = std::prev(next)->time_s;
    sum +=
        std::polar(1.0, 2 * std::numbers::pi * (time.count() - last_s) / (next->time_s - last_s));
  }
  return std::abs(sum) / static_cast<double>(crowd.traces.size());
}

TEST(Alive, CrowdFallsOutOfStep) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped(), Hexapod()}) {
    SCOPED_TRACE(creature.name);
    EXPECT_GT(Coherence(MarchOf(creature), kWait + 3s), 0.99);
    Creature lively = Lively(creature);
    const Recording crowd = MarchOf(lively);
    EXPECT_LT(Coherence(crowd, kWait + 3s), 0.5);
    EXPECT_EQ(MarchOf(lively).bits, crowd.bits);
    ExpectSameBitsAtEveryWidth(crowd);
    lively.spec.gait.seed = 1;
    EXPECT_NE(Coherence(MarchOf(lively), kWait + 3s), Coherence(crowd, kWait + 3s));
  }
}

// Flat hands with three fingers of three bones each, palms down.
Creature WithFingers(Creature person) {
  for (const auto& [side, out] : {std::pair{"_l", 1.0}, {"_r", -1.0}}) {
    const std::string wrist = std::string("wrist") + side;
    person.skeleton.joints[person.IndexOf(wrist)].skin_local = {Vec3(0, -0.015f, 0.03f),
                                                                Vec3(0, 0.015f, -0.03f)};
    for (int finger = 0; finger < 3; ++finger) {
      std::string parent = wrist;
      for (int bone = 0; bone < 3; ++bone) {
        const std::string name = "finger" + std::to_string(10 * finger + bone) + side;
        person.AddJoint(
            name, parent,
            person.PlaceOf(wrist) + Point(out * (0.09 + 0.03 * bone), 0, 0.02 * (finger - 1)));
        person.skeleton.joints.back().skin_local = {Vec3(0, 0.008f, 0), Vec3(0, -0.008f, 0)};
        parent = name;
      }
    }
  }
  return person;
}

TEST(Alive, HandsRelax) {
  Creature person = WithFingers(Calm(Biped(kHumanLegs)));
  const auto curl = [](const Trace& trace, Seconds time) {
    const Frame& frame = trace.FrameAt(time);
    return AngleBetween(Bone(trace, frame, "finger10_l", "finger11_l"),
                        Bone(trace, frame, "finger11_l", "finger12_l"));
  };
  EXPECT_NEAR(curl(Play(Walking(person, 1.2), 5s), 4s), 30_deg, 1_deg);
  EXPECT_NEAR(curl(Play(Walking(person, 4), 5s), 4s), 60_deg, 1_deg);

  person.spec.touch.enabled = true;
  const Trace beside = Play(Walking(person, 1).On(Walls({{{0.55, 0, 2}, {0.55, 0, 6}}})), 6s);
  ASSERT_THAT(beside.Events(EventType::kTouch), SizeIs(1));
  EXPECT_LT(curl(beside, Seconds(beside.Events(EventType::kTouch).front().time_s) + 0.5s), 1_deg);
}

// A barrel with spread wings, whose feathers have bones.
Creature Winged() {
  Creature dragon = Calm(Quadruped());
  std::erase(dragon.spec.omit, BodyPart::kArms);
  for (const auto& [side, out] : {std::pair{"_l", 1.0}, {"_r", -1.0}}) {
    dragon.skeleton.joints[dragon.IndexOf("spine2")].skin_local.emplace_back(0.13f * out, 0, 0);
    const Point back = dragon.PlaceOf("spine3") + Point(0, 0.05, 0);
    std::string parent = "spine3";
    for (int i = 1; i <= 5; ++i) {
      const std::string wing = "wing" + std::to_string(i) + side;
      const Point place = back + Point(out * (0.25 * i - 0.15), 0, 0);
      dragon.AddJoint(wing, parent, place);
      dragon.skeleton.joints.back().skin_local = {Vec3::Zero()};
      dragon.AddJoint("quill_" + wing, wing, place - Point(0, 0, 0.05));
      dragon.AddJoint("feather_" + wing, "quill_" + wing, place - Point(0, 0, 0.25));
      dragon.skeleton.joints.back().skin_local = {Vec3::Zero()};
      parent = wing;
    }
    dragon.spec.arms.push_back(
        {{std::string("wing1") + side, std::string("wing2") + side, std::string("wing3") + side}});
  }
  return dragon;
}

TEST(Alive, WingsFoldOnTheirOwnSide) {
  const Trace trace = Play(Walking(Winged(), 0.6).On(Stairs(0.1, 0.22, 6)), 12s);
  const Frame& frame = trace.FrameAt(2s);
  for (const auto& [side, out] : {std::pair{"_l", 1.0}, {"_r", -1.0}}) {
    for (const char* stem :
         {"wing2", "wing3", "wing4", "wing5", "feather_wing3", "feather_wing4"}) {
      const std::string joint = std::string(stem) + side;
      EXPECT_NEAR(out * Bone(trace, frame, "spine2", joint).x(), 0.2, 0.075) << joint;
      const auto clearance = [&](const Frame& at) {
        return trace.terrain.Clearance(trace.At(at, joint));
      };
      EXPECT_THAT(Least(trace, joint, clearance), IsOver(0));
    }
  }
  EXPECT_LT(Bone(trace, frame, "wing1_l", "wing2_l").z(), -0.15);
  EXPECT_GT(Bone(trace, frame, "wing2_l", "wing3_l").z(), 0.15);
  EXPECT_LT(Bone(trace, frame, "wing3_l", "wing5_l").z(), -0.4);

  const Trace person = Play(Standing(Biped()), 1s);
  EXPECT_LT(Bone(person, person.frames.back(), "shoulder_l", "wrist_l").normalized().y(), -0.95);
}

Creature LongTailed() {
  Creature lizard = Quadruped();
  for (int i = 5; i <= 12; ++i) {
    const std::string parent = "tail" + std::to_string(i - 1);
    lizard.spec.tails[0].joints.push_back("tail" + std::to_string(i));
    lizard.AddJoint(lizard.spec.tails[0].joints.back(), parent,
                    lizard.PlaceOf(parent) - Point(0, 0, 0.12));
  }
  return lizard;
}

// How far a swing that repeats with the gait is behind its clock, in cycles.
double LagOf(const Trace& trace, const FrameMeasure& swing) {
  const double mean = Mean(trace, swing);
  const Seconds cycle = Cycle(trace);
  std::complex<double> sum;
  for (const Frame& frame : trace.frames)
    sum += std::polar(1.0, 2 * std::numbers::pi * (frame.time / cycle)) * (swing(frame) - mean);
  return std::arg(sum) / (2 * std::numbers::pi);
}

TEST(Alive, TailHangsTrailsAndClearsTheGround) {
  const Trace standing = Play(Standing(Quadruped()), 2s);
  EXPECT_LT(Bone(standing, standing.frames.back(), "tail1", "tail4").normalized().y(), -0.6);

  const Trace walk = Play(Walking(Lively(LongTailed()), 0.8), 12s).During(4s);
  EXPECT_GT(RangeOf(walk, Sideways(walk, "tail1", "tail12")), 15_deg);
  double lag = LagOf(walk, Sideways(walk, "tail2", "tail3"));
  for (const auto& [from, to] : {std::pair{"tail6", "tail7"}, {"tail11", "tail12"}}) {
    const double later = LagOf(walk, Sideways(walk, from, to));
    EXPECT_GT(std::remainder(later - std::exchange(lag, later), 1), 0.01) << from;
  }

  const Trace climb = Play(Walking(LongTailed(), 0.5).On(Stairs(0.1, 0.22, 8)), 20s);
  for (const std::string& joint : climb.rig->spec.tails[0].joints) {
    const auto clearance = [&](const Frame& frame) {
      return climb.terrain.Clearance(climb.At(frame, joint));
    };
    EXPECT_THAT(Least(climb, joint, clearance), IsOver(0));
  }
}

TEST(Alive, StairsKeepOneRhythm) {
  constexpr double kRiseM = 0.16;
  constexpr int kSteps = 12;
  for (const auto& [speed_mps, run_m, angle_rad] : {std::tuple{0.6, 0.27, 0_deg},
                                                    {0.8, 0.3, 25_deg},
                                                    {0.7, 0.28, -40_deg},
                                                    {0.5, 0.4, 0_deg}}) {
    SCOPED_TRACE(testing::Message() << speed_mps << " m/s on treads of " << run_m << " m");
    const Scenario walk =
        Walking(Lively(Biped(kHumanLegs)), speed_mps).On(Stairs(kRiseM, run_m, kSteps));
    const Trace trace = Play(walk.Facing(angle_rad),
                             Seconds((5 + 2 * kSteps * run_m) / (speed_mps * std::cos(angle_rad))));
    std::multiset<long> treads;
    long last = 0;
    for (const Event& plant : trace.Events(EventType::kPlant)) {
      const long stair = std::lround(plant.position_m.y() / kRiseM);
      if (std::min(stair, last) > 0 && std::max(stair, last) < kSteps)
        treads.insert(std::abs(stair - last));
      last = stair;
      const SoleOutline& sole = trace.rig->soles[plant.leg];
      const double to_ball_m = sole.ball.z() - (sole.heel.z() + sole.toe.z()) / 2;
      const Point ball_m =
          plant.position_m + to_ball_m * Point(std::sin(plant.yaw_rad), 0, std::cos(plant.yaw_rad));
      EXPECT_NEAR(trace.terrain.FloorAt(ball_m)->point_m.y(), plant.position_m.y(), 2_mm);
    }
    ASSERT_GE(treads.size(), kSteps - 4);
    EXPECT_EQ(*treads.begin(), *treads.rbegin());
    EXPECT_THAT(WorstSlide(trace), IsUnder(2_mm));
  }
}

// It passes its place of rest by `least` on each side after `from`, and settles there.
void ExpectOvershoot(const Trace& trace, Seconds from, const FrameMeasure& measure, double least) {
  const double rest = measure(trace.frames.back());
  const Trace after = trace.During(from);
  EXPECT_THAT(Most(after, "", measure), IsOver(rest + least));
  EXPECT_THAT(Least(after, "", measure), IsUnder(rest - least));
  EXPECT_LT(RangeOf(trace.During(from + 4s), measure), least / 2);
}

TEST(Alive, StopFollowsThrough) {
  const Seconds braking = StopsAfter(4s) - 0.3s;
  const Trace person = Play(Walking(Calm(Biped(kHumanLegs)), 2.5, 4s), 11s);
  ExpectOvershoot(person, braking, Slant(person, "pelvis", "neck1"), 1_deg);
  const FrameMeasure arms = [&](const Frame& frame) {
    return (Slant(person, "shoulder_l", "elbow_l")(frame) +
            Slant(person, "shoulder_r", "elbow_r")(frame)) /
           2;
  };
  ExpectOvershoot(person, braking, arms, 2_deg);
  const Trace dog = Play(Walking(Quadruped(), 2.5, 4s), 11s);
  ExpectOvershoot(dog, braking, Slant(dog, "tail1", "tail4"), 1_deg);
}

TEST(Alive, JumpUsesTheWholeBody) {
  const Jump jump = {.from = 1.005s};
  const Trace trace = Play(Standing(Calm(Biped(kHumanLegs))).EachTick(jump), 4s);
  const Trace flight = trace.During(jump.from, jump.lands());
  const FrameMeasure reach = [&](const Frame& frame) {
    return Bone(trace, frame, "hip_l", "foot_l").norm();
  };
  EXPECT_THAT(Most(trace.During(jump.from, jump.from + 0.15s), "leg", reach),
              IsOver(reach(trace.FrameAt(0.9s)) + 5_mm));
  EXPECT_THAT(Least(flight, "leg", reach), IsUnder(0.85 * kHumanLegs.length_m()));
  EXPECT_GT(RangeOf(flight, Slant(trace, "shoulder_l", "elbow_l")), 40_deg);

  const FrameMeasure lean = Slant(trace, "pelvis", "neck1");
  EXPECT_THAT(Most(trace.During(jump.lands()), "trunk", lean), IsOver(12_deg));

  const Jump fall = {.from = 1.005s, .speed_mps = 15};
  const Trace falling = Play(Standing(Calm(Biped(kHumanLegs))).EachTick(fall), 4s);
  for (Seconds from = 1.1s; from < 3.5s; from += 0.4s) {
    const Trace part = falling.During(from, from + 0.4s);
    EXPECT_GT(RangeOf(part, Slant(part, "shoulder_l", "elbow_l")), 1_deg) << from.count();
    EXPECT_GT(RangeOf(part, Slant(part, "hip_l", "knee_l")), 1_deg) << from.count();
  }
}

// A joint's height in legs through one step, from a plant.
std::vector<double> StepOf(double leg_m, std::string_view joint) {
  const Creature giant = Calm(Biped({.upper_m = leg_m / 2, .lower_m = leg_m / 2}));
  const Seconds beat(std::sqrt(leg_m / kGravityMps2));
  const Trace trace = Play(Walking(giant, SpeedAt(0.1, giant)), 30 * beat).During(15 * beat);
  const Seconds plant(trace.Events(EventType::kPlant).front().time_s);
  std::vector<double> heights;
  heights.reserve(40);
  for (int i = 0; i < 40; ++i)
    heights.push_back(trace.At(trace.FrameAt(plant + Cycle(trace) * i / 80), joint).y() / leg_m);
  return heights;
}

TEST(Alive, HeavyBodyDipsAfterAPlant) {
  const auto dip = [](const std::vector<double>& heights) {
    return std::ranges::max(heights) - heights[10];
  };
  const auto lowest = [](const std::vector<double>& heights) {
    return std::ranges::min_element(heights) - heights.begin();
  };
  const std::vector<double> giant = StepOf(6, "pelvis");
  EXPECT_GT(dip(StepOf(2, "pelvis")), dip(StepOf(0.8, "pelvis")) + 0.01);
  EXPECT_GT(dip(giant), dip(StepOf(2, "pelvis")) + 0.01);
  EXPECT_NEAR(lowest(giant), 10, 6);
  EXPECT_GT(lowest(StepOf(6, "eye_l")), lowest(giant));
}

}  // namespace
}  // namespace footfall::scenario
