// The controls that a skeleton gets, and what holding each one does.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>

#include "tests/scenario/creature_group.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::ElementsAre;

Point RestPlaceOf(const Control& control) { return control.rest_position.cast<double>(); }

void ExpectControl(const Trace& model, const std::string& name, ControlKind kind,
                   const std::string& joint, const Point& place_m) {
  SCOPED_TRACE(name);
  const Control& control = model.ControlNamed(name);
  EXPECT_EQ(control.kind, kind);
  EXPECT_EQ(control.joint, model.Joint(joint));
  EXPECT_LT((RestPlaceOf(control) - place_m).norm(), 1_mm);
}

void ExpectLegControls(const Trace& model, int leg, const std::string& side,
                       const std::string& mark) {
  using enum ControlKind;
  const auto on = [&](const std::string& stem, const char* suffix, ControlKind kind) {
    ExpectControl(model, side + stem + suffix, kind, stem + mark,
                  model.At(model.rest, stem + mark));
  };
  for (const char* stem : {"hip", "knee", "foot", "toe", "shoulder", "elbow", "wrist"}) {
    on(stem, "_fk", kFk);
  }
  on("foot", "_ik", kIk);
  on("wrist", "_ik", kIk);
  EXPECT_EQ(model.ControlNamed(side + "knee_pole").kind, kPole);
  EXPECT_EQ(model.ControlNamed(side + "elbow_pole").kind, kPole);
  const Control& null = model.ControlNamed(side + "hip_null");
  EXPECT_EQ(null.kind, kNull);
  EXPECT_EQ(null.joint, model.Joint("pelvis"));
  EXPECT_EQ(&model.rig->controls.at(model.ControlNamed(side + "hip_fk").parent), &null);

  const SoleOutline& sole = model.rig->soles[leg];
  for (const auto& [suffix, kind, pivot] : {std::tuple{"foot_heel", kHeel, sole.heel},
                                            {"foot_ball", kBall, sole.ball},
                                            {"foot_toe", kToe, sole.toe}}) {
    const Control& control = model.ControlNamed(side + suffix);
    EXPECT_EQ(control.kind, kind);
    EXPECT_THAT(control.joint, testing::AnyOf(sole.foot_joint, sole.toe_joint));
    EXPECT_LT((control.rest_position - pivot).norm(), 1_mm) << control.name;
  }
}

TEST(ControlRig, ControlsAreBuiltFromTheSkeleton) {
  Creature biped = WithRandomBoneAxes(Biped());
  biped.spec.full_body.effectors = {{"nod", "head"}};
  const Trace model(biped.name, biped.Build(), Flat());
  ExpectLegControls(model, 0, "L_", "_l");
  ExpectLegControls(model, 1, "R_", "_r");
  for (const std::string joint : {"pelvis", "spine1", "spine3", "neck2", "head", "crown"}) {
    ExpectControl(model, joint + "_fk", ControlKind::kFk, joint, model.At(model.rest, joint));
    EXPECT_EQ(model.ControlNamed(joint + "_fk").moves, joint == "pelvis");
  }

  const std::vector<Control>& controls = model.rig->controls;
  std::set<std::string> names;
  std::map<uint32_t, std::set<BodySide>> sides_by_colour;
  for (const Control& control : controls) {
    SCOPED_TRACE(control.name);
    EXPECT_EQ(control.generated, control.name != "nod");
    EXPECT_EQ(control.side == BodySide::kLeft, control.name.starts_with("L_"));
    EXPECT_EQ(control.side == BodySide::kRight, control.name.starts_with("R_"));
    ASSERT_LT(control.parent, std::ssize(names));
    const Vec3 from =
        control.parent == kNoControl ? Vec3::Zero() : controls[control.parent].rest_position;
    EXPECT_LT((from + control.offset - control.rest_position).norm(), 0.01_mm);
    EXPECT_TRUE(names.insert(control.name).second);
    sides_by_colour[control.colour].insert(control.side);
  }
  const auto one_side = testing::Pair(testing::_, testing::SizeIs(1));
  EXPECT_THAT(sides_by_colour, ElementsAre(one_side, one_side, one_side));
  EXPECT_EQ(std::ranges::count(Spider().Build()->controls, ControlKind::kHeel, &Control::kind), 0);
}

// A biped that lifts a foot, raises a hand and turns its chest, to the left or to the right.
Trace Posing(const Legs& legs, const RigSpec& spec, double side) {
  Creature biped = Biped(legs);
  biped.spec = spec;
  const std::string prefix = side > 0 ? "L_" : "R_";
  const auto sided = [&](double x, double y, double z) -> Point {
    return legs.length_m() * Point(side * x, y, z);
  };
  const Quat turn = TurnAbout({1, 2 * side, 0.5 * side}, 25_deg);
  const Point foot_m = sided(0.2, 0.35, 0.3);
  const Point hand_m = sided(0.4, 1.4, 0.3);
  Trace trace = Play(Standing(biped)
                         .Holding({prefix + "foot_ik", Space::kModel, foot_m, turn})
                         .Holding({prefix + "knee_pole", Space::kModel, sided(0.6, 0.8, 1)})
                         .Holding({prefix + "wrist_ik", Space::kModel, hand_m, turn})
                         .Holding({.name = "spine2_fk", .rotation = turn}),
                     2s);
  const std::string mark = side > 0 ? "_l" : "_r";
  EXPECT_LT((trace.At(trace.frames.back(), "foot" + mark) - foot_m).norm(), 1_mm);
  EXPECT_LT((trace.At(trace.frames.back(), "wrist" + mark) - hand_m).norm(), 1_mm);
  return trace;
}

