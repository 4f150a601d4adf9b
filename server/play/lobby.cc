#include "server/play/lobby.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

constexpr int kPropIdBits = 32;

std::string NewResumeToken() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

absl::Status CheckListSizes(const v1::PlayerCommand& command) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("despawns", command.despawns_size(), kMaxCreaturesPerPlayer));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("spawns", command.spawns_size(), kMaxCreaturesPerPlayer));
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("creatures", command.creatures_size(), kMaxCreaturesPerPlayer));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("shoves", command.shoves_size(), kMaxCreaturesPerPlayer));
  return CheckCount("props.stimuli", command.props().stimuli_size(), kMaxPropsPerPlayer);
}

// The world would refuse a whole tick for one bad stimulus, and so stop for every player.
absl::Status CheckProp(const Stimulus& prop, const std::vector<Stimulus>& earlier) {
  if (prop.id >> kPropIdBits != 0) return FieldError("id", "must be under 2^32");
  if (std::ranges::count(earlier, prop.id, &Stimulus::id) > 0) {
    return FieldError("id", absl::StrCat(prop.id, " is given twice"));
  }
  if (prop.lifetime_s && !(*prop.lifetime_s >= 0 && *prop.lifetime_s <= kMaxLifetimeS)) {
    return FieldError("lifetime_s", *prop.lifetime_s, " is not from 0 to ", kMaxLifetimeS);
  }
  if ((prop.position_m.array().abs() < kMaxCoordinateM).all()) return absl::OkStatus();
  return FieldError("position_m", absl::StrCat("not finite, or past ", kMaxCoordinateM, " m"));
}

}  // namespace

void Lobby::Player::Refuse(CreatureId creature, const absl::Status& status) {
  if (status.ok() || acknowledgement.failures_size() >= kMaxFailuresPerAcknowledgement) return;
  ToProto(Failure{creature, status}, *acknowledgement.add_failures());
}

absl::StatusOr<v1::PlayerWelcome> Lobby::Join(const std::string& resume_token,
                                              const WakeCallback& wake) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(stopped_);
  FOOTFALL_ASSIGN_OR_RETURN(const PlayerId id, Admit(resume_token));
  Player& player = players_.at(id);
  if (const WakeCallback* ousted = std::exchange(player.wake, &wake)) (*ousted)();
  player.has_news = player.acknowledgement.received() > 0;  // The last may not have arrived.

  v1::PlayerWelcome welcome;
  welcome.set_player(id);
  welcome.set_resume_token(player.token);
  welcome.set_rate_hz(settings_.rate_hz);
  welcome.set_allows_shoves(settings_.allows_shoves);
  welcome.set_last_command(player.acknowledgement.received());
  for (CreatureId creature : owned_.OwnedBy(id)) welcome.add_creatures(creature);
  return welcome;
}

absl::Status Lobby::Command(const Seat& seat, const v1::PlayerCommand& command) {
  FOOTFALL_RETURN_IF_ERROR(CheckListSizes(command));
  const std::lock_guard lock(mutex_);
  FOOTFALL_ASSIGN_OR_RETURN(Player* const player, Find(seat));
  player->has_news = true;
  if (command.number() <= player->acknowledgement.received()) return absl::OkStatus();
  player->acknowledgement.set_received(command.number());

  for (int i = 0; const CreatureId id : command.despawns()) {
    player->Refuse(id, InItem("despawns", i++, owned_.Despawn(seat.player, id)));
  }
  for (int i = 0; i < command.spawns_size(); ++i) {
    const v1::Spawn& spawn = command.spawns(i);
    player->Refuse(
        spawn.id(),
        InItem("spawns", i, owned_.Spawn(seat.player, i, spawn, seat.convention, find_rig_)));
  }
  for (int i = 0; i < command.creatures_size(); ++i) {
    const v1::CreatureInput& input = command.creatures(i);
    player->Refuse(
        input.id(),
        InItem("creatures", i, owned_.Steer(seat.player, i, input, seat.convention, find_clip_)));
  }
  for (int i = 0; const v1::Shove& shove : command.shoves()) {
    player->Refuse(shove.creature(), InItem("shoves", i++, Shove(shove, seat.convention)));
  }
  if (command.has_props()) SetProps(seat, command.props());
  return absl::OkStatus();
}

absl::Status Lobby::Leave(const Seat& seat) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(stopped_);
  FOOTFALL_RETURN_IF_ERROR(Find(seat).status());
  Remove(seat.player);
  return absl::OkStatus();
}

void Lobby::Disconnect(const Seat& seat) {
  const std::lock_guard lock(mutex_);
  const absl::StatusOr<Player*> player = Find(seat);
  if (!player.ok()) return;
  (*player)->wake = nullptr;
  (*player)->disconnected_at_s = time_s_;
}

absl::StatusOr<std::optional<v1::CommandAcknowledgement>> Lobby::TakeAcknowledgement(
    const Seat& seat) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_ASSIGN_OR_RETURN(Player* const player, Find(seat));
  if (!std::exchange(player->has_news, false)) return std::nullopt;
  v1::CommandAcknowledgement taken = player->acknowledgement;
  player->acknowledgement.clear_spawned();
  player->acknowledgement.clear_failures();
  return taken;
}

