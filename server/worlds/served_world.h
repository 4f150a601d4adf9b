// A world in the server, whoever ticks it and whoever looks on. Safe on any thread. Only calls that
// are made for the world's own callers wait for a tick that is under way.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "absl/functional/function_ref.h"
#include "server/telemetry/motion_gauge.h"
#include "server/worlds/initial_state.h"
#include "server/worlds/job_mutex.h"
#include "server/worlds/library.h"
#include "server/worlds/record_queue.h"
#include "server/worlds/world_budget.h"
#include "server/worlds/world_history.h"

namespace footfall {

inline constexpr double kMinHostedRateHz = 1;
inline constexpr double kMaxHostedRateHz = 240;

// Each id that a player names and the server has not loaded is a question to the store.
inline constexpr int kMaxPlayersLoadsPerS = 200;

// What a tenant's worlds share. It outlives them.
struct WorldResources {
  Host& host;
  Library& library;
  Allowances& allowances;
};

absl::Status InALongTick(const std::string& world);

class ServedWorld {
 public:
  struct Capture {
    CapturedState start;
    uint64_t tick = 0;
    std::shared_ptr<RecordQueue> queue;
  };

  // Stores the world as a change will leave it. The change is made only if this succeeds, and the
  // world waits meanwhile. It is given a way to take the checkpoint, which it may not need.
  using WriteAhead = absl::FunctionRef<absl::Status(absl::FunctionRef<WorldCheckpoint()>)>;

  static constexpr uint64_t kFirstRevision = 1;

  ServedWorld(std::string name, WorldResources resources, WorldBudget budget, InitialState initial);

  // A hosted world starts to tick. Call it once, before any other thread has the world.
  absl::Status Start();

  const std::string& name() const { return name_; }
  const WorldSettings& settings() const { return settings_; }
  const std::shared_ptr<const Lease>& lease() const { return lease_; }  // Null outside a fleet.
  Library& library() const { return library_; }
  absl::Status CheckHosted() const;

  // As of its last tick. It fails if the world has been stopped or its lease has lapsed.
  absl::StatusOr<v1::WorldInfo> Describe() const;

  // Applies a driver's tick, unless it has been applied.
  absl::StatusOr<SharedReply> Tick(const v1::TickInputs& request,
                                   Convention convention = Convention::kGltf,
                                   uint32_t unanswered_ticks = 0);

  // Applies the next tick of a hosted world.
  absl::Status TickForPlayers();

  // Lets `step` do as it likes with a driven world's session, and shows the result as a tick.
  absl::Status Puppet(absl::FunctionRef<absl::Status(Session&)> step);

  // Fences every writer so far, and describes the world before another can come.
  absl::StatusOr<v1::WorldInfo> Claim(WriteAhead write);

  absl::Status SetGround(std::shared_ptr<const HostedGround> ground, GroundCharge charge,
                         WriteAhead write);

  // Has it written as it is, and then stops it. It does neither if a tick runs past the deadline.
  absl::Status StopIfWritten(WriteAhead write, const absl::Status& reason,
                             HostClock::time_point deadline);

  // Taken as soon as no tick is under way. Nothing if it is at that revision, or has been closed.
  std::future<std::optional<WorldCheckpoint>> RequestCheckpoint(uint64_t stored_revision);
  void MarkDurable(uint64_t tick) { durable_tick_ = tick; }

  // The world as it is now, and a queue that gets its ticks from here on.
  absl::StatusOr<Capture> Record(bool resumable);
  absl::StatusOr<std::shared_ptr<RecordQueue>> ResumeRecording(uint64_t id, uint64_t tick);

  // The wake callback is called once the broadcast has an encoded frame with those contents.
  absl::Status Subscribe(const WakeCallback& wake, const FrameContents& contents);
  Broadcast& broadcast() { return broadcast_; }

  const WorldHistory& history() const { return history_; }

  // Only a hosted world's is used.
  Lobby& lobby() { return lobby_; }

  // After the tick that is under way it does not change, and calls that would change it get
  // `reason`.
  void Stop(const absl::Status& reason);

  // That, and it ends its streams and frees its creatures and its ground. Recordings end well only
  // if the reason is NOT_FOUND, for a world that is no more.
  void Close(const absl::Status& reason);
  bool closed() const { return closed_; }

  // Whether it closed itself, since memory ran out in the middle of a tick.
  bool crashed() const { return crashed_; }

  // Whether the tick that is under way, and a stop or a close that waits for it, ended in time.
  bool AwaitIdle(HostClock::time_point deadline);

 private:
  absl::Status CheckDriven() const;
  absl::Status CheckLease() const;
  absl::Status CheckLive() const;
  std::optional<uint64_t> durable_tick() const;
  v1::WorldInfo Info() const;
  void NoteChange();
  WorldCheckpoint TakeCheckpoint();
  void StopNow(const absl::Status& reason);
  void CloseNow(const absl::Status& reason);
  absl::Status ApplyRequest(const v1::TickInputs& request, Convention convention,
                            ParallelFor threads);
  absl::Status ApplyPlayersInputs(TickInputs inputs, ParallelFor threads);
  absl::Status ChargeAndRecord(const TickSize& size, absl::FunctionRef<absl::Status()> tick);

  // `answer` runs after the step, while another thread reads the session for the history.
  absl::Status Advance(
      absl::FunctionRef<absl::Status(ParallelFor)> step, absl::FunctionRef<void()> answer = [] {});
  void ReplyAndPublish(ParallelFor threads, absl::FunctionRef<void()> answer);

  const std::string name_;
  const WorldSettings settings_;
  const std::shared_ptr<const Lease> lease_;
  Host& host_;
  Library& library_;
  Pacer players_loads_{kMaxPlayersLoadsPerS};
  std::atomic<uint64_t> durable_tick_ = 0;
  std::atomic<bool> closed_ = false;
  std::atomic<bool> crashed_ = false;
  std::atomic<bool> encoded_requested_ = false;

  // These are written under both mutexes, and read under either.
  mutable std::mutex info_mutex_;
  v1::WorldInfo progress_;  // The fields that come from the session.
  absl::Status stopped_;

  JobMutex mutex_;  // Taken before the one above, and those of the lobby and the broadcast.
  WorldBudget budget_;
  Session session_;
  uint64_t revision_ = kFirstRevision - 1;
  uint32_t unanswered_ticks_ = kKeptReplies;
  Workload workload_;
  MotionGauge gauge_;
  WorldHistory history_;
  RecordQueues recordings_;
  Lobby lobby_;
  Broadcast broadcast_;
  std::jthread timer_thread_;  // Last, so that it stops first.
};

}  // namespace footfall
