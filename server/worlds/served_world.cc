#include "server/worlds/served_world.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/exhaustion.h"
#include "server/periodic_thread.h"
#include "server/telemetry/log.h"
#include "server/worlds/tick_finder.h"

namespace footfall {

absl::Status InALongTick(const std::string& world) {
  return absl::DeadlineExceededError(absl::StrCat("world \"", world, "\" is in a long tick"));
}

ServedWorld::ServedWorld(std::string name, WorldResources resources, WorldBudget budget,
                         InitialState initial)
    : name_(std::move(name)),
      settings_(initial.settings),
      lease_(std::move(initial.lease)),
      host_(resources.host),
      library_(resources.library),
      budget_(std::move(budget)),
      session_(std::move(initial.session)),
      gauge_(host_.metrics),
      history_(settings_.history_s),
      recordings_(initial.recordings, session_.world().tick()),
      lobby_(
          settings_, [this](uint64_t id) { return library_.FindRig(id, &players_loads_); },
          [this](uint64_t id) { return library_.FindClip(id, &players_loads_); }, host_),
      broadcast_(initial.events, host_) {
  NoteChange();
  if (settings_.rate_hz > 0)
    lobby_.Adopt(session_.outputs(), session_.world().rigs(), initial.lobby);
}

absl::Status ServedWorld::Start() {
  if (settings_.rate_hz == 0 || !host_.options.tick_hosted_worlds) return absl::OkStatus();
  const auto beat = [this, failing = false]() mutable {
    const absl::Status status = TickForPlayers();
    if (absl::IsUnavailable(status) || closed_) return;  // It has no lease, or has stopped.
    if (!status.ok()) host_.metrics.failed_ticks.Increment();
    if (!std::exchange(failing, !status.ok()) && failing) {
      Log(LogLevel::kError, "a hosted world refuses its ticks",
          {{"world", name_}, {"cause", std::string(status.message())}});
    }
  };
  return CatchExhaustion([&] {
    timer_thread_ = StartPeriodicThread(settings_.rate_hz, beat,
                                        [this] { host_.metrics.overruns.Increment(); });
    return absl::OkStatus();
  });
}

absl::Status ServedWorld::CheckHosted() const {
  if (settings_.rate_hz > 0) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "world \"", name_, "\" is driven; players need one that was created with a rate"));
}

absl::Status ServedWorld::CheckDriven() const {
  if (settings_.rate_hz == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("world \"", name_, "\" is hosted, so the service ticks it; join it with Play"));
}

absl::Status ServedWorld::CheckLease() const { return lease_ ? lease_->Check() : absl::OkStatus(); }

absl::Status ServedWorld::CheckLive() const { return stopped_.ok() ? CheckLease() : stopped_; }

absl::StatusOr<v1::WorldInfo> ServedWorld::Describe() const {
  const std::lock_guard lock(info_mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  return Info();
}

absl::StatusOr<SharedReply> ServedWorld::Tick(const v1::TickInputs& request, Convention convention,
                                              uint32_t unanswered_ticks) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  if (session_.IsRetry(request)) return session_.ReplyAgain(request, convention);
  SharedReply reply;
  FOOTFALL_RETURN_IF_ERROR(
      Advance([&](ParallelFor threads) { return ApplyRequest(request, convention, threads); },
              [&] { reply = session_.Reply(request, durable_tick(), convention); }));
  unanswered_ticks_ = unanswered_ticks;
  FOOTFALL_RETURN_IF_ERROR(CheckLease());  // The process may have stood still in the tick.
  return reply;
}

absl::Status ServedWorld::TickForPlayers() {
  FOOTFALL_RETURN_IF_ERROR(CheckHosted());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(
      Advance([&](ParallelFor threads) { return ApplyPlayersInputs(lobby_.NextTick(), threads); }));
  lobby_.Settle(session_.outputs());
  return absl::OkStatus();
}

absl::Status ServedWorld::Puppet(absl::FunctionRef<absl::Status(Session&)> step) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  recordings_.EndAll(absl::AbortedError("the world is being replayed, which cannot be recorded"));
  return Advance([&](ParallelFor /*threads*/) { return step(session_); });
}

absl::StatusOr<v1::WorldInfo> ServedWorld::Claim(WriteAhead write) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  FOOTFALL_RETURN_IF_ERROR(session_.Claim([&](uint64_t epoch) {
    return write([&] {
      WorldCheckpoint claimed = TakeCheckpoint();
      ++claimed.revision;
      claimed.claims = true;
      claimed.info.set_epoch(epoch);
      return claimed;
    });
  }));
  NoteChange();
  return Info();
}

