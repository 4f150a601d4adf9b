#include "server/hosting/served_world.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "server/hosting/tick_finder.h"
#include "server/hosting/world_info.h"
#include "server/metronome.h"
#include "server/observing/log.h"

namespace footfall {

ServedWorld::ServedWorld(std::string name, WorldResources resources, WorldBudget budget,
                         WorldSeed seed)
    : name_(std::move(name)),
      settings_(seed.settings),
      lease_(std::move(seed.lease)),
      host_(resources.host),
      library_(resources.library),
      budget_(std::move(budget)),
      session_(std::move(seed.session)),
      gauge_(host_.metrics),
      history_(settings_.history_s),
      lobby_(
          settings_, [this](uint64_t id) { return library_.FindRig(id, &players_loans_); },
          [this](uint64_t id) { return library_.FindClip(id, &players_loans_); }, host_),
      broadcast_(seed.events, host_) {
  host_.metrics.creatures.Increment(session_.world().creature_count());
  if (settings_.rate_hz == 0) return;
  lobby_.Adopt(session_.outputs(), session_.world().rigs(), seed.lobby);
  if (!host_.options.tick_hosted_worlds) return;
  const auto beat = [this, failing = false]() mutable {
    const absl::Status status = TickForPlayers();
    if (absl::IsUnavailable(status)) return;  // It waits for its lease.
    if (!status.ok()) host_.metrics.failed_ticks.Increment();
    if (!std::exchange(failing, !status.ok()) && failing) {
      Log(LogLevel::kError, "a hosted world refuses its ticks",
          {{"world", name_}, {"cause", std::string(status.message())}});
    }
  };
  metronome_ =
      StartMetronome(settings_.rate_hz, beat, [this] { host_.metrics.overruns.Increment(); });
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

absl::Status ServedWorld::CheckLive() const {
  return stopped_.ok() && lease_ ? lease_->Check() : stopped_;
}

absl::StatusOr<SharedReply> ServedWorld::Tick(const v1::TickInputs& request,
                                              uint32_t unanswered_ticks) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  if (session_.IsRetry(request)) return session_.ReplyAgain(request);
  SharedReply reply;
  FOOTFALL_RETURN_IF_ERROR(
      Advance([&](ParallelFor threads) { return TickSession(request, threads); },
              [&] { reply = session_.Reply(request, durable_tick()); }));
  unanswered_ticks_ = unanswered_ticks;
  FOOTFALL_RETURN_IF_ERROR(CheckLive());  // The process may have stood still in the tick.
  return reply;
}

absl::Status ServedWorld::Claim(absl::FunctionRef<void(const Session&)> read) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  FOOTFALL_RETURN_IF_ERROR(session_.Claim());
  ++revision_;
  read(session_);
  return absl::OkStatus();
}

absl::Status ServedWorld::TickForPlayers() {
  FOOTFALL_RETURN_IF_ERROR(CheckHosted());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(
      Advance([&](ParallelFor threads) { return TickSession(lobby_.NextTick(), threads); }));
  lobby_.Settle(session_.outputs());
  return absl::OkStatus();
}

absl::Status ServedWorld::Puppet(absl::FunctionRef<absl::Status(Session&)> step) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  tapes_.EndAll();  // They cannot follow.
  return Advance([&](ParallelFor /*threads*/) { return step(session_); });
}

absl::StatusOr<ServedWorld::Capture> ServedWorld::Record(bool ticks_too) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  FOOTFALL_ASSIGN_OR_RETURN(std::shared_ptr<Tape> tape, tapes_.Insert(session_.ground()));
  if (!ticks_too) tape->End();
  return Capture{CaptureState(session_), std::move(tape)};
}

