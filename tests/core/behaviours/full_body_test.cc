// How a pull on one part spreads through the body, and what resists it.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tests/scenario/creature_group.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::IsEmpty;
using testing::IsSubsetOf;

Creature WithPasses(Creature creature, int passes) {
  creature.spec.full_body.passes = passes;
  return creature;
}

// A quadruped whose left forefoot is asked, after a second, to be farther off than its leg is long.
Trace Overreaching(const Creature& quadruped) {
  const Point target_m = quadruped.PlaceOf("hip_front_l") +
                         1.1 * Legs().length_m() * Point(0.1, -0.7, 0.7).normalized();
  return Play(Standing(quadruped).Holding({.name = "L_foot_front_ik", .position_m = target_m}, 1s),
              3s);
}

// The miss of `Overreaching`, once it has settled.
double LastMiss(const Trace& trace) { return trace.MissOf(trace.frames.back(), "L_foot_front_ik"); }

// How far a joint has moved since the end of the first second.
Point ShiftOf(const Trace& trace, std::string_view joint, Seconds time = 2.9s) {
  return trace.At(trace.FrameAt(time), joint) - trace.At(trace.FrameAt(0.95s), joint);
}

// A biped whose three bones of spine are pulled by an effector, "chest", above them.
Creature WithChestEffector(std::vector<BoneSpec> bones) {
  Creature biped = Calm(Biped(kHumanLegs));
  biped.spec.full_body.effectors = {{.name = "chest", .joint = "neck1", .pull_depth = 3}};
  biped.spec.full_body.bones = std::move(bones);
  return biped;
}

TEST(FullBody, ShouldersAndHipsShiftApart) {
  constexpr double kBlockM = 0.08;
  const Creature quadruped = Calm(Quadruped());
  const Trace level = Play(Standing(quadruped), 3s);
  const auto rises = [&](double front_m, double hind_m) {
    const Strip ground = {.corners = {{-9, hind_m}, {0, hind_m}, {0, front_m}, {9, front_m}}};
    const Trace trace = Play(Standing(quadruped).On(Strips({ground})).RootOn(Flat()), 3s);
    EXPECT_THAT(WorstSoleGap(trace.During(2s)), IsUnder(2_mm));
    const auto rise = [&](const char* joint, const Frame& frame) {
      return trace.At(frame, joint).y() - level.At(level.frames.back(), joint).y();
    };
    const Frame& last = trace.frames.back();
    const double shoulders_m = rise("hip_front_l", last);
    const double hips_m = rise("hip_hind_l", last);
    EXPECT_NEAR(shoulders_m, front_m, kBlockM / 4);
    EXPECT_NEAR(hips_m, hind_m, kBlockM / 4);
    EXPECT_NEAR((rise("spine1", last) + rise("spine2", last)) / 2, (shoulders_m + hips_m) / 2,
                kBlockM / 8);
    EXPECT_NEAR(rise("head", last), shoulders_m, kBlockM / 3);
    for (size_t i = 1; i < trace.frames.size(); ++i) {
      for (const char* girdle : {"hip_front_l", "hip_hind_l"}) {
        ASSERT_NEAR(rise(girdle, trace.frames[i]), rise(girdle, trace.frames[i - 1]), kBlockM / 4)
            << girdle << " is not eased at tick " << i + 1;
      }
    }
  };
  rises(kBlockM, 0);
  rises(0, kBlockM);
  rises(kBlockM / 2, -kBlockM / 2);
}

TEST(FullBody, BipedCorrectsAtThePelvis) {
  const Strip high = {.left_x_m = 0};
  const Strip low = {.corners = {{-9, -0.1}, {9, -0.1}}, .right_x_m = 0};
  const Scenario stand = Standing(Calm(Biped(kHumanLegs)));
  const Trace level = Play(stand, 3s);
  const Trace uneven = Play(stand.On(Strips({high, low})).RootOn(Flat()), 3s).During(2s);
  EXPECT_THAT(WorstSoleGap(uneven), IsUnder(2_mm));
  const Frame& before = level.frames.back();
  const Frame& after = uneven.frames.back();
  EXPECT_LT(uneven.At(after, "pelvis").y(), level.At(before, "pelvis").y() - 0.05);
  for (const std::string& joint : level.rig->spec.spine) {
    EXPECT_LT(AngleApart(LocalTurn(level, before, joint), LocalTurn(uneven, after, joint)), 0.1_deg)
        << joint;
  }
}

