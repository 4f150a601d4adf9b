#include "server/metrics.h"

namespace footfall {
namespace {

prometheus::Histogram& AddTickHistogram(prometheus::Registry& registry) {
  const prometheus::Histogram::BucketBoundaries bounds_s = {
      0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1, 1};
  return prometheus::BuildHistogram()
      .Name("footfall_tick_duration_seconds")
      .Help("Time to apply a tick and answer its probes from hosted ground.")
      .Register(registry)
      .Add({}, bounds_s);
}

}  // namespace

Metrics::Metrics()
    : registry_(std::make_shared<prometheus::Registry>()),
      rigs_(AddGauge("footfall_rigs", "Rigs registered.")),
      worlds_(AddGauge("footfall_worlds", "Worlds held.")),
      creatures_(AddGauge("footfall_creatures", "Creatures in all worlds.")),
      players_(AddGauge("footfall_players", "Players, with those who may still resume.")),
      watchers_(AddGauge("footfall_watchers", "Watchers of all worlds.")),
      tick_seconds_(AddTickHistogram(*registry_)),
      steps_(AddCounter("footfall_steps_total", "Feet planted.")),
      guessed_steps_(AddCounter("footfall_guessed_steps_total",
                                "Feet planted on ground that no sample confirmed.")),
      probes_(AddCounter("footfall_probes_total", "Questions asked about the ground.")),
      refused_inputs_(AddCounter("footfall_refused_inputs_total",
                                 "Spawns, creature inputs and samples that failed alone.")),
      overruns_(
          AddCounter("footfall_overruns_total",
                     "Hosted ticks that ended after the next was due, and slowed their world.")),
      frames_(AddCounter("footfall_frames_total", "Frames sent to watchers.")),
      dropped_frames_(AddCounter("footfall_dropped_frames_total",
                                 "Frames left out because a watcher was behind.")),
      missed_events_(AddCounter("footfall_missed_events_total",
                                "Events that were gone by the time a watcher was ready.")),
      errors_(prometheus::BuildCounter()
                  .Name("footfall_errors_total")
                  .Help("Calls that ended in an error.")
                  .Register(*registry_)) {
  // A family without a series is left off the page, and an alert could not tell it from a typo.
  errors_.Add({{"method", "Tick"}, {"code", "INVALID_ARGUMENT"}});
}

prometheus::Counter& Metrics::AddCounter(const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(*registry_).Add({});
}

prometheus::Gauge& Metrics::AddGauge(const char* name, const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(*registry_).Add({});
}

void Metrics::CountTick(const TickOutputs& outputs, double duration_s) {
  int steps = 0;
  int guessed_steps = 0;
  for (const Event& event : outputs.events) {
    if (event.type != EventType::kPlant) continue;
    ++steps;
    if (event.guessed) ++guessed_steps;
  }
  tick_seconds_.Observe(duration_s);
  steps_.Increment(steps);
  guessed_steps_.Increment(guessed_steps);
  probes_.Increment(static_cast<double>(outputs.probes.size()));
  refused_inputs_.Increment(static_cast<double>(outputs.failures.size()));
}

void Metrics::CountFrame(uint64_t dropped_before, uint64_t missed_events) {
  frames_.Increment();
  dropped_frames_.Increment(static_cast<double>(dropped_before));
  missed_events_.Increment(static_cast<double>(missed_events));
}

void Metrics::CountError(const char* method, absl::StatusCode code) {
  errors_.Add({{"method", method}, {"code", absl::StatusCodeToString(code)}}).Increment();
}

}  // namespace footfall