TickInputs Lobby::NextTick() {
  const std::lock_guard lock(mutex_);
  TickInputs tick = {.dt_s = 1 / settings_.rate_hz};
  for (auto next = players_.begin(); next != players_.end();) {
    auto& [id, player] = *next++;
    if (player.wake == nullptr && time_s_ - player.disconnected_at_s >= kResumeWithinS) {
      Remove(id);
      continue;
    }
    player.applying = player.acknowledgement.received();
    ShowProps(id, tick);
  }
  owned_.Fill(time_s_, tick);
  return tick;
}

void Lobby::Settle(const TickOutputs& outputs) {
  const std::lock_guard lock(mutex_);
  time_s_ = outputs.time_s;
  for (const auto& [id, creature, status] : owned_.Settle(outputs)) {
    if (id == kNoPlayer) continue;
    Player& player = players_.at(id);
    player.Refuse(creature, status);
    if (status.ok() && player.acknowledgement.spawned_size() < kMaxCreatures) {
      player.acknowledgement.add_spawned(creature);
    }
  }
  for (auto& [id, player] : players_) {
    if (player.applying == player.acknowledgement.applied()) continue;
    player.acknowledgement.set_applied(player.applying);
    player.acknowledgement.set_tick(outputs.tick);
    player.has_news = true;
    if (player.wake != nullptr) (*player.wake)();
  }
}

void Lobby::Stop(const absl::Status& reason) {
  const std::lock_guard lock(mutex_);
  stopped_.Update(reason);
}

void Lobby::Close(absl::Status reason) {
  Stop(reason);
  const std::lock_guard lock(mutex_);
  closed_ = std::move(reason);
  for (const auto& [id, player] : players_) {
    if (player.wake != nullptr) (*player.wake)();
  }
  metrics_.players.Decrement(static_cast<double>(players_.size()));
  players_.clear();
  owned_ = {};
}

absl::StatusOr<PlayerId> Lobby::Admit(const std::string& resume_token) {
  if (!resume_token.empty()) {
    for (const auto& [id, player] : players_) {
      if (player.token == resume_token) return id;
    }
    return absl::NotFoundError(
        absl::StrCat("join.resume_token: its player has left, or was away for over ",
                     kResumeWithinS, " s; join without it"));
  }
  if (players_.size() >= kMaxPlayersPerWorld) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world has its limit of ", kMaxPlayersPerWorld, " players"));
  }
  players_[++last_player_].token = NewResumeToken();
  metrics_.players.Increment();
  return last_player_;
}

absl::StatusOr<Lobby::Player*> Lobby::Find(const Seat& seat) {
  FOOTFALL_RETURN_IF_ERROR(closed_);
  const auto found = players_.find(seat.player);
  if (found != players_.end() && found->second.wake == seat.wake) return &found->second;
  return absl::AbortedError("another stream has resumed this player");
}

absl::Status Lobby::Shove(const v1::Shove& shove, Convention convention) {
  if (settings_.allows_shoves) return owned_.Shove(shove, convention, time_s_);
  return absl::PermissionDeniedError("creature: this world was created without allows_shoves");
}

void Lobby::SetProps(const Seat& seat, const v1::Props& props) {
  Player& player = players_.at(seat.player);
  prop_count_ -= player.props.size();
  player.props.clear();
  player.props_age_s = 0;
  for (int i = 0; const v1::Stimulus& message : props.stimuli()) {
    const Stimulus prop = ToCore(seat.convention, FromProto(message));
    absl::Status status = CheckProp(prop, player.props);
    if (prop_count_ >= static_cast<size_t>(limiter_.limits().stimuli)) {
      status = absl::ResourceExhaustedError(
          absl::StrCat("id: the world's props are ", limiter_.Refuse(&Limits::stimuli).message()));
    }
    player.Refuse(0, InItem("props.stimuli", i++, status));
    if (!status.ok()) continue;
    player.props.push_back(prop);
    ++prop_count_;
  }
}

// The lobby counts lifetimes itself. A prop that lived on in the world would outlast its
// replacement and its player, and could fill the world's room for stimuli.
void Lobby::ShowProps(PlayerId id, TickInputs& tick) {
  Player& player = players_.at(id);
  player.props_age_s += tick.dt_s;
  for (Stimulus prop : player.props) {
    prop.id |= uint64_t{id} << kPropIdBits;
    prop.lifetime_s.reset();
    tick.stimuli.push_back(prop);
  }
  prop_count_ -= std::erase_if(player.props, [&](const Stimulus& prop) {
    return prop.lifetime_s && player.props_age_s > *prop.lifetime_s - kMinTickS;
  });
}

void Lobby::Remove(PlayerId id) {
  owned_.DespawnAll(id);
  prop_count_ -= players_.extract(id).mapped().props.size();
  metrics_.players.Decrement();
}

}  // namespace footfall
