// The rhythm of the legs, and how the body carries its weight over them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Trace SteadyAt(double froude, const Creature& creature, const Style& style = {}) {
  return Play(Walking(creature, SpeedAt(froude, creature)).Styled(style), 9s).During(4s);
}

Trace ExpectUprightGait(const Creature& creature, double froude, Gait gait) {
  SCOPED_TRACE(testing::Message() << creature.name << " at Froude number " << froude);
  Trace trace = SteadyAt(froude, creature);
  EXPECT_EQ(trace.frames.back().gait, gait);
  EXPECT_NEAR(StrideM(trace) / (2.3 * trace.hip_height_m() * std::pow(froude, 0.3)), 1, 0.25);
  return trace;
}

// The times that a sole is seen to come down, whatever the events say.
size_t SeenLandings(const Trace& trace, int leg) {
  size_t landings = 0;
  bool raised = false;
  for (const Frame& frame : trace.frames) {
    const double clearance_m = Clearance(trace, leg, frame);
    if (clearance_m > 5_mm) raised = true;
    if (clearance_m < 0.5_mm && std::exchange(raised, false)) ++landings;
  }
  return landings;
}

// The mean of `measure` at one point of each of a leg's stances.
double MeanInStance(const Trace& trace, int leg, double share, const FrameMeasure& measure) {
  const std::vector<Stance> stances = trace.WholeStances(leg);
  double sum = 0;
  for (const Stance stance : stances) {
    sum += measure(stance[std::lround(share * static_cast<double>(stance.size() - 1))]);
  }
  return sum / static_cast<double>(stances.size());
}

FrameMeasure FromRootAlong(const Point& axis, int joint) {
  return [=](const Frame& frame) { return frame.FromRoot(frame.At(joint)).dot(axis); };
}

// How far to the left of the pelvis's heading a joint has turned, on average.
double MeanYawFromPelvis(const Trace& trace, std::string_view joint) {
  return Mean(trace, [&](const Frame& frame) {
    const Point pelvis = trace.Direction(frame, trace.Joint("pelvis"), Point::UnitZ());
    return std::asin(pelvis.cross(trace.Direction(frame, trace.Joint(joint), Point::UnitZ())).y());
  });
}

void ExpectArmsHangAndCounterSwing(const Trace& walk) {
  for (const auto& [leg, side] : {std::pair{0, "_l"}, {1, "_r"}}) {
    const int shoulder = walk.Joint(std::string("shoulder") + side);
    const int wrist = walk.Joint(std::string("wrist") + side);
    const auto from_down = [=](const Frame& frame) {
      return AngleBetween(frame.At(wrist) - frame.At(shoulder), -Point::UnitY());
    };
    EXPECT_THAT(Most(walk, "arm", from_down), IsUnder(45_deg));
    const FrameMeasure ahead = FromRootAlong(Point::UnitZ(), wrist);
    EXPECT_GT(MeanInStance(walk, leg, 1, ahead) - MeanInStance(walk, leg, 0, ahead), 30_mm);
  }
}

// A second's settling after the change at 3 s is left out.
Trace Restyled(const Scenario& walk, const Trace& plain, const Style& style) {
  const Trace trace = Play(walk.Styled(style, 3s), 10s);
  EXPECT_THAT(WorstSlide(trace), IsUnder(1_mm));
  EXPECT_THAT(EventFaults(trace), IsEmpty());
  EXPECT_NEAR(HipHeightM(trace, trace.FrameAt(3s)), HipHeightM(plain, plain.FrameAt(3s)), 5_mm)
      << "the change is not eased";
  return trace.During(5s);
}

