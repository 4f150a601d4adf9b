#include "client/cli/load/report.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

#include "absl/strings/str_format.h"
#include "client/cli/terminal.h"

namespace footfall {
namespace {

struct LoadFigure {
  const char* key;
  double value;
  int decimals;
  const char* words;
  bool worth_saying = true;  // JSON has it either way.
};

// By nearest rank.
double Percentile(std::vector<double> values, int percent) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + (std::ssize(values) * percent + 99) / 100 - 1;
  std::ranges::nth_element(values, nth);
  return *nth;
}

double Megabytes(uint64_t bytes) { return static_cast<double>(bytes) / 1e6; }

std::vector<LoadFigure> GameFigures(const LoadPlan& plan, const GameLog& game) {
  return {{"rate_hz", plan.ticks() / game.elapsed_s, 2, "ticks a second"},
          {"tick_latency_p50_ms", Percentile(game.round_trips_ms, 50), 3,
           "ms from Submit to a decoded reply"},
          {"tick_latency_p99_ms", Percentile(game.round_trips_ms, 99), 3, "ms at p99"},
          {"tick_latency_after_idle_ms", game.after_idle_ms, 3, "ms after the idle time",
           plan.idle_s > 0},
          {"game_thread_p50_ms", Percentile(game.held_ms, 50), 3,
           "ms of the game's thread in Submit and Poll"},
          {"game_thread_p99_ms", Percentile(game.held_ms, 99), 3, "ms at p99"},
          {"server_cores", game.server_cpu_s / game.elapsed_s, 2, "cores kept busy in the server"},
          {"server_memory_mb", Megabytes(game.server.bytes), 1, "MB in the server"},
          {"server_memory_early_mb", Megabytes(game.server.early_bytes), 1,
           "MB after a fifth of the run"},
          {"client_memory_mb", Megabytes(game.client.bytes), 1, "MB in this process"},
          {"client_memory_early_mb", Megabytes(game.client.early_bytes), 1,
           "MB after a fifth of the run"}};
}

std::vector<LoadFigure> WatcherFigures(const LoadPlan& plan, const GameLog& game,
                                       const Audience::Tally& tally) {
  std::vector<double> delays_ms;
  delays_ms.reserve(tally.frames.size());
  for (const auto& [tick, time] : tally.frames) {
    delays_ms.push_back(MillisecondsBetween(game.sent[tick - plan.warm_up_ticks() - 1], time));
  }
  const auto frames = static_cast<double>(tally.frames.size());
  const double due = static_cast<double>(plan.watchers) * plan.ticks();
  const double poses = std::max(1.0, frames * plan.creatures);
  std::vector<LoadFigure> figures = {
      {"frame_latency_p50_ms", Percentile(delays_ms, 50), 3, "ms from a tick to a watcher's frame"},
      {"frame_latency_p99_ms", Percentile(delays_ms, 99), 3, "ms at p99"},
      {"bytes_per_creature_per_frame", static_cast<double>(tally.compact_bytes) / poses, 1,
       "bytes per creature per frame"},
      {"wire_bytes_per_creature_per_frame",
       static_cast<double>(tally.bytes + tally.acknowledgement_bytes) / poses, 1,
       "with all else in frames and acknowledgements"},
      {"watcher_mbit_per_s",
       8e-6 * static_cast<double>(tally.bytes) / std::max(plan.watchers, 1) / plan.seconds, 3,
       "Mbit/s to each watcher"},
      {"frames_dropped", due - frames, 0, "frames dropped"},
      {"frames_dropped_percent", 100 * (due - frames) / std::max(due, 1.0), 3, "percent of all"},
      {"events_missed", static_cast<double>(tally.missed_events), 0, "events missed"}};
  for (LoadFigure& figure : figures) figure.worth_saying = plan.watchers > 0;
  return figures;
}

std::string FiguresAsJson(const LoadPlan& plan, const std::vector<LoadFigure>& figures) {
  nlohmann::ordered_json object = {
      {"creatures", plan.creatures}, {"watchers", plan.watchers}, {"ticks", plan.ticks()}};
  for (const LoadFigure& figure : figures) {
    const double steps = std::pow(10, figure.decimals);
    object[figure.key] = std::round(figure.value * steps) / steps;
    if (figure.decimals == 0) object[figure.key] = std::llround(figure.value);
  }
  return object.dump() + "\n";
}

std::string FiguresInWords(const LoadPlan& plan, const std::vector<LoadFigure>& figures) {
  std::string text =
      absl::StrFormat("%s, %s, %s\n", Counted(plan.creatures, "creature"),
                      Counted(plan.watchers, "watcher"), Counted(plan.ticks(), "tick"));
  for (const LoadFigure& figure : figures) {
    if (!figure.worth_saying) continue;
    absl::StrAppendFormat(&text, "%10.*f %s\n", figure.decimals, figure.value, figure.words);
  }
  return text;
}

}  // namespace

std::string LoadReport(const LoadPlan& plan, const GameLog& game, const Audience::Tally& tally,
                       bool as_json) {
  std::vector<LoadFigure> figures = GameFigures(plan, game);
  std::ranges::copy(WatcherFigures(plan, game, tally), std::back_inserter(figures));
  return as_json ? FiguresAsJson(plan, figures) : FiguresInWords(plan, figures);
}

}  // namespace footfall
