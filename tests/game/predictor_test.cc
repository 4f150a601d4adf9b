#include "client/sdk/predictor.h"

#include <map>

#include "tests/game/driving.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

constexpr int kTicksAhead = 12;

TickInputs Strolling(uint64_t tick) {
  const float turn_rad = 0.005f * static_cast<float>(tick);
  return {.creatures = {{.id = 1, .intent = Intent{{std::sin(turn_rad), 0, std::cos(turn_rad)}}}}};
}

// A game server with the player's creature and a far one, which sends the player every state.
class Authority {
 public:
  Authority(const Client& client, const std::shared_ptr<const Rig>& rig)
      : driver_(Driver::Connect(client, "w", Patient()).value()) {
    Tick({.spawns = {{.id = 1, .rig = rig, .mode = BodyMode::kSteered}, {2, rig, {{900, 0, 0}}}}});
  }

  void Tick(TickInputs inputs) {
    EXPECT_THAT(driver_.RequestState(1), Succeeds());
    newest_ = TickAndWait(driver_, std::move(inputs));
    driver_.AnswerProbes(LevelGround);
  }

  uint64_t tick() const { return newest_->tick; }
  const Pose& pose() const { return *newest_->Find(1); }
  const CreatureState& state() const { return newest_->states.at(0); }

 private:
  Driver driver_;
  std::shared_ptr<const TickResult> newest_;
};

float WidestTurnRad(const Pose& from, const Pose& to) {
  float widest_rad = 0;
  for (int joint = 0; joint < from.joint_count(); ++joint) {
    widest_rad = std::max(widest_rad, from.rotation(joint).angularDistance(to.rotation(joint)));
  }
  return widest_rad;
}

TEST_F(GameServers, OwnCreatureIsPredicted) {
  Authority server(client_, rig_);
  while (server.tick() < 90) server.Tick(Strolling(server.tick() + 1));
  Predictor predictor;
  ASSERT_THAT(predictor.RegisterRig(skeleton_), Succeeds());
  ASSERT_THAT(predictor.Correct(server.state()), Succeeds());

  // The player is always 12 ticks ahead, and does not know that the server will move it aside.
  constexpr uint64_t kMovedAt = 150;
  std::map<uint64_t, Prediction> predicted;
  for (uint64_t tick = 91; tick <= 300; ++tick) {
    predicted[tick] = *predictor.Tick(Strolling(tick), LevelGround).value();
    ASSERT_NEAR(predicted[tick].time_s, tick / 60.0, 1e-9);
    if (tick < server.tick() + kTicksAhead) continue;
    TickInputs inputs = Strolling(server.tick() + 1);
    if (server.tick() + 1 == kMovedAt) {
      const Pose& foreseen = predicted[kMovedAt].exact;
      inputs.creatures[0].root = {foreseen.root.position_m + Point(0.3, 0, 0),
                                  foreseen.root.yaw_rad};
    }
    server.Tick(inputs);
    const Pose& foreseen = predicted[server.tick()].exact;
    const bool unforeseen = server.tick() >= kMovedAt && server.tick() < kMovedAt + kTicksAhead;
    ASSERT_EQ(foreseen.joints == server.pose().joints &&
                  foreseen.root.position_m == server.pose().root.position_m,
              !unforeseen)
        << server.tick();
    ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  }

  const auto step_m = [&](uint64_t tick, Pose Prediction::*pose) {
    return ((predicted[tick].*pose).root.position_m - (predicted[tick - 1].*pose).root.position_m)
        .norm();
  };
  EXPECT_GT(step_m(kMovedAt + kTicksAhead, &Prediction::exact), 0.29);
  float usual_turn_rad = 0;
  std::map<int, Event> last_of_leg;
  int plants = 0;
  for (uint64_t tick = 92; tick <= 300; ++tick) {
    const Prediction& now = predicted[tick];
    const float turn_rad = WidestTurnRad(predicted[tick - 1].shown, now.shown);
    if (tick < kMovedAt) usual_turn_rad = std::max(usual_turn_rad, turn_rad);
    EXPECT_LT(turn_rad, 1.5 * usual_turn_rad) << tick;
    EXPECT_LT(step_m(tick, &Prediction::shown), 0.06) << tick;
    EXPECT_FALSE(now.shown.cut) << tick;
    for (const Event& event : now.events) {
      if (event.leg < 0) continue;
      if (last_of_leg.contains(event.leg)) {
        EXPECT_NE(event.type, last_of_leg[event.leg].type) << tick;
        EXPECT_GT(event.time_s, last_of_leg[event.leg].time_s + 0.05) << tick;
      }
      last_of_leg[event.leg] = event;
      plants += event.type == EventType::kPlant ? 1 : 0;
    }
  }
  EXPECT_GT(plants, 16);
  EXPECT_LT((predicted[300].shown.root.position_m - predicted[300].exact.root.position_m).norm(),
            1e-5);
}

