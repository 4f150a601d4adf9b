// The series at /metrics. No label holds a caller's text, so their number is fixed.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/family.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <memory>

#include "absl/status/status.h"
#include "core/world/outputs.h"

namespace footfall {

class Metrics {
 public:
  Metrics();

  const std::shared_ptr<prometheus::Registry>& registry() const { return registry_; }

  // A series without labels, for a part of the server that keeps its own.
  prometheus::Counter& AddCounter(const char* name, const char* help);
  prometheus::Gauge& AddGauge(const char* name, const char* help);

  void CountTick(const TickOutputs& outputs, double duration_s);
  void CountFrame(uint64_t dropped_before, uint64_t missed_events);
  void CountError(const char* method, absl::StatusCode code);

  prometheus::Gauge& rigs() { return rigs_; }
  prometheus::Gauge& worlds() { return worlds_; }
  prometheus::Gauge& creatures() { return creatures_; }
  prometheus::Gauge& players() { return players_; }
  prometheus::Gauge& watchers() { return watchers_; }
  prometheus::Counter& overruns() { return overruns_; }

 private:
  std::shared_ptr<prometheus::Registry> registry_;
  prometheus::Gauge& rigs_;
  prometheus::Gauge& worlds_;
  prometheus::Gauge& creatures_;
  prometheus::Gauge& players_;
  prometheus::Gauge& watchers_;
  prometheus::Histogram& tick_seconds_;
  prometheus::Counter& steps_;
  prometheus::Counter& guessed_steps_;
  prometheus::Counter& probes_;
  prometheus::Counter& refused_inputs_;
  prometheus::Counter& overruns_;
  prometheus::Counter& frames_;
  prometheus::Counter& dropped_frames_;
  prometheus::Counter& missed_events_;
  prometheus::Family<prometheus::Counter>& errors_;
};

}  // namespace footfall