TEST(FullBody, PullOnOnePartMovesTheRest) {
  const Trace pulled = Overreaching(Calm(Quadruped()));
  const Point towards =
      (pulled.At(pulled.frames.back(), "foot_front_l") - pulled.At(pulled.rest, "hip_front_l"))
          .normalized();
  EXPECT_GT(ShiftOf(pulled, "hip_front_l").dot(towards), 0.05 * Legs().length_m());
  for (const char* foot : {"foot_front_r", "foot_hind_l", "foot_hind_r"}) {
    EXPECT_THAT(Drift(pulled.During(0.9s), {pulled.Joint(foot)}), IsUnder(2_mm));
  }

  const Trace alone = Overreaching(WithPasses(Calm(Quadruped()), 0));
  EXPECT_LT(ShiftOf(alone, "hip_front_l").norm(), 1_mm);
  EXPECT_NEAR(LastMiss(alone), 0.1 * Legs().length_m(), 15_mm);
  EXPECT_LT(LastMiss(pulled), LastMiss(alone) / 2);
}

TEST(FullBody, NineEffectorsKeepBoneLengths) {
  constexpr int kMembers = 250;
  constexpr int kSets = 10'000;
  Creature quadruped = Calm(Quadruped());
  quadruped.spec.full_body.effectors = {{"left", "hip_front_l"},
                                        {"right", "hip_front_r"},
                                        {"skull", "head"},
                                        {"hips", "pelvis"},
                                        {"back", "spine2"}};
  CreatureGroup group(quadruped, kMembers);
  const Trace& model = group.model();
  Rng rng(1);
  Measurement stretch_m;
  Measurement bend_rad;
  for (int set = 0; set < kSets; set += kMembers) {
    group.Step([&](int, CreatureInput& input) {
      for (const char* name : {"L_foot_front_ik", "R_foot_front_ik", "L_foot_hind_ik",
                               "R_foot_hind_ik", "left", "right", "skull", "hips", "back"}) {
        const Point rest_m = model.ControlNamed(name).rest_position.cast<double>();
        input.controls.push_back({.name = name,
                                  .position_m = rest_m + rng.Within(0.4),
                                  .rotation = rng.Turn(60_deg),
                                  .ease_s = 0});
      }
    });
    for (const Frame& frame : group.ObserveAll()) {
      ASSERT_EQ(frame.controls.size(), 9);
      ASSERT_TRUE(
          std::ranges::all_of(frame.joints, [](auto& j) { return j.matrix().allFinite(); }));
      KeepStretch(model, frame, stretch_m);
      bend_rad.KeepMost(AngleApart(LocalTurn(model, frame, "spine2"), Quat::Identity()), model,
                        "spine2", frame);
    }
  }
  EXPECT_THAT(stretch_m, IsUnder(0.1_mm));
  EXPECT_THAT(bend_rad, IsOver(10_deg));
}

TEST(FullBody, StiffnessResistsRotation) {
  const auto turn_at = [](float stiffness) {
    const Creature biped = WithChestEffector({{.joint = "spine1", .stiffness = stiffness}});
    const Point target_m = biped.PlaceOf("neck1") + Point(0, -0.04, 0.12);
    const Trace trace =
        Play(Standing(biped).Holding({.name = "chest", .position_m = target_m}, 1s), 2s);
    return AngleApart(LocalTurn(trace, trace.FrameAt(0.9s), "spine1"),
                      LocalTurn(trace, trace.frames.back(), "spine1"));
  };
  const std::array turns_rad = {turn_at(0), turn_at(0.5f), turn_at(0.9f), turn_at(1)};
  EXPECT_GT(turns_rad[0], turns_rad[1] + 0.5_deg);
  EXPECT_GT(turns_rad[1], turns_rad[2] + 0.5_deg);
  EXPECT_GT(turns_rad[2], turns_rad[3]);
  EXPECT_LT(turns_rad[3], 0.01_deg);
}

