// Switches, named values, and the constraints that read them.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <string>

#include "tests/scenario/creature_group.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

struct SwitchedLimb {
  Creature creature;
  std::array<std::string, 3> stems;  // Of its controls' names, from the top.
  Point flexes_about;
};

void ExpectSwitchesQuietly(const SwitchedLimb& limb) {
  constexpr int kPoses = 1000;
  const std::string ik = limb.stems[2] + "_ik";
  const std::string pole = limb.stems[1] + "_pole";
  SCOPED_TRACE(ik);
  CreatureGroup group(Calm(limb.creature), kPoses);
  const Trace& model = group.model();
  const auto rest_of = [&](const std::string& control) -> Point {
    return model.ControlNamed(control).rest_position.cast<double>();
  };
  const Point top_m = rest_of(limb.stems[0] + "_fk");
  Rng rng(3);
  const CreatureGroup::Direction pose_by_fk = [&](int, CreatureInput& input) {
    Quat turn = rng.Turn(60_deg);
    input.controls.push_back({.name = limb.stems[0] + "_fk", .rotation = turn, .ease_s = 0});
    turn *= TurnAbout(limb.flexes_about, rng.Between(0, 80_deg));
    input.controls.push_back({.name = limb.stems[1] + "_fk", .rotation = turn, .ease_s = 0});
    turn *= rng.Turn(30_deg);
    input.controls.push_back({.name = limb.stems[2] + "_fk", .rotation = turn, .ease_s = 0});
  };
  const CreatureGroup::Direction pose_by_ik = [&](int, CreatureInput& input) {
    const Point reach_m = rest_of(ik) - top_m;
    const Point target_m = top_m + 0.7 * reach_m + rng.Within(0.2 * reach_m.norm());
    input.controls = {{ik, Space::kModel, target_m, rng.Turn(30_deg), 1, 0},
                      {pole, Space::kModel, rest_of(pole) + rng.Within(0.15), {}, 1, 0}};
  };
  const auto use_ik = [&](float value) -> CreatureGroup::Direction {
    return [&, value](int, CreatureInput& input) {
      input.channels = {{limb.stems[2] + "_use_ik", value}};
    };
  };

  // On the tick itself, and when any easing would be over.
  std::vector<Frame> before = group.ObserveAll();
  const auto change_after = [&](const CreatureGroup::Direction& direct) {
    PoseGap gap;
    group.Step(direct);
    for (int i = 0; i < kPoses; ++i) gap.Keep(model, before[i], group.Observe(i));
    group.Wait(0.4s);
    for (int i = 0; i < kPoses; ++i) {
      const Frame earlier = std::exchange(before[i], group.Observe(i));
      gap.Keep(model, earlier, before[i]);
    }
    return gap;
  };
  const auto expect_still = [&](const char* when, const CreatureGroup::Direction& direct) {
    const PoseGap gap = change_after(direct);
    EXPECT_THAT(gap.place_m, IsUnder(1_mm)) << when;
    EXPECT_THAT(gap.turn_rad, IsUnder(0.1_deg)) << when;
  };
  expect_still("from its own pose to FK", use_ik(0));
  EXPECT_THAT(change_after(pose_by_fk).place_m, IsOver(0.1));
  expect_still("IK is idle", pose_by_ik);
  expect_still("from FK to IK", use_ik(1));
  EXPECT_THAT(change_after(pose_by_ik).place_m, IsOver(0.1));
  expect_still("FK is idle", pose_by_fk);
  expect_still("from IK to FK", use_ik(0));
}

TEST(ControlRig, FkIkSwitchDoesNotPop) {
  ExpectSwitchesQuietly({Biped(), {"L_shoulder", "L_elbow", "L_wrist"}, {0, -1, 0}});
  ExpectSwitchesQuietly({Biped(), {"R_hip", "R_knee", "R_foot"}, {1, 0, 0}});
  ExpectSwitchesQuietly({Quadruped(), {"L_hip_front", "L_knee_front", "L_foot_front"}, {-1, 0, 0}});
  // Three segments, with a knee that is turned off its hinge.
  ExpectSwitchesQuietly({Dog(), {"L_hip_hind", "L_knee_hind", "L_foot_hind"}, {0.8, 0, 0.6}});
}

