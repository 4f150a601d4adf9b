// What a creature chooses to look at.
#include <cmath>

#include "tests/core/behaviours/gaze_scenes.h"

namespace footfall::scenario {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

// Circles the origin at 10 degrees a second, from the left to the right.
Point DriftingBy(Seconds time) {
  const double bearing_rad = 35_deg - 10_deg_per_s * time.count();
  return {2 * std::sin(bearing_rad), 1.1, 2 * std::cos(bearing_rad)};
}

std::vector<Event> Shifts(const Trace& trace) { return trace.Events(EventType::kGaze); }

testing::Matcher<Event> IsShiftTo(GazeReason reason, uint64_t target = 0) {
  return AllOf(Field("reason", &Event::reason, reason), Field("target", &Event::target, target));
}

// A second creature, which stands at `place_m` and faces the origin.
Scenario Companion(const Point& place_m, CreatureId id = 2) {
  const auto yaw_rad = static_cast<float>(Bearing(-place_m));
  return Standing(Quadruped()).As(id).EachTick([=](const Cue& cue) {
    cue.input.root = Root{place_m, yaw_rad};
  });
}

TEST(Gaze, HeadTurnsToTheNearestStimulus) {
  const Script show_two = [](const Cue& cue) {
    cue.tick.stimuli = {{1, {-2, 0.5, 3}}, {2, DriftingBy(cue.time)}};
  };
  for (const Creature& creature : {Biped(), Quadruped()}) {
    const Scenario stand = Standing(creature);
    EXPECT_THAT(WorstAim(Play(stand.EachTick(show_two), 6s).During(1.5s), DriftingBy),
                IsUnder(2_deg));
    EXPECT_THAT(WorstAim(Play(stand, 6s).During(1.5s), DriftingBy), IsOver(10_deg));
  }
}

TEST(Gaze, SightHasRangeAndFieldOfView) {
  Creature creature = Quadruped();
  creature.spec.gaze.range_legs = 10;
  creature.spec.gaze.field_of_view_deg = 100;
  const auto notices = [&](const Stimulus& stimulus) {
    const Trace trace = Play(Standing(creature).EachTick(Show({stimulus})), 8s);
    EXPECT_EQ(AimError(trace, trace.frames.back(), stimulus.position_m) < 1_deg,
              !Shifts(trace).empty());
    return !Shifts(trace).empty();
  };
  for (const double side : {1, -1}) {
    EXPECT_TRUE(notices({1, Seen(creature, side * 30_deg, 4.99)}));
    EXPECT_FALSE(notices({1, Seen(creature, side * 30_deg, 5.01)}));
    EXPECT_TRUE(notices({1, Seen(creature, side * 49.8_deg, 3)}));
    EXPECT_FALSE(notices({1, Seen(creature, side * 50.2_deg, 3)}));
  }
  EXPECT_FALSE(notices({.id = 1, .position_m = Seen(creature, 30_deg, 3), .hidden = true}));

  const Scenario other = Companion({1, 0, 3});
  const Recording pair = PlayTogether({Standing(creature), other}, 8s);
  EXPECT_THAT(Shifts(pair.traces[0]), ElementsAre(IsShiftTo(GazeReason::kCreature, 2)));
  EXPECT_THAT(Shifts(pair.traces[1]), ElementsAre(IsShiftTo(GazeReason::kCreature, 1)));

  const Script hide = [](const Cue& cue) { cue.input.hidden = true; };
  const Recording ambush = PlayTogether({Standing(creature), other.At(0s, hide)}, 8s);
  EXPECT_THAT(Shifts(ambush.traces[0]), IsEmpty());
  EXPECT_THAT(Shifts(ambush.traces[1]), ElementsAre(IsShiftTo(GazeReason::kCreature, 1)));

  // At this speed and rate, its own head of a tick ago is well in range and in view.
  creature.spec.gaze.field_of_view_deg = 360;
  EXPECT_THAT(Shifts(Play(Walking(creature, 4), 4s, {.rate_hz = 10})), IsEmpty());
}

TEST(Gaze, LivingThingsWin) {
  const Creature creature = Quadruped();
  const Stimulus near_prop = {1, Seen(creature, -30_deg, 0.5)};
  const Scenario tempted = Standing(creature).EachTick(Show({near_prop}));
  const Recording pair = PlayTogether({tempted, Companion({7, 0, 12})}, 40s);
  EXPECT_THAT(Shifts(pair.traces[0]), ElementsAre(IsShiftTo(GazeReason::kCreature, 2)));

  for (const bool living : {true, false}) {
    const Stimulus far = {.id = 2, .position_m = Seen(creature, 30_deg, 14), .living = living};
    const Trace trace = Play(Standing(creature).EachTick(Show({near_prop, far})), 40s);
    EXPECT_THAT(WorstAim(trace.During(1s), (living ? far : near_prop).position_m), IsUnder(1_deg));
  }

  const std::vector<Stimulus> equals = {{1, Seen(creature, -40_deg, 3)},
                                        {2, Seen(creature, 0_deg, 3)},
                                        {3, Seen(creature, 40_deg, 3)}};
  const Trace trace = Play(Standing(creature).EachTick(Show(equals)), 300s, {.rate_hz = 20});
  for (const Stimulus& prop : equals) {
    const auto watches = [&](const Frame& frame) {
      return AimError(trace, frame, prop.position_m) < 20_deg;
    };
    EXPECT_NEAR(Mean(trace, watches), 1.0 / 3, 0.1) << "prop " << prop.id;
  }
}

TEST(Gaze, AttentionShiftsEveryFewSeconds) {
  Creature creature = Quadruped();
  const auto prop_at = [&](uint64_t id, Seconds time) {
    return Seen(creature, (id == 1 ? 35_deg : -35_deg) + 15_deg * std::sin(time.count() / 2), 3);
  };
  const Script show = [&](const Cue& cue) {
    cue.tick.stimuli = {{1, prop_at(1, cue.time)}, {2, prop_at(2, cue.time)}};
  };
  const Trace trace = Play(Standing(creature).EachTick(show), 40s);
  const std::vector<Event> shifts = Shifts(trace);
  ASSERT_GE(shifts.size(), 8);
  for (size_t i = 1; i < shifts.size(); ++i) {
    const Seconds from(shifts[i - 1].time_s);
    const Seconds to(shifts[i].time_s);
    EXPECT_GE(to - from, 1.5s);
    const auto target_m = [&](Seconds time) { return prop_at(shifts[i - 1].target, time); };
    EXPECT_THAT(WorstAim(trace.During(from + 1s, to - 0.02s), target_m), IsUnder(2_deg));
  }

  // Their heads stay on each other, and their eyes alone stray to the prop.
  const Stimulus prop = {1, Seen(creature, 5_deg, 2)};
  const Recording pair =
      PlayTogether({Standing(creature).EachTick(Show({prop})), Companion({1.5, 0, 3})}, 40s);
  for (const int one : {0, 1}) {
    const Trace& other = pair.traces[1 - one];
    const Point face_m = other.frames.back().At(other.Joint("head"));
    EXPECT_THAT(WorstAim(pair.traces[one].During(2s), face_m), IsUnder(1_deg));
  }

  creature.spec.gaze.attention_s = 3600;
  EXPECT_EQ(Shifts(Play(Standing(creature).EachTick(show), 40s)).size(), 1);
}

TEST(Gaze, SlidingLooksAhead) {
  const Creature creature = Quadruped();
  const Script lure = [](const Cue& cue) {
    cue.tick.stimuli = {
        {.id = 1, .position_m = cue.input.root->position_m + Point(-2, 0.7, 3), .living = true}};
  };
  const Scenario skid = Following(creature, {{.forward_mps = 1, .left_mps = 0.6}}).EachTick(lure);
  for (const Glide glide : {Glide::kSliding, Glide::kSledding, Glide::kNone}) {
    const Script begin = [glide](const Cue& cue) { cue.input.glide = glide; };
    const Trace trace = Play(skid.At(1s, begin), 8s).During(2.5s);
    const auto off_course = [&](const Frame& frame) {
      return AngleBetween(Facing(trace, frame), {0.6, 0, 1});
    };
    if (glide == Glide::kNone) {
      EXPECT_THAT(Least(trace, "head", off_course), IsOver(45_deg));
    } else {
      EXPECT_THAT(Most(trace, "head", off_course), IsUnder(2_deg));
    }
  }
}

TEST(Gaze, IdleGazeWandersInItsBox) {
  // Where the line of sight meets the box's middle, six legs ahead, in legs.
  const auto box_of = [](const Scenario& scenario) {
    const Trace trace = Play(scenario, 120s, {.rate_hz = 20});
    Eigen::AlignedBox3d box;
    for (const Frame& frame : trace.frames)
      box.extend(6 * Facing(trace, frame) / Facing(trace, frame).z());
    if (scenario.moves.empty()) {
      EXPECT_THAT(trace.steps(), IsEmpty());
    }
    return box;
  };
  Creature creature = Quadruped();
  EXPECT_LT(box_of(Standing(creature)).diagonal().norm(), 0.01);

  creature.spec.gaze.idle_width_legs = 4;
  creature.spec.gaze.idle_height_legs = 1;
  const Eigen::AlignedBox3d box = box_of(Standing(creature));
  const Point corner = Point(2, 0.5, 0) * 6 / 5;  // Of its near face, five legs ahead.
  for (const int axis : {0, 1}) {
    for (const double reached : {box.max()[axis], -box.min()[axis]}) {
      EXPECT_LT(reached, corner[axis]);
      EXPECT_GT(reached, corner[axis] / 2);
    }
  }
  EXPECT_LT(box_of(Walking(creature, 1)).sizes().x(), box.sizes().x() / 2);
}

TEST(Gaze, GazeChangeIsAnEvent) {
  const Creature creature = Quadruped();
  const Stimulus ball = {.id = 7, .position_m = {1, 0, 3}, .kind = 42, .lifetime_s = 2};
  const Scenario story = Standing(creature)
                             .At(1s, Show({ball}))
                             .At(4s, ForceGaze(Point(-1, 1, 2)))
                             .At(5s, [](const Cue& cue) { cue.input.glide = Glide::kSliding; })
                             .At(6s, ForceGaze(std::nullopt))
                             .At(7s, [](const Cue& cue) { cue.input.glide = Glide::kNone; });
  const std::vector<Event> shifts =
      Shifts(PlayTogether({story, Companion({0, 0, 3}, 9).Between(8s, 9s)}, 10s).traces[0]);
  ASSERT_THAT(shifts, ElementsAre(IsShiftTo(GazeReason::kStimulus, 7), IsShiftTo(GazeReason::kIdle),
                                  IsShiftTo(GazeReason::kForced), IsShiftTo(GazeReason::kMotion),
                                  IsShiftTo(GazeReason::kIdle), IsShiftTo(GazeReason::kCreature, 9),
                                  IsShiftTo(GazeReason::kIdle)));
  EXPECT_EQ(shifts[0].target_kind, 42);
  EXPECT_LT((shifts[0].position_m - ball.position_m).norm(), 1_mm);
  const double causes_s[] = {1, 3, 4, 6, 7, 8, 9};
  for (size_t i = 0; i < shifts.size(); ++i)
    EXPECT_NEAR(shifts[i].time_s, causes_s[i] + 0.12, 0.13);
}

}  // namespace
}  // namespace footfall::scenario
