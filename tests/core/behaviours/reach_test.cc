// Chains that FABRIK bends to a target.
#include <gmock/gmock.h>

#include <cmath>
#include <string>

#include "tests/scenario/creature_group.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

std::string Link(int number) { return "link" + std::to_string(number); }

void ReachTo(CreatureGroup& group, const std::vector<Point>& targets_m,
             const std::optional<Quat>& rotation = {}) {
  group.Step([&](int member, CreatureInput& input) {
    input.controls = {
        {.name = "tip", .position_m = targets_m[member], .rotation = rotation, .ease_s = 0}};
  });
}

// The worst miss of a chain one metre long, over targets all around its base.
Measurement WorstMissWithinReach(int joints, std::optional<int> iterations) {
  constexpr int kTargets = 32;
  Creature tentacle = Tentacle(joints, 1.0 / (joints - 1));
  tentacle.spec.reaches[0].iterations = iterations;
  CreatureGroup group(tentacle, kTargets);
  const Trace& model = group.model();
  const Point base_m = model.At(group.Observe(0), Link(1));
  Rng rng(joints);
  std::vector<Point> targets_m(kTargets);
  for (Point& target_m : targets_m) {
    const double distance_m = joints == 2 ? 1 : rng.Between(0.3, 0.9);
    target_m = base_m + distance_m * rng.Way();
  }
  ReachTo(group, targets_m);

  Measurement miss_m;
  Measurement stretch_m;
  for (int member = 0; member < kTargets; ++member) {
    const Frame frame = group.Observe(member);
    const double seen_m = (model.At(frame, Link(joints)) - targets_m[member]).norm();
    miss_m.KeepMost(seen_m, model, Link(joints), frame);
    KeepStretch(model, frame, stretch_m);
    EXPECT_NEAR(model.MissOf(frame, "tip"), seen_m, 0.1_mm);
    EXPECT_LT((model.At(frame, Link(1)) - base_m).norm(), 0.01_mm);
  }
  EXPECT_THAT(stretch_m, IsUnder(0.1_mm));
  return miss_m;
}

TEST(Reach, FabrikReachesAndKeepsLengths) {
  for (int joints = 2; joints <= 32; ++joints) {
    EXPECT_THAT(WorstMissWithinReach(joints, {}), IsUnder(1_mm));
  }
  const Measurement hasty_m = WorstMissWithinReach(8, 1);
  EXPECT_THAT(hasty_m, IsOver(1_mm));
  EXPECT_THAT(WorstMissWithinReach(8, kMaxIterations), IsUnder(hasty_m.value / 10));

  CreatureGroup group(Tentacle(6, 0.2), 1);
  const Trace& model = group.model();
  const Point base_m = model.At(group.Observe(0), Link(1));
  const Point way = Point(1, 2, -2) / 3;
  ReachTo(group, {base_m + 1.5 * way});
  const Frame frame = group.Observe(0);
  for (int link = 1; link <= 6; ++link) {
    EXPECT_LT((model.At(frame, Link(link)) - base_m - 0.2 * (link - 1) * way).norm(), 1_mm) << link;
  }
  EXPECT_NEAR(model.MissOf(frame, "tip"), 0.5, 1_mm);
}

TEST(Reach, StraightChainBendsToANearTarget) {
  constexpr float kCentimetre = 0.01f;
  CreatureGroup group(Tentacle(4, 40), 1, kCentimetre);
  const Trace& model = group.model();
  const Point target_m = model.At(group.Observe(0), Link(1)) + kCentimetre * Point(0, 0, 100);
  ReachTo(group, {target_m});
  EXPECT_LT((model.At(group.Observe(0), Link(4)) - target_m).norm(), 1_mm);
  Measurement stretch_m;
  KeepStretch(model, group.Observe(0), stretch_m, kCentimetre);
  EXPECT_THAT(stretch_m, IsUnder(0.1_mm));
}