TEST(ControlRig, UnsetSwitchGivesTheLimbBack) {
  const Scenario walk = Walking(Calm(Biped()), 0.6);
  const Trace trace =
      Play(walk.Setting({"L_wrist_use_ik", 1}, 1.5s)
               .Holding({.name = "L_wrist_ik", .position_m = Point(0.2, 0.9, 0.2)}, 2s)
               .Setting({"L_wrist_use_ik"}, 3s),
           5s);
  const Trace base = Play(walk, 5s);
  EXPECT_THAT(WorstDifference(trace.During(2.9s, 3.03s), base.During(2.9s, 3.03s)), IsOver(0.2));
  EXPECT_THAT(WorstDifference(trace.During(4s), base.During(4s)), IsUnder(0.01_mm));
}

TEST(ControlRig, HeadSpaceSwitchDoesNotPop) {
  constexpr double kTurnPerTickRad = 30_deg_per_s / 60;
  const Scenario spin = Turning(Calm(Biped()), 0, 30_deg_per_s);
  const Trace trace = Play(spin.Setting({"head_in_world", 1}, 2s)
                               .Setting({"head_in_world", 0}, 3.5s)
                               .Setting({"head_in_world", 1}, 4.5s)
                               .Setting({"head_in_world"}, 5s),
                           7s);
  const auto turn_during = [&](const Trace& whole, Seconds from, Seconds to, auto turn_of) {
    const Trace part = whole.During(from, to);
    const Quat first = turn_of(part, part.frames.front(), "head");
    return Most(part, "head", [&](const Frame& frame) {
      return AngleApart(first, turn_of(part, frame, "head"));
    });
  };
  EXPECT_THAT(turn_during(trace, 2.02s, 3.48s, WorldTurn), IsUnder(0.1_deg));
  EXPECT_THAT(turn_during(trace, 3.52s, 4.48s, ModelTurn), IsUnder(0.1_deg));
  for (const Seconds flip : {2.0s, 3.5s, 4.5s}) {
    EXPECT_THAT(turn_during(trace, flip - 0.025s, flip + 0.025s, WorldTurn),
                IsUnder(3 * kTurnPerTickRad));
  }
  EXPECT_THAT(turn_during(trace, 4.975s, 5.025s, WorldTurn), IsUnder(3_deg));

  const Trace base = Play(spin, 7s);
  EXPECT_THAT(turn_during(base, 2.02s, 3.48s, WorldTurn), IsOver(30_deg));
  EXPECT_LT(AngleApart(WorldTurn(trace, trace.frames.back(), "head"),
                       WorldTurn(base, base.frames.back(), "head")),
            0.1_deg);
}

TEST(ControlRig, ChannelsAreSetByName) {
  Creature biped = Calm(Biped(kHumanLegs));
  biped.spec.controls.channels = {{"mood", -1, 3, 2}};
  const std::shared_ptr<const Rig> rig = biped.Build();
  const auto listed = [](const char* name, ChannelType type, auto min, auto max, bool generated) {
    using testing::Field;
    return testing::Contains(testing::AllOf(
        Field(&Channel::name, name), Field(&Channel::type, type), Field(&Channel::min, min),
        Field(&Channel::max, max), Field(&Channel::generated, generated)));
  };
  for (const char* name :
       {"L_foot_use_ik", "R_wrist_use_ik", "L_wrist_touches_walls", "head_in_world"}) {
    EXPECT_THAT(rig->channels, listed(name, ChannelType::kSwitch, 0.0f, 1.0f, true));
  }
  for (const char* name : {"L_foot_roll_deg", "R_foot_toe_break_deg"}) {
    EXPECT_THAT(rig->channels,
                listed(name, ChannelType::kNumber, testing::Le(0.0f), testing::Ge(45.0f), true));
  }
  EXPECT_THAT(rig->channels, listed("mood", ChannelType::kNumber, -1.0f, 3.0f, false));

  const Trace trace = Play(Standing(biped)
                               .Setting({"L_foot_roll_deg", 30})
                               .Setting({"L_foot_toe_break_deg", 10}, 1.5s)
                               .Setting({"L_foot_roll_deg"}, 3s),
                           5s);
  const auto pitch = [&](const char* joint, Seconds time) {
    return TwistOf(ModelTurn(trace, trace.FrameAt(time), joint), Point::UnitX());
  };
  EXPECT_NEAR(pitch("foot_l", 1.4s), 30_deg, 0.5_deg);
  EXPECT_NEAR(pitch("toe_l", 1.4s), 0, 0.5_deg);
  EXPECT_NEAR(pitch("foot_r", 1.4s), 0, 0.5_deg);
  EXPECT_GT(pitch("toe_l", 2.9s), 15_deg);
  EXPECT_NEAR(pitch("foot_l", 4.9s), 0, 0.5_deg);

  EXPECT_THAT(
      [&] {
        Play(Standing(biped).Setting({"L_foot_rol_deg", 30}), 1s);
      },
      testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("L_foot_rol_deg")));
}

