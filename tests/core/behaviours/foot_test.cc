// How a sole meets the ground and rolls over it.
#include <algorithm>
#include <cmath>

#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

// The left foot's pivots.
struct Pivots {
  explicit Pivots(const Trace& trace, int leg = 0) {
    const SoleOutline& sole = trace.rig->soles[leg];
    heel = trace.Mark(sole.foot_joint, sole.heel.cast<double>());
    ball = trace.Mark(sole.toe_joint, sole.ball.cast<double>());
    toe = trace.Mark(sole.toe_joint, sole.toe.cast<double>());
  }

  Marker heel;
  Marker ball;
  Marker toe;
};

// A biped stands while its roll channel is held for a second, and then rises steadily.
struct RollSweep {
  double toe_break_rad;
  double from_rad;
  double to_rad;
  double rad_per_s;

  Seconds TimeOf(double roll_rad) const { return 1s + 1s * (roll_rad - from_rad) / rad_per_s; }
  double RollAt(Seconds time) const {
    return std::clamp(from_rad + rad_per_s * (time - 1s).count(), from_rad, to_rad);
  }

  Trace Played() const {
    Creature biped = Biped();
    biped.spec.gait.toe_break_deg = static_cast<float>(toe_break_rad / 1_deg);
    const Script roll = [this](const Cue& cue) {
      const auto degrees = static_cast<float>(RollAt(cue.time) / 1_deg);
      cue.input.channels = {{"L_foot_roll_deg", degrees}, {"R_foot_roll_deg", degrees}};
    };
    return Play(Standing(biped).EachTick(roll), TimeOf(to_rad) + 1s);
  }
};

// Positive with the back raised.
double Pitch(const Trace& trace, const Frame& frame, std::string_view joint) {
  const Point forward = trace.Direction(frame, trace.Joint(joint), Point::UnitZ());
  return std::atan2(-forward.y(), forward.z());
}

Measurement WorstSoleTilt(const Trace& trace, const Point& normal) {
  Measurement worst;
  for (const Leg& leg : trace.legs) {
    for (const Frame& frame : trace.frames) {
      const Point up = trace.Direction(frame, leg.joints.back(), Point::UnitY());
      worst.KeepMost(AngleBetween(up, normal), trace, leg.name, frame);
    }
  }
  return worst;
}

TEST(Feet, FootRestsOnGroundAlongItsNormal) {
  for (const Creature& creature : {Biped(), Quadruped()}) {
    for (const double slope_rad : {15_deg, 35_deg}) {
      const Point normal(0, std::cos(slope_rad), -std::sin(slope_rad));
      for (int heading = 0; heading < 8; ++heading) {
        SCOPED_TRACE(testing::Message()
                     << slope_rad / 1_deg << "°, facing " << 45 * heading << "°");
        const Scenario walk = Walking(creature, 0.4, 1.5s).On(Slope(slope_rad));
        const Trace at_rest = Play(walk.Facing(heading * 45_deg), 6s).During(5.5s);
        EXPECT_THAT(WorstSoleGap(at_rest), IsUnder(2_mm));
        EXPECT_THAT(WorstSoleTilt(at_rest, normal), IsUnder(1_deg));
      }
    }
  }
}

TEST(Feet, FootTraceIsASphere) {
  // Slats with cracks half as wide as a foot, over a pit.
  std::vector<Strip> grating = {{.corners = {{-5, -0.1}, {10, -0.1}}}};
  for (int slat = -12; slat <= 12; ++slat) {
    grating.push_back({.right_x_m = slat * 30_mm + 12.5_mm, .left_x_m = slat * 30_mm + 17.5_mm});
  }
  const Scenario walk = Walking(Biped(), 0.7, 4s).On(Strips(grating)).RootOn(Flat());
  const auto sink_below_slats = [&](const Caller& caller) {
    Trace trace = Play(walk.AnsweredBy(caller), 7s);
    trace.terrain = Flat();
    return WorstSink(trace);
  };
  EXPECT_THAT(sink_below_slats({}), IsUnder(2_mm));
  EXPECT_THAT(sink_below_slats({.casts_rays = true}), IsOver(50_mm));
}