absl::Status ServedWorld::SetGround(std::shared_ptr<const HostedGround> ground, GroundCharge charge,
                                    WriteAhead write) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  FOOTFALL_RETURN_IF_ERROR(write([&] {
    WorldCheckpoint grounded = TakeCheckpoint();
    ++grounded.revision;
    grounded.uses.ground = ground;
    grounded.info.set_has_ground(ground != nullptr);
    return grounded;
  }));
  session_.SetGround(std::move(ground));
  budget_.PayForGround(std::move(charge));
  NoteChange();
  broadcast_.OnNewGround(session_);
  return absl::OkStatus();
}

absl::Status ServedWorld::StopIfWritten(WriteAhead write, const absl::Status& reason,
                                        HostClock::time_point deadline) {
  const std::unique_lock lock(mutex_, deadline);
  if (!lock) return InALongTick(name_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  FOOTFALL_RETURN_IF_ERROR(write([this] { return TakeCheckpoint(); }));
  StopNow(reason);
  return absl::OkStatus();
}

std::future<std::optional<WorldCheckpoint>> ServedWorld::RequestCheckpoint(
    uint64_t stored_revision) {
  const auto task = std::make_shared<std::packaged_task<std::optional<WorldCheckpoint>()>>(
      [this, stored_revision]() -> std::optional<WorldCheckpoint> {
        if (closed_ || revision_ == stored_revision) return std::nullopt;
        return TakeCheckpoint();
      });
  std::future<std::optional<WorldCheckpoint>> checkpoint = task->get_future();
  mutex_.Post([task] { (*task)(); });
  return checkpoint;
}

absl::StatusOr<ServedWorld::Capture> ServedWorld::Record(bool resumable) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  const uint64_t tick = session_.world().tick();
  FOOTFALL_ASSIGN_OR_RETURN(std::shared_ptr<RecordQueue> queue,
                            recordings_.Start(tick, session_.ground(), resumable));
  return Capture{CaptureState(session_), tick, std::move(queue)};
}

absl::StatusOr<std::shared_ptr<RecordQueue>> ServedWorld::ResumeRecording(uint64_t id,
                                                                          uint64_t tick) {
  const std::lock_guard lock(mutex_);
  if (closed_) return stopped_;
  return recordings_.Resume(id, tick);
}

absl::Status ServedWorld::Subscribe(const WakeCallback& wake, const FrameContents& contents) {
  FOOTFALL_RETURN_IF_ERROR(broadcast_.Subscribe(wake, contents));
  if (encoded_requested_.exchange(true)) return absl::OkStatus();
  mutex_.Post([this] {
    encoded_requested_ = false;
    broadcast_.OnNewWatcher(session_);
  });
  return absl::OkStatus();
}

void ServedWorld::Stop(const absl::Status& reason) {
  mutex_.Post([this, reason] { StopNow(reason); });
}

void ServedWorld::Close(const absl::Status& reason) {
  mutex_.Post([this, reason] { CloseNow(reason); });
}

bool ServedWorld::AwaitIdle(HostClock::time_point deadline) {
  return std::unique_lock(mutex_, deadline).owns_lock();
}

std::optional<uint64_t> ServedWorld::durable_tick() const {
  if (!host_.options.has_store()) return std::nullopt;
  return durable_tick_;
}

v1::WorldInfo ServedWorld::Info() const {
  v1::WorldInfo info = progress_;
  info.set_name(name_);
  info.set_rate_hz(settings_.rate_hz);
  info.set_allows_shoves(settings_.allows_shoves);
  info.set_history_s(settings_.history_s);
  if (const std::optional<uint64_t> tick = durable_tick()) info.set_durable_tick(*tick);
  info.set_watcher_count(broadcast_.watcher_count());
  if (lease_) {
    info.set_node(lease_->node());
    info.set_lease_epoch(lease_->epoch());
  }
  return info;
}

void ServedWorld::NoteChange() {
  ++revision_;
  host_.metrics.creatures.Increment(session_.world().creature_count() -
                                    static_cast<double>(progress_.creature_count()));
  const std::lock_guard lock(info_mutex_);
  progress_.set_tick(session_.world().tick());
  progress_.set_epoch(session_.epoch());
  progress_.set_time_s(session_.world().time_s());
  progress_.set_creature_count(session_.world().creature_count());
  progress_.set_has_ground(session_.ground() != nullptr);
}

// Kept events are large, and they and recordings can go on only from a world's very last tick.
WorldCheckpoint ServedWorld::TakeCheckpoint() {
  const World& world = session_.world();
  WorldCheckpoint checkpoint = {
      .revision = revision_,
      .info = Info(),
      .settings = settings_,
      .uses = DependenciesOf(session_),
      .snapshot = world.BeginSave(host_.threads.all()),
      .hosted_answers = session_.hosted_answers(),
      .replies = session_.replies().Newest(world.tick(), uint64_t{1} + unanswered_ticks_),
      .lobby = lobby_.Save(),
      .events = broadcast_.events()};
  if (stopped_.ok()) {
    checkpoint.events.kept.clear();
  } else {
    checkpoint.recordings = recordings_.ResumableIds();
  }
  return checkpoint;
}

