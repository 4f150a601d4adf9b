// footfall load: what a world and its watchers cost, through the network.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <memory>
#include <thread>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/endpoint.h"
#include "client/cli/load/audience.h"
#include "client/cli/rigged_model.h"
#include "client/cli/scene/crowd.h"
#include "client/cli/terminal.h"
#include "core/status_macros.h"
#include "server/sharing/metronome.h"

namespace footfall {
namespace {

using LoadClock = Audience::Clock;

constexpr int kLoadWarmUpS = 1;
constexpr int kMaxLoadWatchers = 4096;

struct LoadFlags {
  std::string server;
  int creatures = 100;
  int watchers = 1;
  int rate_hz = 30;
  int seconds = 10;
  bool json = false;

  int warm_up_ticks() const { return kLoadWarmUpS * rate_hz; }
  int ticks() const { return seconds * rate_hz; }
};

// Of the ticks after the warm-up.
struct DriverLog {
  std::vector<LoadClock::time_point> sent;
  std::vector<double> round_trips_ms;
  double elapsed_s = 0;
  double server_cpu_s = 0;
  uint64_t server_bytes = 0;  // The most that was seen.
};

double MillisecondsBetween(LoadClock::time_point from, LoadClock::time_point to) {
  return std::chrono::duration<double, std::milli>(to - from).count();
}

// By nearest rank.
double Percentile(std::vector<double>& values, int percent) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + (std::ssize(values) * percent + 99) / 100 - 1;
  std::ranges::nth_element(values, nth);
  return *nth;
}

absl::StatusOr<DriverLog> DriveCrowd(const LoadFlags& flags, const Client& client,
                                     const std::string& world, Crowd& crowd,
                                     const StopSignal& stop) {
  FOOTFALL_ASSIGN_OR_RETURN(TickStream stream, client.Drive(world));
  DriverLog log;
  TickInputs inputs;
  TickResult result;
  double idle_cpu_s = 0;
  Progress progress("ticks", flags.ticks());
  BeatSchedule schedule(flags.rate_hz, LoadClock::now());
  LoadClock::time_point warm = LoadClock::now();
  for (int tick = 1 - flags.warm_up_ticks(); tick <= flags.ticks(); ++tick) {
    FOOTFALL_RETURN_IF_ERROR(stop.status());
    crowd.NextTick(inputs, 1.0 / flags.rate_hz);
    std::this_thread::sleep_until(schedule.due());
    const LoadClock::time_point sent = LoadClock::now();
    FOOTFALL_RETURN_IF_ERROR(stream.Tick(inputs, result));
    if (!result.failures.empty()) return result.failures.front().status;
    if (tick == 0) warm = sent;
    if (tick > 0) {
      log.sent.push_back(sent);
      log.round_trips_ms.push_back(MillisecondsBetween(sent, LoadClock::now()));
      progress.Update(tick);
    }
    if (tick % flags.rate_hz == 0) {
      FOOTFALL_ASSIGN_OR_RETURN(const ServerUsage usage, client.GetUsage());
      if (tick == 0) idle_cpu_s = usage.cpu_s;
      log.server_cpu_s = usage.cpu_s - idle_cpu_s;
      log.server_bytes = std::max(log.server_bytes, usage.resident_bytes);
    }
    schedule.Advance(LoadClock::now());
  }
  log.elapsed_s = MillisecondsBetween(warm, log.sent.back()) / 1000;
  return log;
}

void PrintLoad(const LoadFlags& flags, DriverLog driver, const Audience::Tally& tally) {
  std::vector<double> delays_ms;
  delays_ms.reserve(tally.frames.size());
  for (const auto& [tick, time] : tally.frames) {
    delays_ms.push_back(MillisecondsBetween(driver.sent[tick - flags.warm_up_ticks() - 1], time));
  }
  const int64_t due = int64_t{flags.watchers} * flags.ticks();
  const int64_t dropped = due - std::ssize(tally.frames);
  const double poses = std::max(1.0, static_cast<double>(tally.frames.size()) * flags.creatures);

  constexpr char kJson[] =
      R"({"creatures": %d, "watchers": %d, "ticks": %d, "rate_hz": %.2f, )"
      R"("tick_latency_p50_ms": %.3f, "tick_latency_p99_ms": %.3f, )"
      R"("frame_latency_p50_ms": %.3f, "frame_latency_p99_ms": %.3f, )"
      R"("bytes_per_creature_per_frame": %.1f, "wire_bytes_per_creature_per_frame": %.1f, )"
      R"("frames_dropped_percent": %.3f, "frames_dropped": %d, "events_missed": %d, )"
      R"("server_memory_mb": %.1f, "server_cores": %.2f})"
      "\n";
  constexpr char kWords[] =
      "%d creatures, %d watcher(s), %d ticks at %.1f Hz\n"
      "%10.2f ms from a tick to its reply (p99 %.2f)\n"
      "%10.2f ms from a tick to a watcher's frame (p99 %.2f)\n"
      "%10.1f bytes per creature per frame (%.1f with events and stimuli)\n"
      "%10.2f%% of frames dropped (%d), and %d events missed\n"
      "%10.1f MB in the server, which kept %.2f cores busy\n";
  using Format =
      absl::ParsedFormat<'d', 'd', 'd', 'f', 'f', 'f', 'f', 'f', 'f', 'f', 'f', 'd', 'd', 'f', 'f'>;
  std::cout << absl::StrFormat(
      flags.json ? Format(kJson) : Format(kWords), flags.creatures, flags.watchers, flags.ticks(),
      flags.ticks() / driver.elapsed_s, Percentile(driver.round_trips_ms, 50),
      Percentile(driver.round_trips_ms, 99), Percentile(delays_ms, 50), Percentile(delays_ms, 99),
      tally.compact_bytes / poses, tally.bytes / poses, 100.0 * dropped / std::max<int64_t>(due, 1),
      dropped, tally.missed_events, driver.server_bytes / 1e6,
      driver.server_cpu_s / driver.elapsed_s);
}

absl::Status RunLoad(const LoadFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint(flags.server));
  const Client& client = endpoint.client;
  FOOTFALL_ASSIGN_OR_RETURN(const RiggedModel quadruped, LoadAndRig(client, "quadruped", ""));
  Crowd crowd(quadruped.rig, flags.creatures);
  const StopSignal stop;
  FOOTFALL_ASSIGN_OR_RETURN(const auto world, ScratchWorld::Create(client, "load"));
  const GroundPart hills[] = {crowd.Terrain()};
  FOOTFALL_RETURN_IF_ERROR(client.UploadGround(world->name(), hills));