TEST(ControlRig, OneSpecFitsOtherProportions) {
  const RigSpec spec = Calm(Biped()).Build()->spec;
  const Trace usual = Posing({}, spec, 1);
  for (const Legs& legs : {Legs{}, Legs{0.125, 0.125}, Legs{0.5, 0.5}, Legs{0.2, 0.4}}) {
    SCOPED_TRACE(testing::Message() << "shins of " << legs.lower_m << " m");
    const Trace left = Posing(legs, spec, 1);
    const Trace right = Posing(legs, spec, -1);
    for (const Joint& joint : left.rig->skeleton.joints) {
      std::string twin = joint.name;
      if (twin.ends_with("_l") || twin.ends_with("_r"))
        twin.back() = twin.back() == 'l' ? 'r' : 'l';
      const Point place_m = left.At(left.frames.back(), joint.name);
      const Point mirrored_m = right.At(right.frames.back(), twin).cwiseProduct(Point(-1, 1, 1));
      EXPECT_LT((place_m - mirrored_m).norm(), 0.1_mm) << joint.name;
      if (legs.upper_m != legs.lower_m) continue;
      const double size = legs.length_m() / Legs().length_m();
      EXPECT_LT((place_m / size - usual.At(usual.frames.back(), joint.name)).norm(), 1_mm)
          << joint.name;
    }
  }
}

TEST(ControlRig, FkControlCarriesItsChildren) {
  const Quat turn = TurnAbout({1, -2, 1}, 40_deg);
  const Scenario stroll = Turning(WithRandomBoneAxes(Calm(Biped())), 0.6, 30_deg_per_s);
  const Trace base = Play(stroll, 3s).During(1s);
  for (const auto& [control, joint, child] : {std::tuple{"L_shoulder_fk", "shoulder_l", "elbow_l"},
                                              {"spine1_fk", "spine1", "spine2"},
                                              {"head_fk", "head", "crown"},
                                              {"R_hip_fk", "hip_r", "knee_r"}}) {
    const Trace held = Play(stroll.Holding({.name = control, .rotation = turn}), 3s).During(1s);
    Measurement off_rad;
    Measurement left_behind_m;
    for (const Frame& frame : held.frames) {
      off_rad.KeepMost(AngleApart(ModelTurn(held, frame, joint), turn), held, joint, frame);
      const Marker socket = held.Mark(held.Joint(joint), held.At(held.rest, child));
      left_behind_m.KeepMost((frame.At(socket) - held.At(frame, child)).norm(), held, child, frame);
    }
    EXPECT_THAT(off_rad, IsUnder(0.1_deg));
    EXPECT_THAT(left_behind_m, IsUnder(0.1_mm));
    const Frame& moved = held.frames.front();
    const Frame& free = base.frames.front();
    EXPECT_GT(AngleApart(ModelTurn(base, free, joint), turn), 10_deg) << joint;
    EXPECT_LT(AngleApart(LocalTurn(held, moved, child), LocalTurn(base, free, child)), 2_deg)
        << child;
  }
}

TEST(ControlRig, IkAnchorsAHandOrFoot) {
  const Creature biped = Calm(Biped(kHumanLegs));
  const Point pelvis_m = biped.PlaceOf("pelvis");
  for (const Point& shift_m : {Point(0, -0.1, 0), Point(0.08, -0.06, 0), Point(0, -0.06, -0.08)}) {
    const Scenario shift = Standing(biped).Holding(
        {.name = "pelvis_fk", .position_m = pelvis_m + shift_m, .ease_s = 0.5f}, 1s);
    const Point hand_m = biped.PlaceOf("shoulder_l") + Point(0.1, -0.2, 0.2);
    const Point foot_m = biped.PlaceOf("foot_r") + Point(0, 0.15, 0.1);
    const Trace held = Play(shift.Holding({.name = "L_wrist_ik", .position_m = hand_m})
                                .Holding({"R_foot_ik", Space::kWorld, foot_m}),
                            2s)
                           .During(0.9s);
    EXPECT_NEAR(Drift(held, {held.Joint("pelvis")}).value, 0.1, 5_mm);
    for (const char* end : {"wrist_l", "foot_r", "foot_l"}) {
      EXPECT_THAT(Drift(held, {held.Joint(end)}), IsUnder(1_mm));
    }
    EXPECT_THAT(Drift(held, {held.Joint("wrist_r")}), IsOver(0.09));
  }
}