// The farthest that random pulls take a biped's spine and left knee past each limit of
// `LimitsHold`.
std::vector<Measurement> Trespasses(const Creature& biped) {
  CreatureGroup group(biped, 100);
  const Trace& model = group.model();
  Rng rng(2);
  std::vector<Measurement> past(7);
  for (int round = 0; round < 10; ++round) {
    group.Step([&](int, CreatureInput& input) {
      for (const char* name : {"chest", "L_foot_ik"}) {
        const Point rest_m = model.ControlNamed(name).rest_position.cast<double>();
        input.controls.push_back({.name = name,
                                  .position_m = rest_m + rng.Within(0.4),
                                  .rotation = rng.Turn(90_deg),
                                  .ease_s = 0});
      }
    });
    for (const Frame& frame : group.ObserveAll()) {
      const Quat ball = LocalTurn(model, frame, "spine3");
      const Quat hinge = LocalTurn(model, frame, "spine1");
      const Quat knee = LocalTurn(model, frame, "knee_l");
      const std::vector<std::pair<const char*, double>> seen = {
          {"cone", SwingOf(ball, Point::UnitY()) - 15_deg},
          {"twist", std::abs(TwistOf(ball, Point::UnitY())) - 5_deg},
          {"hinge's axis", SwingOf(hinge, Point::UnitX())},
          {"hinge's least", -TwistOf(hinge, Point::UnitX())},
          {"hinge's most", TwistOf(hinge, Point::UnitX()) - 20_deg},
          {"knee's most", TwistOf(knee, Point::UnitX()) - 40_deg},
          {"knee's least", -TwistOf(knee, Point::UnitX()) - 10_deg}};
      for (size_t i = 0; i < past.size(); ++i) {
        past[i].KeepMost(seen[i].second, model, seen[i].first, frame);
      }
      EXPECT_GT(Bend(model.legs[0], 1, frame), 0) << "a knee bends backwards";
    }
  }
  return past;
}

TEST(FullBody, LimitsHold) {
  const Creature limited =
      WithChestEffector({{.joint = "spine1", .hinge = HingeSpec{Vec3::UnitX(), 0, 20}},
                         {.joint = "spine3", .cone_deg = 15, .twist_deg = 5},
                         {.joint = "knee_l", .hinge = HingeSpec{Vec3::UnitX(), -10, 40}}});
  EXPECT_THAT(Trespasses(limited), testing::Each(IsUnder(0.1_deg)));
  EXPECT_THAT(Trespasses(WithChestEffector({})), testing::Each(IsOver(1_deg)));
}