  Audience audience(flags.warm_up_ticks() + 1, flags.warm_up_ticks() + flags.ticks());
  const std::string& address = endpoint.embedded ? endpoint.embedded->address() : flags.server;
  for (int i = 0; i < flags.watchers; ++i) {
    FOOTFALL_RETURN_IF_ERROR(stop.status());
    FOOTFALL_RETURN_IF_ERROR(audience.AddWatcher(address, world->name()));
  }
  FOOTFALL_ASSIGN_OR_RETURN(DriverLog log, DriveCrowd(flags, client, world->name(), crowd, stop));
  FOOTFALL_ASSIGN_OR_RETURN(const Audience::Tally tally, audience.Finish());
  PrintLoad(flags, std::move(log), tally);
  return absl::OkStatus();
}

}  // namespace

Command LoadCommand(CLI::App& app) {
  const auto flags = std::make_shared<LoadFlags>();
  CLI::App* command = app.add_subcommand("load", "Measure a watched world, through the network");
  AddServerFlag(*command, flags->server);
  command->option_defaults()->always_capture_default();
  command->add_option("--creatures", flags->creatures, "Quadrupeds that walk over hills")
      ->check(Within(1, kMaxCreatures));
  command->add_option("--watchers", flags->watchers, "Each has a connection of its own")
      ->check(Within(0, kMaxLoadWatchers));
  command->add_option("--rate", flags->rate_hz, "Ticks a second")->check(Within(1, 240));
  command->add_option("--seconds", flags->seconds, "Of the world's time to measure")
      ->check(Within(1, 600));
  command->add_flag("--json", flags->json, "Print the figures as JSON");
  return {command, [flags] { return RunLoad(*flags); }};
}

}  // namespace footfall
