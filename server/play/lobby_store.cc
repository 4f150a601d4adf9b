// How a lobby's players outlast a restart.
#include <algorithm>

#include "proto/wire/inputs.h"
#include "server/play/lobby.h"

namespace footfall {

void Lobby::Adopt(const TickOutputs& outputs, std::span<const std::shared_ptr<const Rig>> rigs,
                  const store::v1::Lobby& saved) {
  const std::lock_guard lock(mutex_);
  time_s_ = outputs.time_s;
  last_player_ = saved.last_player();
  std::map<CreatureId, PlayerId> owners;
  for (const store::v1::Player& stored : saved.players()) {
    Player& player = players_[stored.id()];
    player.token = stored.resume_token();
    player.disconnected_at_s = time_s_;
    player.acknowledgement.set_received(stored.last_command());
    player.acknowledgement.set_applied(stored.last_command());
    for (const v1::Stimulus& prop : stored.props()) {
      if (!limiter_.Check(&Limits::stimuli, prop_count_ + 1).ok()) break;  // No tick would pass.
      player.props.push_back(FromProto(prop));
      ++prop_count_;
    }
    for (const CreatureId id : stored.creatures()) owners[id] = stored.id();
  }
  metrics_.players.Increment(static_cast<double>(players_.size()));

  for (const CreaturePose& pose : outputs.poses) {
    const auto rig = std::ranges::lower_bound(rigs, pose.rig->id, {}, &Rig::id);
    owned_.Adopt(owners[pose.id], pose.id, *rig, pose.scale, time_s_);
  }
  for (const CreatureId id : saved.leaving()) owned_.Despawn(kNoPlayer, id).IgnoreError();
}

store::v1::Lobby Lobby::Save() {
  const std::lock_guard lock(mutex_);
  store::v1::Lobby saved;
  saved.set_last_player(last_player_);
  saved.mutable_leaving()->Assign(owned_.leaving().begin(), owned_.leaving().end());
  std::map<PlayerId, std::vector<CreatureId>> spawned = owned_.SpawnedByOwner();
  for (const auto& [id, player] : players_) {
    store::v1::Player& stored = *saved.add_players();
    stored.set_id(id);
    stored.set_resume_token(player.token);
    stored.set_last_command(player.acknowledgement.applied());
    stored.mutable_creatures()->Assign(spawned[id].begin(), spawned[id].end());
    for (const Stimulus& prop : player.props) ToProto(prop, *stored.add_props());
  }
  return saved;
}

}  // namespace footfall