TEST(Gaits, GaitFollowsFroudeNumber) {
  EXPECT_GT(DutyFactor(ExpectUprightGait(Biped(), 0.42, Gait::kWalk), 0), 0.5);
  EXPECT_LT(DutyFactor(ExpectUprightGait(Biped(), 0.6, Gait::kRun), 0), 0.5);

  constexpr int kFrontLeft = 0;
  constexpr int kFrontRight = 1;
  constexpr int kHindRight = 3;
  ExpectUprightGait(Quadruped(), 0.05, Gait::kWalk);
  const Trace walk = ExpectUprightGait(Quadruped(), 0.6, Gait::kWalk);
  EXPECT_GT(WorstPhaseError(walk, kFrontLeft, kHindRight, 0), 0.1);
  for (const double froude : {0.8, 2.0}) {
    const Trace trot = ExpectUprightGait(Quadruped(), froude, Gait::kTrot);
    EXPECT_LT(WorstPhaseError(trot, kFrontLeft, kHindRight, 0), 0.05);
  }
  // A canter has one diagonal pair. A rotary gallop goes round the body, and flies.
  const Trace canter = ExpectUprightGait(Quadruped(), 3, Gait::kGallop);
  EXPECT_LT(WorstPhaseError(canter, kHindRight, kFrontLeft, 0), 0.1);
  EXPECT_GT(WorstPhaseError(canter, kFrontLeft, kFrontRight, 0.5), 0.1);
  const Trace gallop = ExpectUprightGait(Quadruped(), 5, Gait::kGallop);
  EXPECT_LT(WorstPhaseError(gallop, kHindRight, kFrontRight, 0.36), 0.05);
  EXPECT_LT(WorstPhaseError(gallop, kFrontRight, kFrontLeft, 0.15), 0.05);
  EXPECT_GT(Mean(gallop, [](const Frame& frame) { return frame.planted_legs == 0; }), 0.15);

  std::vector<Gait> gaits;
  for (const double froude : {0.002, 0.01, 0.03, 0.06, 0.12, 0.25, 0.5, 1.0}) {
    const Gait gait = SteadyAt(froude, Hexapod()).frames.back().gait;
    if (gaits.empty() || gaits.back() != gait) gaits.push_back(gait);
  }
  EXPECT_THAT(gaits, ElementsAre(Gait::kWave, Gait::kRipple, Gait::kTripod));
  const Trace tripod = SteadyAt(1, Hexapod());
  for (const int leg : {3, 4}) EXPECT_LT(WorstPhaseError(tripod, 0, leg, 0), 0.05);
  for (const int leg : {1, 2, 5}) EXPECT_LT(WorstPhaseError(tripod, 0, leg, 0.5), 0.05);
}

// The phase is not an output, so the change is tried on every tick of a cycle.
TEST(Gaits, GaitChangeAddsNoStep) {
  const Scenario walk = Walking(Quadruped(), 0.9, 4s);
  const Trace plain = Play(walk, 8s);
  const Seconds cycle = Cycle(plain.During(2s, 4.5s));
  for (Seconds at = 2s; at < 2s + cycle && !HasFailure(); at += 1s / 60.0) {
    SCOPED_TRACE(testing::Message() << "trotting from " << at.count() << " s");
    const Trace trace = Play(walk.Styled({.gait = Gait::kTrot}, at), 8s);
    EXPECT_EQ(trace.FrameAt(4s).gait, Gait::kTrot);
    EXPECT_THAT(EventFaults(trace), IsEmpty());
    for (int leg = 0; leg < trace.leg_count(); ++leg) {
      EXPECT_EQ(trace.Events(EventType::kPlant, leg).size(), SeenLandings(trace, leg)) << leg;
    }
  }

  const Trace hitched = Play(walk, 8s, {.hitch_at = 2s, .hitch = 0.5s});
  EXPECT_THAT(EventFaults(hitched), IsEmpty());
  const std::vector<Event> plants = hitched.During(1.9s, 2.6s).Events(EventType::kPlant);
  const std::vector<Event> expected = plain.During(1.9s, 2.6s).Events(EventType::kPlant);
  ASSERT_EQ(plants.size(), expected.size());
  for (size_t i = 0; i < plants.size(); ++i) {
    EXPECT_EQ(plants[i].leg, expected[i].leg);
    EXPECT_NEAR(plants[i].time_s, expected[i].time_s, 1.0 / 60);
  }
}

TEST(Gaits, BipedFeetAlternate) {
  for (int speed_mps = 1; speed_mps <= 8; ++speed_mps) {
    const Trace trace = Play(Walking(Biped(), speed_mps), 6s).During(2s);
    EXPECT_LT(WorstPhaseError(trace, 0, 1, 0.5), 0.05) << speed_mps << " m/s";
  }
}

