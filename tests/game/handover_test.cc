// A game takes joints from a creature on a server, and gives them back.
#include <algorithm>
#include <array>
#include <cmath>

#include "client/sdk/watch_stream.h"
#include "core/history/placing.h"
#include "tests/game/driving.h"
#include "tests/game/engines.h"
#include "tests/game/game_server.h"
#include "tests/support/game_pose.h"

namespace footfall {
namespace {

// Each joint's place in the world, tick by tick.
using JointFilm = std::vector<std::vector<JointToWorld>>;

// The largest third difference of a joint's place: a snap of d in one tick reads 2 d.
double WorstJoltIn(const JointFilm& film) {
  double worst_m = 0;
  for (size_t i = 3; i < film.size(); ++i) {
    for (size_t joint = 0; joint < film[i].size(); ++joint) {
      const auto ago = [&](size_t ticks) { return Point(film[i - ticks][joint].translation()); };
      worst_m = std::max(worst_m, (ago(0) - 3 * ago(1) + 3 * ago(2) - ago(3)).norm());
    }
  }
  return worst_m;
}

double WidestJointGap(const std::vector<JointToWorld>& some,
                      const std::vector<JointToWorld>& others) {
  double gap_m = 0;
  for (size_t i = 0; i < some.size(); ++i) {
    gap_m = std::max(gap_m, (some[i].translation() - others[i].translation()).norm());
  }
  return gap_m;
}

// 1 lends a leg, 2 lends all of itself, and 3 walks the same way undisturbed.
TEST_F(GameServers, LimbCanBeHandedToTheGame) {
  constexpr int kHanded = 100;
  constexpr int kReturned = 200;
  constexpr int kBlendTicks = 30;
  const std::vector<std::string>& leg = rig_->spec.legs[0].joints;
  const JointMask limb = {.joints = {leg[0]}};
  Driver driver = Driver::Connect(client_, "w", Patient()).value();
  std::array<JointFilm, 3> films;
  int plants_after = 0;
  for (int tick = 0; tick < 360; ++tick) {
    const double time_s = tick / 60.0;
    const std::vector<float> pose =
        GamePose(skeleton_)
            .Turn("pelvis", Vec3::UnitZ(), 1.5)
            .Move("pelvis", {0, -0.4f, 0})
            .Turn(leg[0], Vec3::UnitX(), 0.2 * std::sin(4 * time_s) - 1.1)
            .Floats();
    TickInputs inputs;
    for (const CreatureId id : {1, 2, 3}) {
      if (tick == 0) inputs.spawns.push_back({id, rig_});
      CreatureInput& input = inputs.creatures.emplace_back(
          CreatureInput{.id = id, .root = Root{{0, 0, 0.6 * time_s}}, .hidden = true});
      if (id == 3 || tick < kHanded || tick > kReturned) continue;
      input.pose = pose;
      if (tick != kHanded && tick != kReturned) continue;
      input.handovers = {{id == 1 ? limb : JointMask{}, tick == kHanded, kBlendTicks / 60.0f}};
    }
    const auto result = TickAndWait(driver, inputs);
    driver.AnswerProbes(LevelGround);
    ASSERT_THAT(result->failures, testing::IsEmpty());
    if (tick < 60) continue;
    for (size_t i = 0; i < films.size(); ++i) {
      films[i].push_back(PlaceJoints(result->poses[i], Convention::kGltf));
    }

    for (const Event& event : result->events) {
      if (event.type != EventType::kPlant) continue;
      const bool lent = event.creature == 2 || (event.creature == 1 && event.leg == 0);
      EXPECT_FALSE(lent && tick > kHanded && tick <= kReturned) << "a step in tick " << tick;
      plants_after += event.creature == 1 && lent && tick > kReturned ? 1 : 0;
    }
    if (tick <= kHanded + kBlendTicks || tick > kReturned) continue;
    const Pose sent = {.rig = rig_, .root = result->poses[1].root, .joints = pose};
    ASSERT_LT(WidestJointGap(films[1].back(), PlaceJoints(sent, Convention::kGltf)), 1e-5);
    for (const std::string& name : leg) {
      const int joint = FindJoint(skeleton_, name).value();
      ASSERT_LT(result->poses[0].rotation(joint).angularDistance(sent.rotation(joint)), 1e-4);
    }
  }

  EXPECT_GE(plants_after, 2);
  for (const JointFilm& film : {films[0], films[1]}) {
    const double apart_m = WidestJointGap(film[kReturned - 60], films[2][kReturned - 60]);
    EXPECT_GT(apart_m, 0.2);
    EXPECT_LT(WorstJoltIn(film), WorstJoltIn(films[2]) + 2 * apart_m / 20) << "it pops";
  }
}

// A pose far from its root, with every joint turned, and each engine's own numbers for it.
TEST_F(GameServers, RagdollIsDrawnAsItWasSentInEveryConvention) {
  for (const Engine& engine : {kGltfEngine, kUnrealEngine, kUnityEngine}) {
    SCOPED_TRACE(engine.name);
    const Client client = client_.WithConvention(engine.convention);
    const auto rig = client.GetRig(rig_->id).value();
    ASSERT_THAT(client.CreateWorld(engine.name), Succeeds());
    TickStream stream = client.Drive(engine.name).value();
    TickResult result;
    const Root root = {engine.Place({3, -2}), engine.Yaw({1, 1})};
    ASSERT_THAT(stream.Tick({.spawns = {{1, rig, root, 1.2f}}}, result), Succeeds());
    WatchStream watch = WatchStream::Open(client, engine.name).value();
    ASSERT_THAT(watch.Receive(), Succeeds());

    const Pose standing = result.poses.at(0);
    const int pelvis = FindJoint(rig->skeleton, "pelvis").value();
    for (int tick = 0; tick < 20; ++tick) {
      const auto share = static_cast<float>(tick) / 19;
      Pose ragdoll = standing;
      ragdoll.joints.clear();
      for (int joint = 0; joint < standing.joint_count(); ++joint) {
        const float bend = rig->skeleton.joints[joint].parent == kNoJoint ? 0 : share;
        ragdoll.AddJoint(standing.rotation(joint) *
                             Quat::Identity().slerp(bend, engine.Turn({1, 0, 0}, {1, 1, 0.5f})),
                         standing.translation(joint) +
                             (joint == pelvis ? share : 0) * engine.Vector({40, 9, -7}));
      }
      CreatureInput input = {.id = 1, .pose = ragdoll.joints};
      if (tick == 0) input.handovers = {{.blend_s = 0}};
      ASSERT_THAT(stream.Tick({.creatures = {input}}, result), Succeeds());
      ASSERT_THAT(result.failures, testing::IsEmpty());
      const auto gap_m = [&](const Pose& shown) {
        return WidestJointGap(PlaceJoints(shown, engine.convention),
                              PlaceJoints(ragdoll, engine.convention)) /
               engine.units_per_m;
      };
      EXPECT_LT(gap_m(result.poses.at(0)), 1e-4) << tick;
      EXPECT_LT(gap_m(watch.Receive().value().poses.at(0)), 1.2e-3) << tick;
    }
  }
}

TEST_F(GameServers, BadHandoverFailsAloneAndNamesItsField) {
  Driver driver = Driver::Connect(client_, "w", Patient()).value();
  const auto result =
      TickAndWait(driver, {.spawns = {{1, rig_}, {2, rig_}, {3, rig_}},
                           .creatures = {{.id = 1, .handovers = {{.mask = {{"Pelvis"}}}}},
                                         {.id = 2, .pose = {0, 0, 0, 1}, .handovers = {{}}},
                                         {.id = 3, .detail = DetailLevel::kSteps}}});
  ASSERT_EQ(result->failures.size(), 2);
  EXPECT_THAT(result->failures[0].status,
              IsInvalid("no joint \"Pelvis\"; did you mean \"pelvis\""));
  EXPECT_THAT(result->failures[1].status, IsInvalid("pose: 4 floats"));
  for (const Pose& pose : result->poses) EXPECT_EQ(pose.planted_legs, 0b1111);
}

}  // namespace
}  // namespace footfall