TEST(ControlRig, CustomConstraintRuns) {
  using enum ConstraintKind;
  Creature biped = Calm(Biped());
  for (const char* prop : {"lamp", "twin", "echo", "kneecap"}) {
    biped.AddJoint(prop, "spine1", biped.PlaceOf("spine1") + Point(0, 0, -0.1));
  }
  // "echo" comes before the rule that it depends on.
  biped.spec.controls.constraints = {
      {.name = "echo", .kind = kCopy, .joint = "echo", .source = "lamp"},
      {.name = "aim", .kind = kAim, .joint = "lamp", .source = "foot_l", .axis = Vec3::UnitZ()},
      {.name = "copy", .kind = kCopy, .joint = "twin", .source = "wrist_r"},
      {.name = "drive",
       .kind = kDrive,
       .joint = "kneecap",
       .source = "knee_l",
       .axis = Vec3::UnitY(),
       .source_axis = Vec3::UnitX(),
       .gain = 0.5f,
       .offset_deg = 5,
       .max_deg = 20}};
  const Trace trace = Play(Turning(biped, 0.8, 20_deg_per_s), 3s);
  const auto expect_always = [&](const char* rule, const FrameMeasure& error_rad) {
    EXPECT_THAT(Most(trace, rule, error_rad), IsUnder(0.1_deg));
  };
  expect_always("aim", [&](const Frame& frame) {
    return AngleBetween(trace.Direction(frame, trace.Joint("lamp"), Point::UnitZ()),
                        trace.At(frame, "foot_l") - trace.At(frame, "lamp"));
  });
  for (const auto& pair : {std::pair{"twin", "wrist_r"}, {"echo", "lamp"}}) {
    expect_always(pair.first, [&](const Frame& frame) {
      return AngleApart(ModelTurn(trace, frame, pair.first), ModelTurn(trace, frame, pair.second));
    });
  }
  expect_always("drive", [&](const Frame& frame) {
    const double knee_rad = TwistOf(LocalTurn(trace, frame, "knee_l"), Point::UnitX());
    return AngleApart(LocalTurn(trace, frame, "kneecap"),
                      TurnAbout(Point::UnitY(), std::min(knee_rad / 2 + 5_deg, 20_deg)));
  });

  for (const Joint& joint : Biped().skeleton.joints) {
    Creature driven = Calm(Biped());
    driven.spec.controls = {.channels = {{"amount", 0, 90, 0}},
                            .constraints = {
                                {"turn", kDrive, joint.name, {}, {}, Vec3::UnitX(), "amount"},
                            }};
    CreatureGroup pair(driven, 2);
    pair.Step([](int member, CreatureInput& input) {
      if (member == 1) input.channels = {{"amount", 30}};
    });
    EXPECT_NEAR(AngleApart(LocalTurn(pair.model(), pair.Observe(0), joint.name),
                           LocalTurn(pair.model(), pair.Observe(1), joint.name)),
                30_deg, 0.1_deg)
        << joint.name;
  }
}

}  // namespace
}  // namespace footfall::scenario