TEST(Gaits, WalkHasWeight) {
  const Trace walk = SteadyAt(0.16, Biped());
  const FrameMeasure height = FromRootAlong(Point::UnitY(), walk.Joint("pelvis"));
  const FrameMeasure left = FromRootAlong(Point::UnitX(), walk.Joint("pelvis"));
  for (const int leg : {0, 1}) {
    EXPECT_GT(MeanInStance(walk, leg, 0.5, height) - MeanInStance(walk, leg, 0, height), 5_mm);
  }
  EXPECT_GT(MeanInStance(walk, 0, 0.5, left), 2_mm);
  EXPECT_LT(MeanInStance(walk, 1, 0.5, left), -2_mm);
  ExpectArmsHangAndCounterSwing(walk);

  // Along an arc, the shoulders have turned farther than the hips, and the tail less far.
  for (const double way : {1, -1}) {
    const Trace turn = Play(Turning(Quadruped(), 0.9, way * 60_deg_per_s), 7s).During(3s);
    EXPECT_GT(way * MeanYawFromPelvis(turn, "spine3"), 2_deg);
    EXPECT_LT(way * MeanYawFromPelvis(turn, "tail3"), -2_deg);
  }
}

// A foot that fails to roll, or is left behind, shows first as a body that sinks to reach it.
TEST(Gaits, HipsStayUp) {
  const auto lowest = [](const Trace& trace) {
    return Least(trace, "hips", [&](const Frame& frame) {
      return HipHeightM(trace, frame) / trace.hip_height_m();
    });
  };
  for (const Creature& creature : {Biped(kHumanLegs), Dog()}) {
    SCOPED_TRACE(creature.name);
    EXPECT_THAT(lowest(SteadyAt(0.16, creature)), IsOver(0.92));
    EXPECT_THAT(lowest(SteadyAt(1.2, creature)), IsOver(0.87));

    // Games start, reverse and stop their roots within one tick.
    for (const double froude : {0.25, 1.2}) {
      const Script dash = [speed_mps = SpeedAt(froude, creature)](const Cue& cue) {
        const double t = cue.time.count();
        cue.input.root->position_m.z() =
            speed_mps * (std::clamp(t - 1, 0.0, 1.7) - 0.4 * std::clamp(t - 2.7, 0.0, 1.2));
      };
      const Trace trace = Play(Standing(creature).EachTick(dash), 6s);
      EXPECT_THAT(lowest(trace), IsOver(0.75)) << "at Froude number " << froude;
      EXPECT_THAT(WorstSink(trace), IsUnder(2_mm));
      EXPECT_THAT(EventFaults(trace), IsEmpty());
    }
  }
}

TEST(Gaits, StyleChangesWhileWalking) {
  for (const auto& [creature, fast] :
       {std::pair{Biped(), Gait::kRun}, {Quadruped(), Gait::kTrot}}) {
    SCOPED_TRACE(creature.name);
    const Scenario walk = Walking(creature, SpeedAt(0.12, creature));
    const Trace whole = Play(walk, 10s);
    const Trace plain = whole.During(5s);
    const auto with = [&](const Style& style) { return Restyled(walk, whole, style); };
    const auto hips_m = [](const Trace& trace) {
      return Mean(trace, [&](const Frame& frame) { return HipHeightM(trace, frame); });
    };
    const int pelvis = plain.Joint("pelvis");

    EXPECT_NEAR(hips_m(with({.height = 0.7f})) / hips_m(plain), 0.7, 0.03);
    EXPECT_NEAR(StrideM(with({.stride = 0.6f})) / StrideM(plain), 0.6, 0.05);
    EXPECT_NEAR(StepHeightM(with({.lift = 2})) / StepHeightM(plain), 2, 0.4);
    EXPECT_GT(HeightRangeM(with({.bob = 3}), pelvis), 1.5 * HeightRangeM(plain, pelvis));
    EXPECT_EQ(with({.gait = fast}).frames.back().gait, fast);
    const Trace limp = with({.lameness = {1}});
    EXPECT_NEAR(DutyFactor(limp, 0) * Cycle(limp) / (DutyFactor(plain, 0) * Cycle(plain)), 0.5,
                0.05);
    EXPECT_GT(DutyFactor(limp, 1), 0.95 * DutyFactor(plain, 1));
  }
}

}  // namespace
}  // namespace footfall::scenario
