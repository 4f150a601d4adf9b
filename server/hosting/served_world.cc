#include "server/hosting/served_world.h"

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "server/sharing/metronome.h"

namespace footfall {
namespace {

constexpr int kCreaturesWorthAThread = 64;

}  // namespace

ServedWorld::ServedWorld(WorldKey key, const WorldSettings& settings, WorldResources resources,
                         Session session)
    : key_(std::move(key)),
      settings_(settings),
      resources_(resources),
      session_(std::move(session)),
      history_(settings.history_s),
      lobby_(
          settings, [this](uint64_t id) { return resources_.rigs.Find(key_.tenant, id); },
          [this](uint64_t id) { return resources_.clips.Find(key_.tenant, id); },
          resources.metrics),
      broadcast_(resources.kept_events, resources.threads, resources.metrics) {
  resources_.metrics.creatures().Increment(session_.world().creature_count());
  if (settings.rate_hz > 0) lobby_.Adopt(session_.outputs(), session_.world().rigs());
  if (settings.rate_hz == 0 || !resources.tick_hosted_worlds) return;
  const auto beat = [this] {
    const absl::Status status = TickForPlayers();
    if (!status.ok()) resources_.metrics.CountError("HostedTick", status.code());
  };
  metronome_ =
      StartMetronome(settings.rate_hz, beat, [this] { resources_.metrics.overruns().Increment(); });
}

absl::Status ServedWorld::CheckHosted() const {
  if (settings_.rate_hz > 0) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "world \"", key_.name, "\" is driven; players need one that was created with a rate"));
}

absl::Status ServedWorld::CheckDriven() const {
  if (settings_.rate_hz == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "world \"", key_.name, "\" is hosted, so the service ticks it; join it with Play"));
}

absl::StatusOr<SharedReply> ServedWorld::Tick(const v1::TickInputs& request) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  if (session_.IsRetry(request)) return session_.ReplyAgain(request);
  SharedReply reply;
  FOOTFALL_RETURN_IF_ERROR(
      Advance([&] { return TickSession(request); }, [&] { reply = session_.Reply(request); }));
  return reply;
}

absl::Status ServedWorld::Claim(absl::FunctionRef<void(const Session&)> read) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  FOOTFALL_RETURN_IF_ERROR(session_.Claim());
  read(session_);
  return absl::OkStatus();
}

absl::Status ServedWorld::TickForPlayers() {
  FOOTFALL_RETURN_IF_ERROR(CheckHosted());
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(Advance([&] { return TickSession(lobby_.NextTick()); }));
  lobby_.Settle(session_.outputs());
  return absl::OkStatus();
}

absl::Status ServedWorld::Puppet(absl::FunctionRef<absl::Status(Session&)> step) {
  FOOTFALL_RETURN_IF_ERROR(CheckDriven());
  const std::lock_guard lock(mutex_);
  tapes_.EndAll();  // They cannot follow.
  return Advance([&] { return step(session_); });
}

absl::StatusOr<ServedWorld::Capture> ServedWorld::Record(bool ticks_too) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  FOOTFALL_ASSIGN_OR_RETURN(std::shared_ptr<Tape> tape, tapes_.Insert(session_.ground()));
  if (!ticks_too) tape->End();
  return Capture{CaptureState(session_), std::move(tape)};
}

absl::Status ServedWorld::SetGround(std::shared_ptr<const HostedGround> ground) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  session_.SetGround(std::move(ground));
  broadcast_.OnNewGround(session_);
  return absl::OkStatus();
}

void ServedWorld::Read(absl::FunctionRef<void(const Session&)> read) const {
  const std::lock_guard lock(mutex_);
  read(session_);
}

absl::Status ServedWorld::Subscribe(const Bell& bell, const Detail& detail) {
  const std::lock_guard lock(mutex_);
  return broadcast_.Subscribe(session_, bell, detail);
}

void ServedWorld::Close() {
  metronome_ = {};
  const std::lock_guard lock(mutex_);
  closed_ = true;
  tapes_.EndAll();
  lobby_.Close(CheckOpen());
  broadcast_.Close(CheckOpen());
  resources_.metrics.creatures().Decrement(session_.world().creature_count());
  session_ = Session();
  history_.Clear();
}

absl::Status ServedWorld::CheckOpen() const {
  if (!closed_) return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat("world \"", key_.name, "\" has been destroyed"));
}

absl::Status ServedWorld::TickSession(const v1::TickInputs& request) {
  const auto find_rig = [this](uint64_t id) { return resources_.rigs.Find(key_.tenant, id); };
  const auto find_clip = [this](uint64_t id) { return resources_.clips.Find(key_.tenant, id); };
  if (!tapes_.Running()) return session_.Tick(request, find_rig, find_clip, resources_.threads);
  FOOTFALL_ASSIGN_OR_RETURN(
      CapturedTick tick, CaptureTick(session_, request, find_rig, find_clip, resources_.threads));
  tapes_.Push(std::move(tick));
  return absl::OkStatus();
}

absl::Status ServedWorld::Advance(absl::FunctionRef<absl::Status()> step,
                                  absl::FunctionRef<void()> answer) {
  FOOTFALL_RETURN_IF_ERROR(CheckOpen());
  const int creatures_before = session_.world().creature_count();

  const auto start = std::chrono::steady_clock::now();
  FOOTFALL_RETURN_IF_ERROR(step());
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  resources_.metrics.CountTick(session_.outputs(), took.count());
  resources_.metrics.creatures().Increment(session_.world().creature_count() - creatures_before);
  const auto finish = [&](int job) { job == 0 ? answer() : history_.OnTick(session_); };
  if (session_.world().creature_count() < kCreaturesWorthAThread) {
    RunSerially(2, finish);
  } else {
    resources_.threads(2, finish);
  }
  broadcast_.OnTick(session_);
  return absl::OkStatus();
}

}  // namespace footfall
