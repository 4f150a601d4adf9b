// Ears and tails.
#include <algorithm>
#include <cmath>

#include "tests/core/behaviours/gaze_scenes.h"

namespace footfall::scenario {
namespace {

Creature Unsprung(Creature creature) {
  creature.spec.ear_springs.weight = 0;
  creature.spec.tail_springs.weight = 0;
  return creature;
}

// A run with springs, beside the same run without them.
struct SpringTrial {
  SpringTrial(Scenario scenario, Seconds duration, const Clock& clock = {})
      : sprung(Play(scenario, duration, clock)), rigid(sprung) {
    scenario.creature = Unsprung(scenario.creature);
    rigid = Play(scenario, duration, clock);
  }

  // How far the springs have turned a bone, about the root's axes.
  Point Throw(std::string_view joint, size_t frame) const {
    const int index = sprung.Joint(joint);
    const Eigen::AngleAxisd turn(sprung.frames[frame].joints[index].linear() *
                                 rigid.frames[frame].joints[index].linear().transpose());
    return sprung.frames[frame].root.linear().transpose() * turn.axis() * turn.angle();
  }

  double WidestThrow(std::string_view joint, size_t first_frame = 0) const {
    double widest = 0;
    for (size_t i = first_frame; i < sprung.frames.size(); ++i) {
      widest = std::max(widest, Throw(joint, i).norm());
    }
    return widest;
  }

  Trace sprung;
  Trace rigid;
};

// At 1 s the root sets off at a steady speed and rate of turn, and after `lasts` it stops dead.
Scenario Jerked(Creature creature, double left_mps, double turn_rad_per_s, Seconds lasts) {
  creature.spec.gait.root_smoothing = 0;
  return Standing(creature).EachTick([=](const Cue& cue) {
    const double seconds = std::clamp<Seconds>(cue.time - 1s, 0s, lasts).count();
    cue.input.root = Root{{left_mps * seconds, 0, 0}, static_cast<float>(turn_rad_per_s * seconds)};
  });
}

void ExpectOvershootsAndSettles(const SpringTrial& trial, std::string_view joint) {
  SCOPED_TRACE(joint);
  constexpr size_t kStop = 120;
  Point widest = Point::Zero();
  for (size_t i = kStop; i < trial.sprung.frames.size(); ++i) {
    if (trial.Throw(joint, i).norm() > widest.norm()) widest = trial.Throw(joint, i);
  }
  double back_rad = 0;
  for (size_t i = kStop + 6; i < trial.sprung.frames.size(); ++i) {
    back_rad = std::max(back_rad, -trial.Throw(joint, i).dot(widest.normalized()));
  }
  EXPECT_GT(widest.norm(), 0.3_deg);
  EXPECT_GT(back_rad, 0.03 * widest.norm());
  EXPECT_LT(trial.WidestThrow(joint, kStop + 150), 0.02_deg);
}

// How far the springs move a bone's tip at 30 and 144 Hz, against 60 Hz, at worst. The pose that
// they follow is left out, since steps do not fall at the same times at every rate.
double WorstAcrossRates(const Scenario& scenario, std::string_view joint, const Point& tip_m) {
  const auto swing_m = [&](const SpringTrial& trial, Seconds time) {
    const int index = trial.rigid.Joint(joint);
    const Marker tip = trial.rigid.Mark(index, trial.rigid.rest.At(index) + tip_m);
    return Point(trial.sprung.FrameAt(time).At(tip) - trial.rigid.FrameAt(time).At(tip));
  };
  const SpringTrial usual(scenario, 3.1s);
  double worst_m = 0;
  for (const double rate_hz : {30, 144}) {
    const SpringTrial other(scenario, 3.1s, {.rate_hz = rate_hz});
    for (int sixths = 6; sixths <= 18; ++sixths) {  // When all three have a tick.
      const Seconds time = sixths * 1s / 6.0 - 1e-6s;
      worst_m = std::max(worst_m, (swing_m(other, time) - swing_m(usual, time)).norm());
    }
  }
  return worst_m;
}

TEST(Gaze, EarsSpringFromTurnsAndTravel) {
  const Creature creature = WithEars(Quadruped());
  for (const Scenario& scenario : {Jerked(WithEars(Snake()), 1, 0, 1s), Jerked(creature, 1, 0, 1s),
                                   Jerked(creature, 0, 120_deg_per_s, 1s)}) {
    const SpringTrial trial(scenario, 6s);
    for (const char* joint : {"ear_l1", "ear_l2", "ear_r2", "tail1", "tail2", "tail3", "tail4"}) {
      ExpectOvershootsAndSettles(trial, joint);
    }
  }

  Creature one_spring = WithEars(Snake());
  one_spring.spec.ears = {{{"ear_l2"}}};
  const Scenario steady = Jerked(one_spring, 0.5, 0, kForever);
  EXPECT_GT(SpringTrial(steady, 2s).WidestThrow("ear_l2"), 5_deg);
  EXPECT_LT(WorstAcrossRates(steady, "ear_l2", {0.02, 0.05, 0}), 1_mm);
  const double tail_m = 4 * 0.09;
  EXPECT_LT(WorstAcrossRates(Turning(creature, 1, 60_deg_per_s), "tail4", {0, 0, -0.09}),
            0.05 * tail_m);
}

TEST(Springs, HeadTurnSwingsTheEars) {
  const Creature creature = WithEars(Quadruped());
  const SpringTrial trial(Standing(creature).At(1s, ForceGaze(Seen(creature, 70_deg, 3))), 2s);
  EXPECT_GT(trial.WidestThrow("ear_l2"), 2_deg);
}

TEST(Springs, ThrowIsLimited) {
  const SpringTrial trial(Jerked(WithEars(Snake()), 25, 0, 0.5s), 3s);
  EXPECT_NEAR(trial.WidestThrow("ear_l2"), 33_deg, 2_deg);
  EXPECT_NEAR(trial.WidestThrow("tail6"), 47_deg, 3_deg);
}

TEST(Springs, RiderFeelsNoWind) {
  const SpringTrial trial(Standing(WithEars(Quadruped())).On(Turntable(30_deg_per_s, 2)), 4s);
  for (const char* joint : {"ear_l2", "tail4"}) EXPECT_LT(trial.WidestThrow(joint, 120), 0.05_deg);
}

TEST(Springs, HeldBoneDoesNotSwing) {
  const Script hold = [](const Cue& cue) {
    cue.input.controls = {{.name = "tail3_fk", .rotation = Quat::Identity(), .ease_s = 0}};
  };
  const SpringTrial trial(Jerked(Quadruped(), 1, 0, 1s).At(0s, hold), 3s);
  EXPECT_LT(trial.WidestThrow("tail3"), 0.01_deg);
  EXPECT_GT(trial.WidestThrow("tail4"), 2_deg);
}

}  // namespace
}  // namespace footfall::scenario