TEST(FullBody, TwoPassesBendTheKnee) {
  const auto with = [](int passes, float thigh_stiffness) {
    Creature quadruped = WithPasses(Calm(Quadruped()), passes);
    quadruped.spec.full_body.thigh_stiffness = thigh_stiffness;
    return Overreaching(quadruped);
  };
  // A stiff thigh hands more of the pull on to the trunk.
  const Trace one = with(1, 0.9f);
  EXPECT_GT(ShiftOf(one, "spine3").norm(), ShiftOf(with(1, 0), "spine3").norm() + 1_mm);
  EXPECT_LT(LastMiss(one), LastMiss(with(0, 0.9f)));

  // An effector on a toe shows what the passes leave, which the leg's own solve would hide.
  const auto pawing = [](int passes) {
    Creature quadruped = WithPasses(Calm(Quadruped()), passes);
    quadruped.spec.full_body.thigh_stiffness = 0.9f;
    quadruped.spec.full_body.effectors = {{"paw", "toe_front_l"}};
    const Point target_m = quadruped.PlaceOf("toe_front_l") + Point(0, 0.25, 0.25);
    return Play(Standing(quadruped).Holding({.name = "paw", .position_m = target_m}, 1s), 2s);
  };
  const Trace first = pawing(1);
  const Trace both = pawing(2);
  const Frame& after_first = first.frames.back();
  const Frame& after_both = both.frames.back();
  EXPECT_LT(both.MissOf(after_both, "paw"), first.MissOf(after_first, "paw") / 2);
  EXPECT_THAT(JointsThatDiffer(both, after_first, after_both),
              testing::AllOf(testing::Contains("knee_front_l"),
                             testing::Each(testing::ContainsRegex("^(hip|knee|foot|toe)_"))));

  Creature leaning = Calm(Quadruped());
  leaning.spec.gaze.lean_legs = 0.5f;
  leaning.spec.gaze.shoulder_share = 1;
  for (const Point& target_m : {Point(0, 0.6, 5), Point(5, 0.6, 1), Point(0, 5, 4)}) {
    const Script look = [&](const Cue& cue) { cue.input.look_at = LookAt{target_m}; };
    const Trace trace = Play(Standing(leaning).At(1s, look), 3s);
    EXPECT_GT(ShiftOf(trace, "head").norm(), 0.05);
    EXPECT_THAT(WorstSoleGap(trace), IsUnder(2_mm));
    for (const Leg& leg : trace.legs) {
      const auto bend = [&](const Frame& frame) { return std::abs(Bend(leg, 1, frame)); };
      EXPECT_THAT(Least(trace, leg.name, bend), IsOver(10_deg));
    }
  }
}

TEST(FullBody, LimbIkTouchesOnlyItsChain) {
  const Creature biped = Calm(Biped(kHumanLegs));
  struct Limb {
    std::string control;
    Point target_m;
    std::vector<std::string> chain;
  };
  const std::array limbs = {Limb{"L_wrist_ik",
                                 biped.PlaceOf("shoulder_l") + Point(0.1, -0.2, 0.3),
                                 {"shoulder_l", "elbow_l", "wrist_l"}},
                            Limb{"R_foot_ik",
                                 biped.PlaceOf("foot_r") + Point(0, 0.2, 0.1),
                                 {"hip_r", "knee_r", "foot_r"}}};
  constexpr int kFree = limbs.size();  // One member holds each limb, and the last holds none.
  CreatureGroup group(biped, kFree + 1);
  const Trace& model = group.model();
  for (const float weight : {1.0f, 0.5f}) {
    group.Step([&](int member, CreatureInput& input) {
      if (member == kFree) return;
      input.controls = {{limbs[member].control, Space::kModel, limbs[member].target_m, {}, weight}};
    });
    group.Wait(2s);
    const std::vector<Frame> frames = group.ObserveAll();
    for (int i = 0; i < kFree; ++i) {
      const Limb& limb = limbs[i];
      EXPECT_THAT(JointsThatDiffer(model, frames[kFree], frames[i]), IsSubsetOf(limb.chain));
      const Point wanted_m =
          weight * limb.target_m + (1 - weight) * model.At(frames[kFree], limb.chain.back());
      EXPECT_LT((model.At(frames[i], limb.chain.back()) - wanted_m).norm(), 1_mm) << limb.control;
    }
  }

  const std::vector<Frame> first = group.ObserveAll();
  const auto expect_no_creep = [&](int limb, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) group.Wait(1.0s / 60);
    EXPECT_THAT(JointsThatDiffer(model, first[limb], group.Observe(limb)), IsEmpty());
  };
  // A held foot takes the solver's extra iterations, so it gets a shorter wait.
  expect_no_creep(1, 5'000);
  group.Step(
      [&](int, CreatureInput& input) { input.controls = {{.name = "R_foot_ik", .weight = 0}}; });
  expect_no_creep(0, 100'000);
}

}  // namespace
}  // namespace footfall::scenario