TEST(Reach, RotationsFollowPositionsWithoutTwist) {
  constexpr int kJoints = 6;
  constexpr int kTicksPerLoop = 30;
  Creature tentacle = Tentacle(kJoints, 0.2);
  CreatureGroup group(tentacle, 1);
  const Trace& model = group.model();
  const Point base_m = model.At(group.Observe(0), Link(1));
  const auto loop = [&] {
    for (int tick = 1; tick <= kTicksPerLoop; ++tick) {
      const double angle_rad = 360_deg * tick / kTicksPerLoop;
      ReachTo(group, {base_m + 0.5 * Point(std::cos(angle_rad), std::sin(angle_rad), 1)});
    }
    return group.Observe(0);
  };
  const Frame first = loop();
  for (int loops = 1; loops < 100; ++loops) loop();
  const Frame last = loop();
  EXPECT_LT(model.MissOf(last, "tip"), 1_mm);
  for (int link = 1; link < kJoints; ++link) {
    SCOPED_TRACE(Link(link));
    const Point bone_m = 0.2 * model.Direction(last, model.Joint(Link(link)), Point::UnitZ());
    EXPECT_LT((model.At(last, Link(link)) + bone_m - model.At(last, Link(link + 1))).norm(),
              0.1_mm);
    const Quat added =
        ModelTurn(model, first, Link(link)).conjugate() * ModelTurn(model, last, Link(link));
    EXPECT_NEAR(TwistOf(added, Point::UnitZ()), 0, 1_deg);
  }
  EXPECT_LT(AngleApart(LocalTurn(model, last, Link(kJoints)), Quat::Identity()), 0.1_deg);

  tentacle.spec.reaches[0].end_rotation_deg = Vec3(30, -50, 70);
  const Quat of_spec = TurnAbout(Point::UnitZ(), 70_deg) * TurnAbout(Point::UnitY(), -50_deg) *
                       TurnAbout(Point::UnitX(), 30_deg);
  const Quat of_caller = TurnAbout({1, 2, 3}, 100_deg);
  for (const std::optional<Quat>& given : {std::optional<Quat>(), std::optional(of_caller)}) {
    CreatureGroup turned(tentacle, 1);
    ReachTo(turned, {base_m + Point(0.3, 0.2, 0.5)}, given);
    EXPECT_LT(
        AngleApart(ModelTurn(model, turned.Observe(0), Link(kJoints)), given.value_or(of_spec)),
        0.1_deg);
  }
}

TEST(Reach, TargetIsLocalOrWorld) {
  const Scenario stroll = Turning(Tentacle(6, 0.3), 0.15, 20_deg_per_s);
  const Point target_m(0.4, 0.6, 0.9);
  for (const Space space : {Space::kModel, Space::kWorld}) {
    const Trace trace = Play(stroll.Holding({"tip", space, target_m}), 4s).During(0.5s);
    const Measurement from_local = Most(trace, "tip", [&](const Frame& frame) {
      return (frame.FromRoot(trace.At(frame, Link(6))) - target_m).norm();
    });
    const Measurement from_world = Most(trace, "tip", [&](const Frame& frame) {
      return (trace.At(frame, Link(6)) - target_m).norm();
    });
    EXPECT_THAT(space == Space::kModel ? from_local : from_world, IsUnder(1_mm));
    EXPECT_THAT(space == Space::kModel ? from_world : from_local, IsOver(0.3));
  }
}

TEST(Reach, ChainMayRunThroughATailOrASpine) {
  Creature quadruped = Calm(Quadruped());
  quadruped.spec.reaches = {{"tail", {"tail1", "tail2", "tail3", "tail4"}}};
  Creature biped = Calm(Biped());
  biped.spec.reaches = {{"bow", {"spine1", "spine2", "spine3", "neck1"}}};
  for (const Creature& creature : {quadruped, biped}) {
    const ReachSpec& chain = creature.spec.reaches[0];
    const Point base_m = creature.PlaceOf(chain.joints.front());
    const Point target_m =
        base_m + 0.6 * (creature.PlaceOf(chain.joints.back()) - base_m) + Point(0.08, 0, 0);
    const Trace trace =
        Play(Walking(creature, 0.5).Holding({.name = chain.name, .position_m = target_m}), 3s);
    const auto miss = [&](const Frame& frame) {
      return (frame.FromRoot(trace.At(frame, chain.joints.back())) - target_m).norm();
    };
    EXPECT_THAT(Most(trace.During(0.5s), chain.name, miss), IsUnder(1_mm));
    ExpectSureFooted(trace);
  }
}

}  // namespace
}  // namespace footfall::scenario
