#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "client/assets/model.h"
#include "client/cli/scene/hills.h"
#include "client/sdk/player.h"
#include "client/sdk/watch_stream.h"
#include "server/server.h"
#include "tests/support/matchers.h"

namespace footfall {

// A server with the hosted world "w", on hills. It ticks only when a test says so, and a command
// has arrived by the time `Tell` returns, so nothing here depends on the clock.
class SharedWorlds : public testing::Test {
 protected:
  static constexpr int kRateHz = 30;
  static constexpr int kKeptEvents = 1024;

  explicit SharedWorlds(const std::string& metrics_address = "")
      : server_(Server::Start({.metrics = metrics_address,
                               .kept_events = kKeptEvents,
                               .tick_hosted_worlds = false})
                    .value()) {
    EXPECT_THAT(client_.CreateWorld("w", {.rate_hz = kRateHz}), Succeeds());
    const GroundPart ground[] = {hills_};
    EXPECT_THAT(client_.UploadGround("w", ground), Succeeds());
  }

  void Step(int ticks = 1) {
    for (int i = 0; i < ticks; ++i, ++tick_) ASSERT_THAT(server_->TickHostedWorld("w"), Succeeds());
  }

  Player Join() { return Player::Join(client_, "w").value(); }
  WatchStream Watch(const WatchOptions& options = {}) {
    return WatchStream::Open(client_, "w", options).value();
  }

  static Receipt Tell(Player& player, const PlayerCommand& command) {
    EXPECT_THAT(player.Send(command), Succeeds());
    return player.AwaitReceived().value();
  }

  // Tells and ticks. The receipt covers both.
  Receipt Apply(Player& player, const PlayerCommand& command) {
    const Receipt early = Tell(player, command);
    Step();
    Receipt receipt = player.AwaitApplied().value();
    receipt.failures.insert(receipt.failures.begin(), early.failures.begin(), early.failures.end());
    return receipt;
  }

  Spawn At(double x_m, double z_m = 0, CreatureId id = 0) const {
    return {.id = id,
            .rig = rig_,
            .root = {.position_m = {x_m, HillHeight(x_m, z_m, rig_->leg_length), z_m}}};
  }

  // Side by side, two metres apart from x = 0.
  std::vector<CreatureId> SpawnRow(Player& player, int count) {
    PlayerCommand command;
    for (int i = 0; i < count; ++i) command.spawns.push_back(At(2 * i));
    return Apply(player, command).spawned;
  }

  static PlayerCommand Ahead(const std::vector<CreatureId>& ids, float speed_mps = 1) {
    PlayerCommand command;
    for (CreatureId id : ids) {
      command.creatures.push_back({.id = id, .intent = Intent{.velocity_mps = {0, 0, speed_mps}}});
    }
    return command;
  }

  // Gives the frames of a watcher that keeps up.
  std::vector<WatchedFrame> Walk(Player& player, const std::vector<CreatureId>& ids, int ticks,
                                 WatchStream& watcher) {
    std::vector<WatchedFrame> frames;
    for (int i = 0; i < ticks; ++i) {
      Apply(player, Ahead(ids));
      frames.push_back(watcher.Receive().value());
    }
    return frames;
  }

  // The world as it is, exactly.
  WatchedFrame Look() { return Watch({.packed_floats = true}).Receive().value(); }

  std::unique_ptr<Server> server_;
  Client client_{server_->address()};
  std::shared_ptr<const Rig> rig_ = client_.RegisterRig(LoadModel("quadruped")->skeleton).value();
  Heightfield hills_ = Hills({Point(-5, 0, -5), Point(40, 0, 40)}, rig_->leg_length);
  uint64_t tick_ = 0;
};

inline std::vector<CreatureId> IdsIn(const WatchedScene& scene) {
  std::vector<CreatureId> ids;
  ids.reserve(scene.poses.size());
  for (const Pose& pose : scene.poses) ids.push_back(pose.id);
  return ids;
}

// What tells one event from another, in a form that matchers can compare and print.
using EventMark = std::tuple<double, CreatureId, int, int>;

inline std::vector<EventMark> MarksOf(const std::vector<WatchedFrame>& frames) {
  std::vector<EventMark> marks;
  for (const WatchedFrame& frame : frames) {
    for (const Event& event : frame.events) {
      marks.emplace_back(event.time_s, event.creature, event.leg, static_cast<int>(event.type));
    }
  }
  return marks;
}

inline bool SamePoses(const WatchedScene& a, const WatchedScene& b) {
  return std::ranges::equal(a.poses, b.poses, [](const Pose& p, const Pose& q) {
    return p.id == q.id && p.joints == q.joints && p.root.position_m == q.root.position_m &&
           p.root.yaw_rad == q.root.yaw_rad;
  });
}

inline auto Refusal(absl::StatusCode code, const std::string& words) {
  return testing::Field(&Failure::status, FailsWith(code, words));
}

}  // namespace footfall
