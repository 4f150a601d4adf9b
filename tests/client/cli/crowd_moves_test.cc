// The crowds of `footfall bench --move` do what they are timed for.
#include "client/cli/scene/crowd_moves.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

#include "client/assets/creatures/creatures.h"
#include "client/cli/scene/ridges.h"
#include "core/local/grounded_world.h"
#include "tests/client/cli/command_line.h"

namespace footfall {
namespace {

constexpr int kMovers = 6;
constexpr int kMoveS = 12;

// Of the whole crowd.
struct MoveTally {
  int blows = 0;
  int landings = 0;
  int corners = 0;
  int plants = 0;
  int guessed_plants = 0;
  std::map<CreatureId, Eigen::AlignedBox3f> heads_m;  // Each in its root's frame.
};

MoveTally PlayMove(CrowdMove move, const char* model) {
  const auto rig = std::make_shared<const Rig>(BuildRig(BuiltinModel(model)->skeleton, {}).value());
  Crowd crowd(rig, kMovers);
  if (IsOnTheSpot(move)) crowd.StandStill();
  GroundedWorld world;
  world.ground = move == CrowdMove::kClimb
                     ? BuildGround(RidgeMesh(crowd.Area(), crowd.leg_m())).value()
                     : BuildGround(crowd.Terrain()).value();
  MoveTally tally;
  std::map<CreatureId, bool> on_wall;
  for (int tick = 0; tick < kMoveS * Crowd::kRateHz; ++tick) {
    TickInputs inputs;
    crowd.NextTick(inputs);
    AddMove(move, crowd, inputs);
    for (const CreatureInput& input : inputs.creatures) tally.blows += std::ssize(input.blows);
    EXPECT_TRUE(world.Step(inputs, {}).ok());
    for (const Failure& failure : world.outputs.failures) ADD_FAILURE() << failure.status;
    for (const Event& event : world.outputs.events) {
      tally.landings += event.type == EventType::kLand ? 1 : 0;
      tally.plants += event.type == EventType::kPlant ? 1 : 0;
      tally.guessed_plants += event.type == EventType::kPlant && event.guessed ? 1 : 0;
    }
    for (const CreaturePose& pose : world.outputs.poses) {
      const bool is_on_wall = (pose.root.tilt * Vec3::UnitY()).y() < 0.7f;
      tally.corners += std::exchange(on_wall[pose.id], is_on_wall) != is_on_wall ? 1 : 0;
      Vec3 head_m = Vec3::Zero();
      for (int joint = *FindJoint(rig->skeleton, "head"); joint != kNoJoint;
           joint = rig->skeleton.joints[joint].parent) {
        head_m = pose.joints.translation(joint) + pose.joints.rotation(joint) * head_m;
      }
      tally.heads_m[pose.id].extend(head_m);
    }
  }
  return tally;
}

TEST(CrowdMoves, ClimbersKeepCrossingCornersOnRealFootholds) {
  const MoveTally tally = PlayMove(CrowdMove::kClimb, "spider");
  EXPECT_GT(tally.corners, kMovers * kMoveS / 5);
  EXPECT_GT(tally.plants, 8 * kMovers * kMoveS);
  EXPECT_LT(tally.guessed_plants, tally.plants / 10);
}

TEST(CrowdMoves, LeapersKeepLeaping) {
  EXPECT_NEAR(PlayMove(CrowdMove::kLeap, "quadruped").landings, kMovers * kMoveS / 1.5, kMovers);
}

TEST(CrowdMoves, FlinchersAreStruckOnceASecondAsTheyWalk) {
  const MoveTally tally = PlayMove(CrowdMove::kFlinch, "quadruped");
  EXPECT_NEAR(tally.blows, kMovers * kMoveS, kMovers);
  EXPECT_GT(tally.plants, 4 * kMovers * kMoveS);
}

TEST(CrowdMoves, EveryHeadGoesDownToSitCollapseOrEat) {
  for (const auto& [move, model] : {std::pair{CrowdMove::kSit, "biped"},
                                    {CrowdMove::kCollapse, "biped"},
                                    {CrowdMove::kEat, "quadruped"}}) {
    for (const auto& [id, head_m] : PlayMove(move, model).heads_m) {
      EXPECT_LT(head_m.min().y(), 0.65 * head_m.max().y()) << static_cast<int>(move) << " " << id;
    }
  }
}

TEST_F(CommandLine, BenchTimesEachMove) {
  const auto probes = [&](const std::string& flags) -> double {
    return nlohmann::json::parse(OutputOf("bench --creatures 8 --ticks 60 --json " + flags))
        .at("probes_per_creature_per_tick");
  };
  const double walking = probes("--move walk");
  const double standing = probes("--still");
  for (const std::string move : {"sit", "collapse", "eat", "leap", "climb", "flinch", "slither"}) {
    EXPECT_NE(probes("--move " + move), walking) << move;
  }
  EXPECT_GT(probes("--move sit --steered"), standing);
  ExpectRefusal("bench --creatures 2 --move sit --model snake", "a body without legs cannot");
  ExpectRefusal("bench --move slither --model duck", "only a long body without legs slithers");
  ExpectRefusal("bench --move leap --steered", "leave out --steered");
  ExpectRefusal("bench --move climb --ground stairs", "leave out --ground");
  ExpectRefusal("bench --move dance", "--move", 2);
}

}  // namespace
}  // namespace footfall
