// Players' shoves, steps and actions.
#include <limits>

#include "proto/wire/fields.h"
#include "server/play/lobby.h"
#include "tests/server/hosted_world.h"
#include "tests/server/nodding_clip.h"

namespace footfall {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class Shoves : public SharedWorlds {
 protected:
  void AllowShoves() {
    ASSERT_THAT(client_.DestroyWorld("w"), Succeeds());
    ASSERT_THAT(client_.CreateWorld("w", {.rate_hz = kRateHz, .allows_shoves = true}), Succeeds());
  }
};

TEST_F(Shoves, AreRefusedUnlessTheWorldAllowsThem) {
  Player player = Join();
  EXPECT_FALSE(player.allows_shoves());
  const CreatureId id = SpawnRow(player, 1).at(0);
  EXPECT_THAT(Apply(player, {.shoves = {{id, {1, 0, 0}}}}).failures,
              ElementsAre(Refusal(StatusCode::kPermissionDenied, "shoves[0].creature")));
  EXPECT_THAT(client_.CreateWorld("driven", {.allows_shoves = true}), IsInvalid("allows_shoves"));
}

TEST_F(Shoves, MoveAnotherPlayersCreature) {
  AllowShoves();
  EXPECT_TRUE(client_.ListWorlds()->front().allows_shoves);
  Player owner = Join();
  Player bully = Join();
  EXPECT_TRUE(bully.allows_shoves());
  const CreatureId id = SpawnRow(owner, 1).at(0);
  Step(kRateHz);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(
      Apply(bully, {.shoves = {{99}, {id, {nan, 0, 0}}, {id, {1, 0, 0}, 2}, {id, {2, 0, 0}}}})
          .failures,
      ElementsAre(Refusal(StatusCode::kNotFound, "shoves[0].creature"),
                  Refusal(StatusCode::kInvalidArgument, "shoves[1].velocity_change_mps"),
                  Refusal(StatusCode::kInvalidArgument, "shoves[2].height")));
  Step(kRateHz / 2);
  EXPECT_GT(Look().poses.at(0).root.position_m.x(), 0.1);
}

using PlayedClips = SharedWorlds;

TEST_F(PlayedClips, WatchersHearTheMarkerOfAPlayersAction) {
  const auto nod = client_.RegisterClip(*rig_, Nodding(*rig_)).value();
  Player player = Join();
  const CreatureId id = SpawnRow(player, 1).at(0);
  WatchStream watcher = Watch();
  ASSERT_THAT(watcher.Receive(), Succeeds());
  EXPECT_THAT(Tell(player, {.creatures = {{.id = id, .actions = {{.clip = nod}}}}}).failures,
              IsEmpty());
  std::vector<uint64_t> clips;
  for (const WatchedFrame& frame : Walk(player, {id}, kRateHz, watcher)) {
    for (const Event& event : frame.events) {
      if (event.type == EventType::kMarker) clips.push_back(event.target);
    }
  }
  EXPECT_THAT(clips, ElementsAre(nod->id));
}

// One player, whose creature 1 weighs 80 kg. Clips of any id exist.
class BetweenTicks : public testing::Test {
 protected:
  static constexpr float kMassKg = 80;

  BetweenTicks() { Command("spawns {id: 1 scale: 2}"); }

  void Command(const std::string& text) {
    auto command = FromText<v1::PlayerCommand>(text);
    command.set_number(++commands_);
    ASSERT_THAT(lobby_.Command(seat_, command), Succeeds());
  }

  v1::CreatureInput Tick() {
    v1::TickInputs tick;
    ToProto(lobby_.NextTick(), tick);
    lobby_.Settle({.time_s = time_s_ += tick.dt_s()});
    EXPECT_LE(tick.creatures_size(), 1);
    return tick.creatures().empty() ? v1::CreatureInput() : tick.creatures(0);
  }

  const std::shared_ptr<const Rig> rig_ = std::make_shared<const Rig>(
      BuildRig(LoadModel("quadruped")->skeleton, {.physics = {.mass_kg = 10, .radius_legs = 0.5f},
                                                  .stepping = {.mode = SteppingMode::kReactive}})
          .value());
  Host host_{ServerOptions{}};
  Lobby lobby_{{.rate_hz = 10, .allows_shoves = true},
               [this](uint64_t) { return rig_; },
               [this](uint64_t id) {
                 Clip clip = BuildClip(*rig_, Nodding(*rig_)).value();
                 clip.id = id;
                 return std::make_shared<const Clip>(std::move(clip));
               },
               host_};
  const WakeCallback wake_ = [] {};
  const Lobby::Seat seat_{lobby_.Join("", wake_)->player(), &wake_};
  uint64_t commands_ = 0;
  double time_s_ = 0;
};

TEST_F(BetweenTicks, ShoveIsAnImpulseByMassThatTipsTheTopAway) {
  Command("shoves {creature: 1 velocity_change_mps {z: 2} height: 1}");
  const v1::Impulse impulse = Tick().impulse();
  EXPECT_EQ(FromProto(impulse.linear_ns()), Vec3(0, 0, 2 * kMassKg));
  EXPECT_FLOAT_EQ(impulse.angular_nms().x(), 2 * kMassKg * rig_->leg_length);
  EXPECT_FALSE(Tick().has_impulse());
}

TEST_F(BetweenTicks, ShovingFasterIsNotShovingHarder) {
  const auto shove_mps = [&](int times) {
    for (int i = 0; i < times; ++i) Command("shoves {creature: 1 velocity_change_mps {x: 900}}");
    return Tick().impulse().linear_ns().x() / kMassKg;
  };
  EXPECT_FLOAT_EQ(shove_mps(50), kMaxShoveMps);
  EXPECT_NEAR(shove_mps(1), kShoveRefillMpsPerS / 10, 1e-4);
  EXPECT_NEAR(shove_mps(50), kShoveRefillMpsPerS / 10, 1e-4);
  for (int i = 0; i < 100; ++i) Tick();
  EXPECT_FLOAT_EQ(shove_mps(1), kMaxShoveMps);
}

TEST_F(BetweenTicks, ImpulseIsRefusedAndEachLegAndSlotKeepsItsLast) {
  Command(R"(creatures {id: 1 base {clips {clip: 4}}
                        steps {leg: 0 position_m {x: 1}} steps {leg: 1}
                        actions {slot: 0 clip: 5 start_s: 0.5} actions {slot: 1} actions {slot: 2}})");
  Command(R"(creatures {id: 1 steps {leg: 0 position_m {x: 2}}
                        actions {slot: 0 clip: 5 rate: 2} actions {slot: 1 clip: 6}})");
  Command("creatures {id: 1 impulse {linear_ns {x: 4}} steps {leg: 3}}");  // Refused.
  Command("creatures {id: 1 blows {joint: 'head'} steps {leg: 3}}");       // Refused.
  Command("creatures {id: 1 steps {leg: 2 platform: 1}}");                 // Refused.
  const v1::CreatureInput input = Tick();
  EXPECT_FALSE(input.has_impulse());
  EXPECT_EQ(input.base().clips_size(), 1);
  ASSERT_THAT(input.steps(), SizeIs(2));
  EXPECT_EQ(input.steps(1).position_m().x(), 2);
  ASSERT_THAT(input.actions(), SizeIs(3));
  EXPECT_EQ(input.actions(0).start_s(), 0.5f);
  EXPECT_EQ(input.actions(0).rate(), 2);
  EXPECT_TRUE(input.actions(1).has_start_s());  // It was stopped, so it starts again.
}

}  // namespace
}  // namespace footfall
