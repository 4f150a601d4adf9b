// The players of a hosted world. It turns their commands into ticks, and the ticks' outputs into
// their acknowledgements. Safe on any thread, and never locked while the world ticks.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "footfall/store/v1/store.pb.h"
#include "footfall/v1/play_service.pb.h"
#include "server/host.h"
#include "server/play/owned_creatures.h"
#include "server/wake_callback.h"

namespace footfall {

inline constexpr size_t kMaxPlayersPerWorld = 1024;
inline constexpr int kMaxPropsPerPlayer = 256;
inline constexpr int kMaxFailuresPerAcknowledgement = 256;
inline constexpr double kResumeWithinS = 30;

struct WorldSettings {
  double rate_hz = 0;  // With a rate the world is hosted. With zero it is driven.
  bool allows_shoves = false;
  double history_s = 1;
};

class Lobby {
 public:
  // One stream's hold on a player. The wake callback tells it from a stream that resumes the same
  // player.
  struct Seat {
    PlayerId player = 0;
    const WakeCallback* wake = nullptr;
    Convention convention = Convention::kGltf;  // Of its commands.
  };

  using RigFinder = std::function<absl::StatusOr<std::shared_ptr<const Rig>>(uint64_t id)>;
  using ClipFinder = std::function<absl::StatusOr<std::shared_ptr<const Clip>>(uint64_t id)>;

  Lobby(const WorldSettings& settings, RigFinder find_rig, ClipFinder find_clip, Host& host)
      : settings_(settings),
        find_rig_(std::move(find_rig)),
        find_clip_(std::move(find_clip)),
        limiter_(host.limiter),
        metrics_(host.metrics) {}

  absl::StatusOr<v1::PlayerWelcome> Join(const std::string& resume_token, const WakeCallback& wake);
  absl::Status Command(const Seat& seat, const v1::PlayerCommand& command);
  absl::Status Leave(const Seat& seat);
  void Disconnect(const Seat& seat);

  // Empty unless something has changed since the last.
  absl::StatusOr<std::optional<v1::CommandAcknowledgement>> TakeAcknowledgement(const Seat& seat);

  // Takes in the creatures of a world that has been loaded, before its first tick. `rigs` are
  // theirs, ordered by id. The saved players are disconnected, and may resume.
  void Adopt(const TickOutputs& outputs, std::span<const std::shared_ptr<const Rig>> rigs,
             const store::v1::Lobby& saved);

  // Between ticks. What waits for the next is left out, with the commands that asked for it.
  store::v1::Lobby Save();

  // For whoever ticks the world, in turn.
  TickInputs NextTick();
  void Settle(const TickOutputs& outputs);

  // From now on nobody joins or leaves, since the last checkpoint would not show it.
  void Stop(const absl::Status& reason);
  void Close(absl::Status reason);

 private:
  struct Player {
    void Refuse(CreatureId creature, const absl::Status& status);

    std::string token;
    const WakeCallback* wake = nullptr;  // Null while disconnected.
    double disconnected_at_s = 0;
    std::vector<Stimulus> props;
    double props_age_s = 0;
    uint64_t applying = 0;  // The last command in the tick that is under way.
    v1::CommandAcknowledgement acknowledgement;
    bool has_news = false;
  };

  absl::StatusOr<PlayerId> Admit(const std::string& resume_token);
  absl::StatusOr<Player*> Find(const Seat& seat);
  absl::Status Shove(const v1::Shove& shove, Convention convention);
  void SetProps(const Seat& seat, const v1::Props& props);
  void ShowProps(PlayerId id, TickInputs& tick);
  void Remove(PlayerId id);

  const WorldSettings settings_;
  const RigFinder find_rig_;
  const ClipFinder find_clip_;
  const Limiter& limiter_;
  Metrics& metrics_;
  std::mutex mutex_;
  absl::Status stopped_;
  absl::Status closed_;
  std::map<PlayerId, Player> players_;
  PlayerId last_player_ = 0;
  size_t prop_count_ = 0;
  OwnedCreatures owned_;
  double time_s_ = 0;
};

}  // namespace footfall
