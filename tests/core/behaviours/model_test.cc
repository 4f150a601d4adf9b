// Skeletons as artists and exporters really make them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/world/world.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"

namespace footfall::scenario {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

Quat QuarterTurns(int count, const Vec3& axis) {
  return Quat(Eigen::AngleAxisf(static_cast<float>(count) * kPi / 2, axis));
}

// Uses every solver: it walks, turns and strafes over hills, and looks to one side. The start
// is left out, since a spawn that brings no samples stands on flat ground until it is answered.
Trace Toured(const Creature& creature) {
  const Scenario tour =
      Following(creature, {{2s, 0.8}, {1.5s, 0.5, 0, 50_deg_per_s}, {1s, 0, 0.3}});
  const Script look = [](const Cue& cue) { cue.input.look_at = {Point(3, 1, 4)}; };
  return Play(tour.On(Hills()).At(0s, look), 7s).During(kWait);
}

Creature Lopsided(Creature creature) {
  for (Joint& joint : creature.skeleton.joints) {
    if (joint.name.starts_with("hip") && joint.name.ends_with("_l")) {
      joint.rest_local.translation += Vec3(0.015f, 0, 0.02f);
    }
    if (joint.name == "head") joint.rest_local.translation.x() += 0.01f;
  }
  return creature;
}

// How a joint has turned on `base` since the rest pose, split about the bone from `base` to `end`.
struct Turn {
  Turn(const Trace& trace, const Frame& frame, std::string_view joint, std::string_view base,
       std::string_view end) {
    const Point axis =
        (trace.rest.At(trace.Joint(end)) - trace.rest.At(trace.Joint(base))).normalized();
    const Eigen::Quaterniond turn(frame.joints[trace.Joint(base)].linear().transpose() *
                                  frame.joints[trace.Joint(joint)].linear());
    twist_rad = 2 * std::atan(turn.vec().dot(axis) / turn.w());
    bend_rad = AngleBetween(turn * axis, axis);
  }

