// Plays a crowd as a game server would: it submits each tick, polls, and answers the probes.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "client/cli/scene/crowd.h"
#include "client/cli/stop_signal.h"
#include "client/sdk/driver.h"

namespace footfall {

struct LoadPlan {
  int creatures = 100;
  int watchers = 0;
  int rate_hz = 0;
  int seconds = 10;
  int churn = 0;  // Creatures that are replaced in each tick.
  int idle_s = 0;
  bool unpaced = false;
  bool packets = false;
  double lost_share = 0;  // Of those.

  int warm_up_ticks() const { return rate_hz; }
  int ticks() const { return seconds * rate_hz; }
};

// The most that a process has held: in the first fifth of the run, and in all of it.
struct PeakMemory {
  uint64_t early_bytes = 0;
  uint64_t bytes = 0;
};

// Of the ticks after the warm-up.
struct GameLog {
  std::vector<std::chrono::steady_clock::time_point> sent;
  std::vector<double> round_trips_ms;
  std::vector<double> held_ms;  // In `Submit` and `Poll`.
  double after_idle_ms = 0;     // The round trip of the first tick after the idle time.
  double elapsed_s = 0;
  double server_cpu_s = 0;
  PeakMemory server;
  PeakMemory client;
};

// `client` is asked for the server's usage.
absl::StatusOr<GameLog> PlayCrowd(const LoadPlan& plan, const Client& client, Driver& driver,
                                  Crowd& crowd, const StopSignal& stop);

inline double MillisecondsBetween(std::chrono::steady_clock::time_point from,
                                  std::chrono::steady_clock::time_point to) {
  return std::chrono::duration<double, std::milli>(to - from).count();
}

}  // namespace footfall
