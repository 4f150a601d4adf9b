// The demo's player. It puts back the creatures that a crash of the server has cost.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/sdk/player.h"

namespace footfall {

class DemoPlayer {
 public:
  // The spawns have ids of their own.
  DemoPlayer(Client client, std::string world, std::vector<Spawn> spawns);

  // Returns once the creatures are in the world.
  absl::Status Enter();

  // An item that the world refuses is an error, unless a crash or a shove explains it.
  absl::Status Direct(const PlayerCommand& command);

 private:
  absl::Status Join(const Client& client);
  absl::Status SpawnMissing();
  absl::Status Perform(const PlayerCommand& command);

  const Client client_;
  const std::string world_;
  const std::vector<Spawn> spawns_;
  std::optional<Player> player_;  // Empty from the loss of its token until it has joined again.
  bool has_lost_creatures_ = false;
};

}  // namespace footfall