  double twist_rad;
  double bend_rad;
};

// The least that a joint of a leg bends its `way`: 1 as a knee does, and -1 as a hock does.
Measurement LeastBend(const Trace& trace, const Leg& leg, int index, double way) {
  return Least(trace, trace.rig->skeleton.joints[leg.joints[index]].name,
               [&](const Frame& frame) { return way * Bend(leg, index, frame); });
}

TEST(AnyModel, BoneAxesDoNotMatter) {
  for (const Creature& creature : {Lopsided(Biped()), Lopsided(Dog()), Lopsided(Hexapod())}) {
    EXPECT_THAT(WorstDifference(Toured(creature), Toured(WithRandomBoneAxes(creature))),
                IsUnder(0.1_mm));
  }
}

TEST(AnyModel, ScaledAndTurnedArmatureMatchesBaked) {
  const Quat z_up = QuarterTurns(1, Vec3::UnitX());
  const Quat about_face = QuarterTurns(2, Vec3::UnitY());
  for (const Creature& creature : {Biped(), Quadruped()}) {
    EXPECT_THAT(WorstDifference(Toured(creature), Toured(UnderArmature(creature, 0.01f, z_up))),
                IsUnder(0.1_mm));

    const Trace upright = Toured(WithoutSpec(creature));
    ExpectSureFooted(upright, 10_mm);
    for (const Quat& turn : {z_up, about_face}) {
      EXPECT_THAT(WorstDifference(upright, Toured(WithoutSpec(Turned(creature, turn)))),
                  IsUnder(0.1_mm));
    }
  }
}

TEST(AnyModel, JointOrderIsTheCallers) {
  for (const std::vector<int>& parents : {std::vector{2, 0, -1}, std::vector{-1, 0, -1, 2}}) {
    Creature creature{.name = "chain"};
    for (const int parent : parents) {
      const int index = creature.skeleton.size();
      const Vec3 offset = Vec3(0, 0.1f, 0.02f) * static_cast<float>(index + 1);
      creature.skeleton.joints.push_back({std::to_string(index), parent, {offset}});
    }
    const Frame frame = Play(Standing(creature), 1s).frames.back();
    for (int joint = 0; joint < creature.skeleton.size(); ++joint) {
      if (parents[joint] == kNoJoint) continue;
      EXPECT_NEAR((frame.At(joint) - frame.At(parents[joint])).norm(),
                  creature.skeleton.joints[joint].rest_local.translation.norm(), 0.1_mm);
    }
  }
  EXPECT_THAT(WorstDifference(Toured(Dog()), Toured(InReverseOrder(Dog()))), IsUnder(0.1_mm));
}

TEST(AnyModel, TwistBonesRideAlong) {
  // The thigh's twist joint is a link of the chain, and the shin's hangs beside it.
  Creature creature = WithJointBefore(Biped(), "knee_l", "thigh_twist", 0.5);
  creature.AddJoint("shin_twist", "knee_l",
                    (creature.PlaceOf("knee_l") + creature.PlaceOf("foot_l")) / 2);
  creature.spec.legs[0].twist_joints = {"thigh_twist", "shin_twist"};
  const Scenario spin = Turning(Biped(), 0, 90_deg_per_s).On(Slope(15_deg));
  const Trace trace = Play(Turning(creature, 0, 90_deg_per_s).On(Slope(15_deg)), 5s);
  EXPECT_THAT(WorstDifference(Play(spin, 5s), trace), IsUnder(0.1_mm));

  const auto thigh_bend = [&](const Frame& frame) {
    return Turn(trace, frame, "thigh_twist", "hip_l", "knee_l").bend_rad;
  };
  const auto on_shin = [&](const Frame& frame, std::string_view joint) {
    return Turn(trace, frame, joint, "knee_l", "foot_l");
  };
  const auto shin_bend = [&](const Frame& frame) { return on_shin(frame, "shin_twist").bend_rad; };
  EXPECT_THAT(Most(trace, "thigh_twist", thigh_bend), IsUnder(0.1_deg));
  EXPECT_THAT(Most(trace, "shin_twist", shin_bend), IsUnder(0.1_deg));

  const auto foot_twist = [&](const Frame& frame) { return on_shin(frame, "foot_l").twist_rad; };
  const Frame& wrung = *std::ranges::max_element(
      trace.frames, {}, [&](const Frame& frame) { return std::abs(foot_twist(frame)); });
  ASSERT_GT(std::abs(foot_twist(wrung)), 2_deg);
  EXPECT_NEAR(on_shin(wrung, "shin_twist").twist_rad / foot_twist(wrung), 0.5, 0.3);
}

TEST(AnyModel, ZeroLengthBoneIsCarried) {
  const Creature small = Biped({.upper_m = 0.1, .lower_m = 0.1});
  const Creature creature =
      WithJointBefore(WithJointBefore(small, "foot_l", "kneecap_l", 0), "foot_r", "kneecap_r", 0);
  const Trace trace = Play(Walking(creature, 0.5), 4s);
  ExpectSureFooted(trace);
  EXPECT_THAT(WorstStretch(trace), IsUnder(0.1_mm));
}

TEST(AnyModel, DetachedFootFollowsItsLeg) {
  for (const Creature& creature : {Biped(), Quadruped()}) {
    const Trace trace = Toured(WithDetachedFeet(creature));
    ExpectSureFooted(trace, 10_mm);
    for (const Leg& leg : trace.legs) {
      const auto gap = [&, loose = trace.Joint("loose_" + leg.name)](const Frame& frame) {
        return (frame.At(loose) - frame.At(leg.joints.back())).norm();
      };
      EXPECT_THAT(Most(trace, leg.name, gap), IsUnder(0.1_mm));
    }
  }
}

TEST(AnyModel, ThreeSegmentLegKeepsItsZigzag) {
  for (const double speed_mps : {0.0, 0.8, 4.0}) {
    SCOPED_TRACE(testing::Message() << speed_mps << " m/s");
    const Scenario crouching = Walking(Dog(), speed_mps).Styled({.height = 0.4f});
    const Trace trace = Play(crouching.Styled({.height = 1.2f}, 3s), 6s);
    for (const Leg& leg : {trace.legs[2], trace.legs[3]}) {
      EXPECT_THAT(LeastBend(trace, leg, 1, 1), IsOver(0));
      EXPECT_THAT(LeastBend(trace, leg, 2, -1), IsOver(0));
      const auto reach = [&](const Frame& frame) {
        return (frame.At(leg.joints.back()) - frame.At(leg.joints.front())).norm();
      };
      EXPECT_THAT(Least(trace, leg.name, reach), IsUnder(0.5 * reach(trace.rest)));
      EXPECT_THAT(Most(trace, leg.name, reach), IsOver(1.03 * reach(trace.rest)));
    }
    EXPECT_THAT(WorstStretch(trace), IsUnder(0.1_mm));
  }
}

TEST(AnyModel, StraightRestLegBendsForward) {
  const Creature straight = Biped({.extension = 1});
  for (const Creature& creature : {straight, WithoutSpec(WithRandomBoneAxes(straight))}) {
    const Trace trace = Play(Walking(creature, 0.9, 3s), 6s);
    ExpectSureFooted(trace);
    for (const Leg& leg : trace.legs) {
      EXPECT_THAT(LeastBend(trace, leg, 1, 1), IsOver(-0.1_deg));
      EXPECT_THAT(LeastBend(trace, leg, 1, -1), IsUnder(-30_deg));
    }
  }
}

TEST(AnyModel, LeglessModelIsExplained) {
  const Script look = [](const Cue& cue) { cue.input.look_at = {Point(5, 0.23, 10)}; };
  const Trace trace = Play(Standing(Snake()).At(0s, look), 2s);
  const Point facing = trace.Direction(trace.frames.back(), trace.Joint("head"), Point::UnitZ());
  EXPECT_LT(AngleBetween(facing, {5, 0, 10}), 2_deg);
  const int eye = trace.Joint("eye_l");
  EXPECT_LT(AngleBetween(trace.Direction(trace.frames.back(), eye, Point::UnitZ()),
                         Point(5, 0.23, 10) - trace.frames.back().At(eye)),
            0.01_deg);
  EXPECT_THAT(trace.legs, IsEmpty());
  EXPECT_THAT(trace.rig->doubts, IsEmpty()) << "it is long enough to slither";
  const std::shared_ptr<const Rig> grub = Grub().Build();
  EXPECT_THAT(grub->doubts, Contains(HasSubstr("legs")));

  const Trace turning = Play(Turning(WithEars(Snake()), 0, 90_deg_per_s), 2s);
  const auto tail_aside = [&](const Frame& frame) {
    return std::abs(frame.FromRoot(frame.At(turning.Joint("tail6"))).x());
  };
  EXPECT_THAT(Most(turning, "tail", tail_aside), IsOver(10_mm));
  const auto ear_swung = [&](const Frame& frame) {
    return AngleBetween(turning.Direction(frame, turning.Joint("ear_l2"), Point::UnitY()),
                        turning.Direction(frame, turning.Joint("head"), Point::UnitY()));
  };
  EXPECT_THAT(Most(turning, "ear", ear_swung), IsOver(1_deg));

  TickOutputs outputs;
  const TickInputs walk = {.spawns = {{.id = 1, .rig = grub, .mode = BodyMode::kSteered}},
                           .creatures = {{.id = 1, .intent = Intent{{0, 0, 1}}}}};
  ASSERT_EQ(World().Step(walk, outputs), absl::OkStatus());
  ASSERT_FALSE(outputs.failures.empty());
  EXPECT_THAT(std::string(outputs.failures.front().status.message()), HasSubstr("legs"));
}

}  // namespace
}  // namespace footfall::scenario