TEST_F(GameServers, PredictionIsExactOnHostedGround) {
  const Heightfield slope{.origin_m = {-50, 0, -50},
                          .cell_m = 100,
                          .columns = 2,
                          .rows = 2,
                          .heights_m = {-5, -5, 5, 5}};
  const std::unique_ptr<Ground> ground = BuildGround(slope).value();
  const auto cast = [&](const Probe& probe) { return ground->Cast(probe); };
  Authority server(client_, rig_);
  ASSERT_THAT(client_.UploadGround("w", std::vector<GroundPart>{slope}), Succeeds());
  do {
    server.Tick(Strolling(server.tick() + 1));
  } while (server.tick() < 60 || (server.state().probes.empty() && server.tick() < 120));
  ASSERT_FALSE(server.state().probes.empty());

  Predictor predictor;
  ASSERT_THAT(predictor.RegisterRig(skeleton_), Succeeds());
  ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  for (int tick = 0; tick < 60; ++tick) {
    const TickInputs inputs = Strolling(server.tick() + 1);
    server.Tick(inputs);
    ASSERT_TRUE(predictor.Tick(inputs, cast).value()->exact.joints == server.pose().joints) << tick;
  }
}

TEST_F(GameServers, PredictionOutlivesMergedTicks) {
  Authority server(client_, rig_);
  Predictor predictor;
  ASSERT_THAT(predictor.RegisterRig(skeleton_), Succeeds());
  ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  TickInputs merged = Strolling(0);
  merged.dt_s = 0.5;
  for (int stall = 0; stall < 10; ++stall) {
    for (int tick = 0; tick < 30; ++tick)
      ASSERT_THAT(predictor.Tick(Strolling(0), LevelGround), Succeeds());
    server.Tick(merged);
    ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  }
  server.Tick(Strolling(0));
  EXPECT_EQ(predictor.Tick(Strolling(0), LevelGround).value()->exact.root.position_m,
            server.pose().root.position_m);
}

TEST_F(GameServers, PredictorRefusesWhatItCannotGoOnFrom) {
  using enum absl::StatusCode;
  Authority server(client_, rig_);
  const CreatureState first = server.state();
  server.Tick({});
  Predictor predictor;
  EXPECT_THAT(predictor.Tick({}, LevelGround), FailsWith(kFailedPrecondition, "call Correct"));
  EXPECT_THAT(predictor.Correct(server.state()), FailsWith(kNotFound, "needs the rig"));
  ASSERT_THAT(predictor.RegisterRig(skeleton_), Succeeds());
  ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  EXPECT_THAT(predictor.Correct(first), FailsWith(kOutOfRange, "only to 0.033"));
  EXPECT_TRUE(predictor.Tick({}, LevelGround).value()->shown.cut);

  CreatureState damaged = server.state();
  damaged.snapshot.pop_back();
  EXPECT_THAT(predictor.Correct(damaged), FailsWith(kDataLoss, "damaged"));
  const Prediction& prediction = *predictor.Tick({}, LevelGround).value();
  EXPECT_NEAR(prediction.time_s, 4 / 60.0, 1e-9);
  EXPECT_THAT(prediction.failures, testing::IsEmpty());
}

TEST_F(GameServers, PredictorCutsToAFarCorrection) {
  Authority server(client_, rig_);
  Predictor predictor;
  ASSERT_THAT(predictor.RegisterRig(skeleton_), Succeeds());
  ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  for (int tick = 0; tick < 3; ++tick) ASSERT_THAT(predictor.Tick({}, LevelGround), Succeeds());
  server.Tick({.creatures = {{.id = 1, .root = Root{{50, 0, 0}}}}});
  ASSERT_THAT(predictor.Correct(server.state()), Succeeds());
  const Pose& shown = predictor.Tick({}, LevelGround).value()->shown;
  EXPECT_TRUE(shown.cut);
  EXPECT_NEAR(shown.root.position_m.x(), 50, 0.01);
}

}  // namespace
}  // namespace footfall