TEST(Feet, FootRollPivotsHeelBallToe) {
  const RollSweep sweep = {35_deg, -30_deg, 70_deg, 10_deg_per_s};
  const Trace trace = sweep.Played();
  const Pivots pivots(trace);
  const Trace on_heel = trace.During(0s, sweep.TimeOf(0));
  const Trace on_ball = trace.During(sweep.TimeOf(0), sweep.TimeOf(35_deg));
  const Trace on_toe = trace.During(sweep.TimeOf(35_deg));
  EXPECT_THAT(Drift(on_heel, pivots.heel), IsUnder(1_mm));
  EXPECT_THAT(Drift(on_ball, pivots.ball), IsUnder(1_mm));
  EXPECT_THAT(Drift(on_toe, pivots.toe), IsUnder(1_mm));
  EXPECT_THAT(WorstSink(trace), IsUnder(1_mm));
  EXPECT_THAT(trace.steps(), testing::IsEmpty());

  EXPECT_NEAR(Pitch(trace, trace.FrameAt(0.98s), "foot_l"), -30_deg, 1_deg);
  EXPECT_NEAR(Pitch(trace, on_ball.frames.back(), "foot_l"), 35_deg, 1_deg);
  EXPECT_GT(trace.frames.back().At(pivots.ball).y(), 10_mm);
}

TEST(Feet, ToeBreakHandsOverAtItsThreshold) {
  for (const double break_rad : {20_deg, 35_deg, 50_deg}) {
    const RollSweep sweep = {break_rad, break_rad - 3_deg, break_rad + 3_deg, 1_deg_per_s};
    const Trace trace = sweep.Played().During(1s);
    const auto toes_tip = std::ranges::find_if(
        trace.frames, [&](const Frame& frame) { return Pitch(trace, frame, "toe_l") > 0.05_deg; });
    ASSERT_NE(toes_tip, trace.frames.end());
    EXPECT_NEAR(sweep.RollAt(toes_tip->time), break_rad, 0.5_deg);
  }
}

TEST(Feet, WalkLandsOnHeelAndLeavesFromToe) {
  for (const double froude : {0.08, 0.16, 0.3}) {
    const Trace trace = Play(Walking(Biped(), SpeedAt(froude, Biped())), 20s);
    int steps = 0;
    int rolled = 0;
    for (const int leg : {0, 1}) {
      const Pivots pivots(trace, leg);
      const auto heel_over_toe_m = [&](const Frame& frame) {
        return frame.At(pivots.heel).y() - frame.At(pivots.toe).y();
      };
      for (const Stance stance : trace.WholeStances(leg)) {
        ++steps;
        if (heel_over_toe_m(stance.front()) < -2_mm && heel_over_toe_m(stance.back()) > 2_mm) {
          ++rolled;
        }
      }
    }
    EXPECT_GT(steps, 30);
    EXPECT_GE(rolled, 0.95 * steps) << "at Froude number " << froude;
  }
}

TEST(Feet, NearFullReachLowersTheHips) {
  const Creature biped = Biped({.upper_m = 0.45, .lower_m = 0.45, .extension = 0.899 / 0.9});
  const Script heave = [](const Cue& cue) {
    cue.input.root->position_m.y() = 20_mm * (1 - std::cos(2 * cue.time.count()));
  };
  const Trace stand = Play(Standing(biped).EachTick(heave), 7s).During(0.5s);
  EXPECT_THAT(WorstSoleGap(stand), IsUnder(1_mm));
  EXPECT_THAT(WorstPop(stand), IsUnder(2_mm));
  const auto hips_m = [&](const Frame& frame) { return frame.At(stand.Joint("hip_l")).y(); };
  EXPECT_THAT(Most(stand, "hip", hips_m), IsUnder(stand.hip_height_m() + 1_mm));

  const Trace walk = Play(Walking(biped, 1.2, 4s), 8s);
  ExpectSureFooted(walk, 1_mm);
  EXPECT_THAT(WorstPop(walk), IsUnder(0.05 * walk.rig->leg_length));
}

}  // namespace
}  // namespace footfall::scenario