std::optional<WorldCheckpoint> ServedWorld::Checkpoint(uint64_t kept_revision) {
  const std::lock_guard lock(mutex_);
  if (closed_ || revision_ == kept_revision) return std::nullopt;
  const World& world = session_.world();
  v1::WorldInfo info;
  DescribeWorld(*this, session_, info);
  return WorldCheckpoint{
      .revision = revision_,
      .info = std::move(info),
      .settings = settings_,
      .uses = BelongingsOf(session_),
      .snapshot = world.BeginSave(host_.threads.all()),
      .epoch = session_.epoch(),
      .hosted_answers = session_.hosted_answers(),
      .replies = session_.replies().Newest(world.tick(), uint64_t{1} + unanswered_ticks_),
      .lobby = lobby_.Save(),
      .events = broadcast_.events()};
}

std::optional<uint64_t> ServedWorld::durable_tick() const {
  if (host_.options.data.empty() && !lease_) return std::nullopt;
  return durable_tick_;
}

absl::Status ServedWorld::SetGround(std::shared_ptr<const HostedGround> ground, GroundBill bill) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  session_.SetGround(std::move(ground));
  budget_.PayForGround(std::move(bill));
  ++revision_;
  broadcast_.OnNewGround(session_);
  return absl::OkStatus();
}

absl::Status ServedWorld::Read(absl::FunctionRef<void(const Session&)> read) const {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  read(session_);
  return absl::OkStatus();
}

absl::Status ServedWorld::Subscribe(const Bell& bell, const Detail& detail) {
  const std::lock_guard lock(mutex_);
  return broadcast_.Subscribe(session_, bell, detail);
}

void ServedWorld::Stop(const absl::Status& reason) {
  std::call_once(metronome_stopped_, [this] { metronome_ = {}; });
  const std::lock_guard lock(mutex_);
  stopped_.Update(reason);
  lobby_.Stop(reason);
}

void ServedWorld::Close(const absl::Status& reason) {
  Stop(reason);
  const std::lock_guard lock(mutex_);
  closed_ = true;
  tapes_.EndAll();
  lobby_.Close(stopped_);
  broadcast_.Close(stopped_);
  host_.metrics.creatures.Decrement(session_.world().creature_count());
  session_ = Session();
  history_.Clear();
  budget_.Release();
}

absl::Status ServedWorld::TickSession(const v1::TickInputs& request, ParallelFor threads) {
  TickFinder finder(library_);
  const auto admit_rig = [&](uint64_t id) -> absl::StatusOr<SharedRig> {
    FOOTFALL_ASSIGN_OR_RETURN(SharedRig rig, finder.FindRig(id));
    FOOTFALL_RETURN_IF_ERROR(budget_.AdmitSpawn(*rig));
    return rig;
  };
  const auto find_clip = [&](uint64_t id) { return finder.FindClip(id); };
  FOOTFALL_RETURN_IF_ERROR(budget_.BeginTick(request, session_));
  const absl::Cleanup settle = [this] { budget_.EndTick(session_); };
  const StageWatch& stages = host_.metrics.stages;
  if (!tapes_.Running()) return session_.Tick(request, admit_rig, find_clip, threads, stages);
  FOOTFALL_ASSIGN_OR_RETURN(CapturedTick tick,
                            CaptureTick(session_, request, admit_rig, find_clip, threads, stages));
  tapes_.Push(std::move(tick));
  return absl::OkStatus();
}

absl::Status ServedWorld::Advance(absl::FunctionRef<absl::Status(ParallelFor)> step,
                                  absl::FunctionRef<void()> answer) {
  FOOTFALL_RETURN_IF_ERROR(CheckLive());
  const int creatures_before = session_.world().creature_count();
  const HostClock::time_point start = HostClock::now();
  return host_.threads.Tick(workload_, [&](ParallelFor threads) {
    FOOTFALL_RETURN_IF_ERROR(step(threads));
    host_.metrics.tick_s.Observe(std::chrono::duration<double>(HostClock::now() - start).count());
    host_.metrics.creatures.Increment(session_.world().creature_count() - creatures_before);
    ++revision_;
    Show(threads, answer);
    return absl::OkStatus();
  });
}

void ServedWorld::Show(ParallelFor threads, absl::FunctionRef<void()> answer) {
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
