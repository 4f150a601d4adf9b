#include "client/cli/demo/demo_player.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "client/sdk/internal/retries.h"
#include "core/status_macros.h"

namespace footfall {

DemoPlayer::DemoPlayer(Client client, std::string world, std::vector<Spawn> spawns)
    : client_(std::move(client)), world_(std::move(world)), spawns_(std::move(spawns)) {}

absl::Status DemoPlayer::Enter() {
  FOOTFALL_RETURN_IF_ERROR(Join(client_));
  FOOTFALL_ASSIGN_OR_RETURN(const Receipt receipt, player_->AwaitApplied());
  return receipt.failures.empty() ? absl::OkStatus() : receipt.failures.front().status;
}

absl::Status DemoPlayer::Direct(const PlayerCommand& command) {
  if (!player_) {
    const absl::Status joined = Join(client_.Reconnected());
    return MayPass(joined) ? absl::OkStatus() : joined;
  }
  absl::Status status = Perform(command);
  if (!absl::IsNotFound(status) || !absl::StartsWith(status.message(), "join.resume_token"))
    return status;
  player_.reset();
  has_lost_creatures_ = true;
  return absl::OkStatus();
}

absl::Status DemoPlayer::Join(const Client& client) {
  FOOTFALL_ASSIGN_OR_RETURN(player_, Player::Join(client, world_));
  return SpawnMissing();
}

absl::Status DemoPlayer::SpawnMissing() {
  const std::vector<CreatureId> owned = player_->resumed_creatures();
  PlayerCommand command = {.spawns = spawns_};
  std::erase_if(command.spawns,
                [&](const Spawn& spawn) { return std::ranges::binary_search(owned, spawn.id); });
  return player_->Send(command).status();
}

absl::Status DemoPlayer::Perform(const PlayerCommand& command) {
  FOOTFALL_ASSIGN_OR_RETURN(const Receipt receipt, player_->Poll());
  if (receipt.rolled_back) {
    has_lost_creatures_ = true;
    FOOTFALL_RETURN_IF_ERROR(SpawnMissing());
  }
  for (const auto& [creature, status] : receipt.failures) {
    // A visitor's shove may have the leaper in the air when it is told to leap.
    if (absl::IsFailedPrecondition(status) && absl::StrContains(status.message(), "leap")) continue;
    // Commands that were under way name creatures that have gone, or whose ids others have taken.
    const bool is_about_an_id = absl::IsNotFound(status) || absl::IsAlreadyExists(status) ||
                                absl::IsPermissionDenied(status);
    if (!has_lost_creatures_ || !is_about_an_id) return status;
  }
  return player_->Send(command).status();
}

}  // namespace footfall
