// A world in the server, whoever ticks it and whoever looks on. Safe on any thread.
#pragma once

#include <compare>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "absl/functional/function_ref.h"
#include "proto/session/session.h"
#include "server/hosting/clip_registry.h"
#include "server/hosting/rig_registry.h"
#include "server/hosting/tape.h"
#include "server/hosting/world_history.h"
#include "server/metrics.h"
#include "server/sharing/play/lobby.h"
#include "server/sharing/watch/broadcast.h"
#include "server/thread_pool.h"

namespace footfall {

struct WorldKey {
  std::string tenant;
  std::string name;

  auto operator<=>(const WorldKey&) const = default;
};

inline constexpr double kMinHostedRateHz = 1;
inline constexpr double kMaxHostedRateHz = 240;

// What all worlds share. It outlives them.
struct WorldResources {
  const RigRegistry& rigs;
  const ClipRegistry& clips;
  const ThreadPool& threads;
  Metrics& metrics;
  size_t kept_events;
  bool tick_hosted_worlds;
};

class ServedWorld {
 public:
  struct Capture {
    CapturedState start;
    std::shared_ptr<Tape> tape;
  };

  // A hosted world starts to tick. Creatures that the session has already belong to no player.
  ServedWorld(WorldKey key, const WorldSettings& settings, WorldResources resources,
              Session session);

  const WorldKey& key() const { return key_; }
  const WorldSettings& settings() const { return settings_; }
  absl::Status CheckHosted() const;

  // Applies a driver's tick, unless it has been applied.
  absl::StatusOr<SharedReply> Tick(const v1::TickInputs& request);

  // Fences every writer so far, and calls `read` before another can come.
  absl::Status Claim(absl::FunctionRef<void(const Session&)> read);

  // Applies the next tick of a hosted world.
  absl::Status TickForPlayers();

  // Lets `step` do as it likes with a driven world's session, and shows the result as a tick.
  absl::Status Puppet(absl::FunctionRef<absl::Status(Session&)> step);

  // The world as it is now, and a tape that gets its ticks from here on, or else has ended.
  absl::StatusOr<Capture> Record(bool ticks_too);

  absl::Status SetGround(std::shared_ptr<const HostedGround> ground);

  // Calls `read` between ticks.
  void Read(absl::FunctionRef<void(const Session&)> read) const;

  // Once this returns, the broadcast's pictures have that detail.
  absl::Status Subscribe(const Bell& bell, const Detail& detail);
  Broadcast& broadcast() { return broadcast_; }

  const WorldHistory& history() const { return history_; }

  // Only a hosted world's is used.
  Lobby& lobby() { return lobby_; }

  // Frees the creatures and the ground. Calls that still hold the world get NOT_FOUND from now on.
  void Close();

 private:
  absl::Status CheckDriven() const;
  absl::Status CheckOpen() const;
  absl::Status TickSession(const v1::TickInputs& request);

  // `answer` runs after the step, while another thread reads the session for the history.
  absl::Status Advance(
      absl::FunctionRef<absl::Status()> step, absl::FunctionRef<void()> answer = [] {});

  const WorldKey key_;
  const WorldSettings settings_;
  const WorldResources resources_;
  mutable std::mutex mutex_;  // Taken before those of the lobby and the broadcast.
  Session session_;
  bool closed_ = false;
  WorldHistory history_;
  TapeDeck tapes_;
  Lobby lobby_;
  Broadcast broadcast_;
  std::jthread metronome_;  // Last, so that it stops first.
};

}  // namespace footfall
