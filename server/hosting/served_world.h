// A world in the server, whoever ticks it and whoever looks on. Safe on any thread.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "absl/functional/function_ref.h"
#include "server/hosting/library.h"
#include "server/hosting/tape.h"
#include "server/hosting/world_budget.h"
#include "server/hosting/world_history.h"
#include "server/hosting/world_seed.h"
#include "server/observing/motion_gauge.h"

namespace footfall {

inline constexpr double kMinHostedRateHz = 1;
inline constexpr double kMaxHostedRateHz = 240;

// In a fleet, each id that a player names and the node lacks is a question to the store.
inline constexpr int kMaxPlayersLoansPerS = 200;

// What a tenant's worlds share. It outlives them.
struct WorldResources {
  Host& host;
  Library& library;
  Allowances& allowances;
};

class ServedWorld {
 public:
  struct Capture {
    CapturedState start;
    std::shared_ptr<Tape> tape;
  };

  static constexpr uint64_t kFirstRevision = 1;

  // A hosted world starts to tick.
  ServedWorld(std::string name, WorldResources resources, WorldBudget budget, WorldSeed seed);

  const std::string& name() const { return name_; }
  const WorldSettings& settings() const { return settings_; }
  const std::shared_ptr<const Lease>& lease() const { return lease_; }  // Null outside a fleet.
  absl::Status CheckHosted() const;

  // Applies a driver's tick, unless it has been applied.
  absl::StatusOr<SharedReply> Tick(const v1::TickInputs& request, uint32_t unanswered_ticks = 0);

  // Fences every writer so far, and calls `read` before another can come.
  absl::Status Claim(absl::FunctionRef<void(const Session&)> read);

  // Applies the next tick of a hosted world.
  absl::Status TickForPlayers();

  // Lets `step` do as it likes with a driven world's session, and shows the result as a tick.
  absl::Status Puppet(absl::FunctionRef<absl::Status(Session&)> step);

  // The world as it is now, and a tape that gets its ticks from here on, or else has ended.
  absl::StatusOr<Capture> Record(bool ticks_too);

  // Nothing if it is still at that revision, or has been closed.
  std::optional<WorldCheckpoint> Checkpoint(uint64_t kept_revision);
  void MarkDurable(uint64_t tick) { durable_tick_ = tick; }
  std::optional<uint64_t> durable_tick() const;

  absl::Status SetGround(std::shared_ptr<const HostedGround> ground, GroundBill bill);

  // Calls `read` between ticks, unless the world has been stopped or its lease has lapsed.
  absl::Status Read(absl::FunctionRef<void(const Session&)> read) const;

  // Once this returns, the broadcast's pictures have that detail.
  absl::Status Subscribe(const Bell& bell, const Detail& detail);
  Broadcast& broadcast() { return broadcast_; }

  const WorldHistory& history() const { return history_; }

  // Only a hosted world's is used.
  Lobby& lobby() { return lobby_; }

  // From now on it does not change, and calls that would change it get `reason`.
  void Stop(const absl::Status& reason);

  // That, and it ends its streams and frees its creatures and its ground.
  void Close(const absl::Status& reason);

 private:
  absl::Status CheckDriven() const;
  absl::Status CheckLive() const;
  absl::Status TickSession(const v1::TickInputs& request, ParallelFor threads);

  // `answer` runs after the step, while another thread reads the session for the history.
  absl::Status Advance(
      absl::FunctionRef<absl::Status(ParallelFor)> step, absl::FunctionRef<void()> answer = [] {});
  void Show(ParallelFor threads, absl::FunctionRef<void()> answer);

  const std::string name_;
  const WorldSettings settings_;
  const std::shared_ptr<const Lease> lease_;
  Host& host_;
  Library& library_;
  Pacer players_loans_{kMaxPlayersLoansPerS};
  std::atomic<uint64_t> durable_tick_ = 0;

  mutable std::mutex mutex_;  // Taken before those of the lobby and the broadcast.
  WorldBudget budget_;
  Session session_;
  absl::Status stopped_;
  bool closed_ = false;
  uint64_t revision_ = kFirstRevision;
  uint32_t unanswered_ticks_ = kKeptReplies;
  Workload workload_;
  MotionGauge gauge_;
  WorldHistory history_;
  TapeDeck tapes_;
  Lobby lobby_;
  Broadcast broadcast_;
  std::once_flag metronome_stopped_;
  std::jthread metronome_;  // Last, so that it stops first.
};

}  // namespace footfall
