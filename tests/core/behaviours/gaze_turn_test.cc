// How the head and the eyes turn.
#include <algorithm>
#include <cmath>

#include "tests/core/behaviours/gaze_scenes.h"

namespace footfall::scenario {
namespace {

// In each frame but the first.
std::vector<double> TurnRates(const Trace& trace, std::string_view joint = "head") {
  std::vector<double> rates;
  for (size_t i = 1; i < trace.frames.size(); ++i) {
    const Frame& frame = trace.frames[i];
    rates.push_back(
        AngleBetween(Facing(trace, trace.frames[i - 1], joint), Facing(trace, frame, joint)) /
        frame.dt.count());
  }
  return rates;
}

TEST(Gaze, HeadStaysInItsConeAndEases) {
  for (Creature creature : {Biped(), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    creature.spec.gaze.max_yaw_deg = 60;
    creature.spec.gaze.max_pitch_deg = 30;
    creature.spec.gaze.max_speed_deg_per_s = 120;
    const auto swing = [&] {
      return Play(Standing(creature)
                      .At(0s, ForceGaze(Seen(creature, 100_deg, 5)))
                      .At(1s, ForceGaze(Seen(creature, -100_deg, 5) + Point(0, 5, 0))),
                  4s);
    };
    const Trace trace = swing();
    const auto yaw = [&](const Frame& frame) { return std::abs(Bearing(Facing(trace, frame))); };
    const auto pitch = [&](const Frame& frame) { return std::asin(Facing(trace, frame).y()); };
    EXPECT_NEAR(Most(trace, "head", yaw).value, 60_deg, 0.5_deg);
    EXPECT_NEAR(Most(trace, "head", pitch).value, 30_deg, 0.5_deg);

    const std::vector<double> rates = TurnRates(trace);
    EXPECT_NEAR(std::ranges::max(rates), 118_deg_per_s, 3_deg_per_s);
    for (size_t i = 1; i < rates.size(); ++i) {
      ASSERT_LT(std::abs(rates[i] - rates[i - 1]), 20_deg_per_s) << "at tick " << i;
    }

    const Script pass_behind = [&](const Cue& cue) {
      ForceGaze(Seen(creature, cue.time < 1s ? 179_deg : -179_deg, 5))(cue);
    };
    EXPECT_LT(std::ranges::max(
                  TurnRates(Play(Standing(creature).EachTick(pass_behind), 3s).During(0.5s))),
              5_deg_per_s);

    creature.spec.gaze.max_speed_deg_per_s = 3600;
    EXPECT_GT(std::ranges::max(TurnRates(swing())), 400_deg_per_s);
  }
}

TEST(Gaze, HeadLeansAndShouldersFollow) {
  for (Creature creature : {Quadruped(), Biped()}) {
    SCOPED_TRACE(creature.name);
    const Script look = ForceGaze(Seen(creature, 60_deg, 20));
    // To the left, against a head that turns without leaning.
    const auto shift_of = [&](std::string_view joint, float share) {
      const auto place = [&](float lean_legs) {
        creature.spec.gaze.lean_legs = lean_legs;
        creature.spec.gaze.shoulder_share = share;
        const Trace trace = Play(Standing(creature).At(0.5s, look), 4s);
        EXPECT_THAT(trace.steps(), testing::IsEmpty());
        EXPECT_THAT(WorstSlide(trace), IsUnder(1_mm));
        return trace.frames.back().At(trace.Joint(joint)).x();
      };
      return place(0.08f) - place(0);
    };
    const double asked_m = 0.08 * 0.5 * std::sin(60_deg);
    const double head = shift_of("head", 0.6f) / asked_m;
    const auto shoulders = [&](float share) { return shift_of("spine3", share) / asked_m; };
    if (creature.name == "quadruped") {
      EXPECT_NEAR(head, 1, 0.35);
      for (const float share : {0.0f, 0.3f, 0.6f}) EXPECT_NEAR(shoulders(share), share, 0.15);
    } else {  // An upright trunk only tips, so both go part of the way.
      EXPECT_NEAR(head, 0.7, 0.3);
      for (const float share : {0.0f, 0.3f, 0.6f}) EXPECT_NEAR(shoulders(share), share / 2, 0.05);
    }
  }
}

TEST(Gaze, EyesLeadAndHoldInTheirCone) {
  constexpr Clock kFine = {.rate_hz = 1000};
  Creature creature = Quadruped();
  creature.spec.gaze.eye_cone_deg = 35;
  const auto shift_by = [&](double angle_rad) {
    return Play(Standing(creature)
                    .At(0s, ForceGaze(Seen(creature, 0, 10)))
                    .At(0.5s, ForceGaze(Seen(creature, angle_rad, 10))),
                1.5s, kFine)
        .During(0.4s);
  };
  for (const double degrees : {10, 30}) {
    const Trace trace = shift_by(degrees * 1_deg);
    const Point target_m = Seen(creature, degrees * 1_deg, 10);
    const auto astray = [&](const Frame& frame) {
      return AimError(trace, frame, target_m, "eye_l") > 0.005_deg;
    };
    const Seconds saccade = 0.021s + degrees * 0.0022s;
    const auto ticks_astray = std::ranges::count_if(trace.During(0.5005s).frames, astray);
    EXPECT_NEAR(ticks_astray / kFine.rate_hz, saccade.count(), 0.003);
    EXPECT_GT(AimError(trace, trace.FrameAt(0.5s + saccade), target_m), degrees * 0.5_deg);
    EXPECT_THAT(WorstAim(trace.During(0.502s + saccade), target_m, "eye_r"), IsUnder(0.01_deg));
  }

  const Trace wide = shift_by(80_deg);
  const auto in_head = [&](const Frame& frame) {
    return AngleBetween(Facing(wide, frame, "eye_l"), Facing(wide, frame));
  };
  EXPECT_NEAR(Most(wide, "eye", in_head).value, 35_deg, 0.01_deg);

  // Both converge on something near, whatever a trot does to the head.
  const auto carrot_at = [](const Point& root_m) { return Point(root_m + Point(0.3, 0.6, 1.3)); };
  const Script dangle = [&](const Cue& cue) {
    ForceGaze(carrot_at(cue.input.root->position_m))(cue);
  };
  const auto worst_in_a_trot = [&](std::string_view eye) {
    const Trace trace = Play(Walking(creature, 2).EachTick(dangle), 4s).During(1s);
    return Most(trace, eye, [&](const Frame& frame) {
      return AimError(trace, frame, carrot_at(frame.root.translation()), eye);
    });
  };
  for (const char* eye : {"eye_l", "eye_r"}) EXPECT_THAT(worst_in_a_trot(eye), IsUnder(0.01_deg));
  creature.spec.gaze.eye_cone_deg = 0;
  EXPECT_THAT(worst_in_a_trot("eye_l"), IsOver(1_deg));
}

TEST(Gaze, EyesAloneGlanceAtPropsDuringEyeContact) {
  const Creature creature = Quadruped();
  const Stimulus face = {.id = 1, .position_m = Seen(creature, 0, 4), .living = true};
  const Stimulus prop = {2, Seen(creature, 20_deg, 3)};
  const Trace trace = Play(Standing(creature).EachTick(Show({face, prop})), 60s).During(1s);
  const auto glances = [&](const Frame& frame) {
    return AimError(trace, frame, prop.position_m, "eye_l") < 1_deg;
  };
  EXPECT_NEAR(Mean(trace, glances), 0.1, 0.07);
  EXPECT_THAT(WorstAim(trace, face.position_m), IsUnder(1_deg));
}

}  // namespace
}  // namespace footfall::scenario
