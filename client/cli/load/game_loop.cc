#include "client/cli/load/game_loop.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include "client/cli/terminal.h"
#include "core/status_macros.h"
#include "server/periodic_thread.h"

namespace footfall {
namespace {

using GameClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kLookForStop{100};

struct TimedTick {
  GameClock::time_point sent;
  double round_trip_ms = 0;
  double held_ms = 0;
};

class Game {
 public:
  Game(const LoadPlan& plan, Driver& driver, Crowd& crowd, const Ground& ground,
       const StopSignal& stop)
      : plan_(plan), driver_(driver), crowd_(crowd), ground_(ground), stop_(stop) {}

  absl::StatusOr<TimedTick> Tick(GameClock::time_point due) {
    FOOTFALL_RETURN_IF_ERROR(stop_.SleepUntil(due));
    TickInputs inputs;
    crowd_.Replace(plan_.churn);
    crowd_.NextTick(inputs, 1.0 / plan_.rate_hz);

    const GameClock::time_point sent = GameClock::now();
    FOOTFALL_RETURN_IF_ERROR(driver_.Submit(std::move(inputs)));
    const GameClock::time_point submitted = GameClock::now();
    FOOTFALL_RETURN_IF_ERROR(AwaitReply());
    const GameClock::time_point answered = GameClock::now();
    const Update& update = driver_.Poll();
    const GameClock::time_point polled = GameClock::now();

    if (!update.newest->failures.empty()) return update.newest->failures.front().status;
    driver_.AnswerProbes([this](const Probe& probe) { return ground_.Cast(probe); });
    return TimedTick{sent, MillisecondsBetween(sent, answered),
                     MillisecondsBetween(sent, submitted) + MillisecondsBetween(answered, polled)};
  }

 private:
  // A game would ride out an outage, but a measurement is spoilt by one.
  absl::Status AwaitReply() {
    while (!driver_.Wait(kLookForStop)) {
      FOOTFALL_RETURN_IF_ERROR(stop_.status());
      const Update& update = driver_.Poll();
      FOOTFALL_RETURN_IF_ERROR(update.status);
      FOOTFALL_RETURN_IF_ERROR(update.outage);
    }
    return absl::OkStatus();
  }

  const LoadPlan& plan_;
  Driver& driver_;
  Crowd& crowd_;
  const Ground& ground_;
  const StopSignal& stop_;
};

uint64_t OwnPeakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * uint64_t{1024};
}

void NoteMemory(uint64_t bytes, bool early, PeakMemory& peak) {
  peak.bytes = std::max(peak.bytes, bytes);
  if (early) peak.early_bytes = peak.bytes;
}

}  // namespace

absl::StatusOr<GameLog> PlayCrowd(const LoadPlan& plan, const Client& client, Driver& driver,
                                  Crowd& crowd, const StopSignal& stop) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto ground, BuildGround(crowd.Terrain()));
  Game game(plan, driver, crowd, *ground, stop);
  const size_t ticks = plan.ticks();  // The log has its whole size now, or it would seem to leak.
  GameLog log{std::vector<GameClock::time_point>(ticks), std::vector<double>(ticks),
              std::vector<double>(ticks)};
  double warm_cpu_s = 0;
  Progress progress("ticks", plan.ticks());
  PeriodicSchedule schedule(plan.rate_hz, GameClock::now());
  GameClock::time_point warm;
  for (int tick = 1 - plan.warm_up_ticks(); tick <= plan.ticks(); ++tick) {
    FOOTFALL_ASSIGN_OR_RETURN(const TimedTick timed,
                              game.Tick(plan.unpaced ? GameClock::now() : schedule.due()));
    if (tick == 0) warm = timed.sent;
    if (tick > 0) {
      log.sent[tick - 1] = timed.sent;
      log.round_trips_ms[tick - 1] = timed.round_trip_ms;
      log.held_ms[tick - 1] = timed.held_ms;
      progress.Update(tick);
    }
    if (tick % plan.rate_hz == 0) {
      FOOTFALL_ASSIGN_OR_RETURN(const ServerUsage usage, client.GetUsage());
      if (tick == 0) warm_cpu_s = usage.cpu_s;
      log.server_cpu_s = usage.cpu_s - warm_cpu_s;
      const bool early = tick <= plan.ticks() / 5;
      NoteMemory(usage.resident_bytes, early, log.server);
      NoteMemory(OwnPeakBytes(), early, log.client);
    }
    schedule.Advance(GameClock::now());
  }
  log.elapsed_s = MillisecondsBetween(warm, log.sent.back()) / 1000;
  if (plan.idle_s == 0) return log;
  FOOTFALL_ASSIGN_OR_RETURN(const TimedTick first,
                            game.Tick(GameClock::now() + std::chrono::seconds(plan.idle_s)));
  log.after_idle_ms = first.round_trip_ms;
  return log;
}

}  // namespace footfall