void ServedWorld::StopNow(const absl::Status& reason) {
  if (!stopped_.ok()) return;
  timer_thread_.request_stop();
  lobby_.Stop(reason);
  if (recordings_.Running()) NoteChange();
  const std::lock_guard lock(info_mutex_);
  stopped_ = reason;
}

void ServedWorld::CloseNow(const absl::Status& reason) {
  StopNow(reason);
  recordings_.EndAll(absl::IsNotFound(stopped_) ? absl::OkStatus() : stopped_);
  lobby_.Close(stopped_);
  broadcast_.Close(stopped_);
  session_ = Session();
  NoteChange();
  history_.Clear();
  budget_.Release();
  closed_ = true;
}

absl::Status ServedWorld::ApplyRequest(const v1::TickInputs& request, Convention convention,
                                       ParallelFor threads) {
  TickFinder finder(library_);
  const auto admit_rig = [&](uint64_t id) -> absl::StatusOr<SharedRig> {
    FOOTFALL_ASSIGN_OR_RETURN(SharedRig rig, finder.FindRig(id));
    FOOTFALL_RETURN_IF_ERROR(budget_.AdmitSpawn(*rig));
    return rig;
  };
  const auto find_clip = [&](uint64_t id) { return finder.FindClip(id); };
  const auto count = [](const auto& list) { return static_cast<size_t>(list.size()); };
  const TickSize size = {AsSpan(request.despawns()), count(request.spawns()),
                         count(request.creatures()), count(request.samples()),
                         count(request.stimuli())};
  return ChargeAndRecord(size, [&] {
    return session_.Tick(request, admit_rig, find_clip, threads, host_.metrics.stages, convention);
  });
}

absl::Status ServedWorld::ApplyPlayersInputs(TickInputs inputs, ParallelFor threads) {
  const TickSize size = {inputs.despawns, inputs.spawns.size(), inputs.creatures.size(),
                         inputs.samples.size(), inputs.stimuli.size()};
  return ChargeAndRecord(size, [&] {
    const auto admit = [this](const Spawn& spawn) {
      return WithPrefix("rig: ", budget_.AdmitSpawn(*spawn.rig));
    };
    std::vector<Failure> refused;
    RefuseFailing("spawns", inputs.spawns, admit, refused);
    return session_.TickForPlayers(std::move(inputs), refused, threads, host_.metrics.stages);
  });
}

absl::Status ServedWorld::ChargeAndRecord(const TickSize& size,
                                          absl::FunctionRef<absl::Status()> tick) {
  FOOTFALL_RETURN_IF_ERROR(budget_.BeginTick(size, session_));
  const absl::Cleanup settle = [this] { budget_.EndTick(session_); };
  FOOTFALL_RETURN_IF_ERROR(tick());
  if (recordings_.Running()) recordings_.Push(CaptureTick(session_));
  return absl::OkStatus();
}

absl::Status ServedWorld::Advance(absl::FunctionRef<absl::Status(ParallelFor)> step,
                                  absl::FunctionRef<void()> answer) {
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  const HostClock::time_point start = HostClock::now();
  const auto advance = [&](ParallelFor threads) {
    FOOTFALL_RETURN_IF_ERROR(step(threads));
    host_.metrics.tick_s.Observe(std::chrono::duration<double>(HostClock::now() - start).count());
    NoteChange();
    ReplyAndPublish(threads, answer);
    return absl::OkStatus();
  };
  absl::Status status;
  const absl::Status exhaustion = CatchExhaustion([&] {
    status = host_.threads.Tick(workload_, advance);
    return absl::OkStatus();
  });
  if (exhaustion.ok()) return status;

  // Half a tick must be neither shown nor stored.
  const std::string cause =
      absl::StrCat("world \"", name_, "\" stopped in a tick: ", exhaustion.message());
  Log(LogLevel::kError, "a world is given up", {{"cause", cause}});
  CloseNow(host_.options.has_store() ? absl::UnavailableError(cause) : absl::DataLossError(cause));
  crashed_ = true;
  return stopped_;
}

void ServedWorld::ReplyAndPublish(ParallelFor threads, absl::FunctionRef<void()> answer) {
  constexpr int kCreaturesWorthAThread = 64;
  const auto finish = [&](int job) {
    if (job == 0) return answer();
    history_.OnTick(session_, std::min(kMaxHistoryBytes, history_.bytes() + budget_.spare_bytes()));
    budget_.PayForHistory(history_.bytes());
    gauge_.OnTick(session_);
  };
  if (session_.world().creature_count() < kCreaturesWorthAThread) {
    RunSerially(2, finish);
  } else {
    threads(2, finish);
  }
  broadcast_.OnTick(session_, threads);
}

}  // namespace footfall