TEST(ControlRig, PoleStartsAlongTheKneeAndSteersIt) {
  Creature biped = Calm(Biped(kHumanLegs));
  biped.spec.controls.pole_distance_legs = 0.75f;
  struct Limb {
    std::string ik, pole, top, middle, end;
    Point forward;
    Point reach_m;
  };
  for (const Limb& limb :
       {Limb{"L_foot_ik", "L_knee_pole", "hip_l", "knee_l", "foot_l", {0, 0, 1}, {0, -0.6, 0.1}},
        Limb{"R_wrist_ik",
             "R_elbow_pole",
             "shoulder_r",
             "elbow_r",
             "wrist_r",
             {0, 0, -1},
             {-0.3, -0.1, 0.2}}}) {
    const Trace model(biped.name, biped.Build(), Flat());
    const Point start_m = biped.PlaceOf(limb.middle) + 0.75 * kHumanLegs.length_m() * limb.forward;
    EXPECT_LT((RestPlaceOf(model.ControlNamed(limb.pole)) - start_m).norm(), 1_mm) << limb.pole;

    const Point top_m = biped.PlaceOf(limb.top);
    const Point axis = limb.reach_m.normalized();
    const auto pole_at = [&](Seconds time) -> Point {
      const Eigen::AngleAxisd orbit(120_deg_per_s * std::max(time - 1s, Seconds(0)).count(), axis);
      return top_m + orbit * (start_m - top_m);
    };
    const Trace trace =
        Play(Standing(biped)
                 .Holding({.name = limb.ik, .position_m = top_m + limb.reach_m})
                 .Moving([&](Seconds time) {
                   return ControlInput{.name = limb.pole, .position_m = pole_at(time)};
                 }),
             4.5s)
            .During(1s);
    const auto astray = [&](const Frame& frame) {
      const Point from_m = trace.At(frame, limb.top);
      const Point along = trace.At(frame, limb.end) - from_m;
      return AngleBetween(along.cross(trace.At(frame, limb.middle) - from_m),
                          along.cross(pole_at(frame.time) - from_m));
    };
    EXPECT_THAT(Most(trace, limb.middle, astray), IsUnder(1_deg));
    EXPECT_THAT(Drift(trace, {trace.Joint(limb.end)}), IsUnder(1_mm));
    PoseGap per_tick;
    for (size_t i = 1; i < trace.frames.size(); ++i) {
      per_tick.Keep(trace, trace.frames[i - 1], trace.frames[i]);
    }
    EXPECT_THAT(per_tick.turn_rad, IsUnder(3_deg)) << "the pole goes 2 degrees in a tick";
  }
}

TEST(ControlRig, PivotsTurnTheFootAboutItsSole) {
  const Creature biped = Calm(Biped(kHumanLegs));
  for (const auto& [control, angle_rad] :
       {std::pair{"L_foot_heel", -20_deg}, {"L_foot_ball", 20_deg}, {"L_foot_toe", 20_deg}}) {
    const Quat turn = TurnAbout(Point::UnitX(), angle_rad);
    const Trace trace = Play(Standing(biped).Holding({.name = control, .rotation = turn}, 1s), 2s);
    const Control& pivot = trace.ControlNamed(control);
    const Frame& last = trace.frames.back();
    EXPECT_LT(AngleApart(ModelTurn(trace, last, "foot_l"), turn), 0.5_deg) << control;
    const Quat of_toes = pivot.kind == ControlKind::kBall ? Quat(Quat::Identity()) : turn;
    EXPECT_LT(AngleApart(ModelTurn(trace, last, "toe_l"), of_toes), 0.5_deg) << control;
    const int carrier = trace.Joint(pivot.kind == ControlKind::kHeel ? "foot_l" : "toe_l");
    EXPECT_THAT(Drift(trace, trace.Mark(carrier, RestPlaceOf(pivot))), IsUnder(1_mm)) << control;
  }
}

TEST(ControlRig, UnreachableTargetIsAResult) {
  Creature biped = Calm(Biped());
  biped.spec.full_body.effectors = {{.name = "nod", .joint = "head", .pull_depth = 2}};
  const Point far_m(1, 2, 3);
  for (const auto& [control, joint] :
       {std::pair{"L_wrist_ik", "wrist_l"}, {"R_foot_ik", "foot_r"}, {"nod", "head"}}) {
    const Trace trace = Play(Standing(biped).Holding({.name = control, .position_m = far_m}), 1s);
    const Frame& last = trace.frames.back();
    EXPECT_NEAR(trace.MissOf(last, control), (trace.At(last, joint) - far_m).norm(), 1_mm);
    EXPECT_GT(trace.MissOf(last, control), 1) << control;
    Measurement stretch_m;
    KeepStretch(trace, last, stretch_m);
    EXPECT_THAT(stretch_m, IsUnder(0.1_mm));
  }
}

}  // namespace
}  // namespace footfall::scenario
