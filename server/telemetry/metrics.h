// The series at /metrics. No label holds a caller's text, so their number is fixed.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/family.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <mutex>
#include <string>

#include "absl/status/status.h"
#include "server/telemetry/stage_clock.h"

namespace footfall {

// Of the whole process.
struct ProcessUsage {
  static ProcessUsage Measure();

  uint64_t resident_bytes = 0;
  double cpu_s = 0;
};

double UnixTimeS();

// Safe on any thread.
class Metrics {
  prometheus::Registry registry_;  // First, since every series lives in it.

 public:
  Metrics();

  // In Prometheus's text format.
  std::string Page();

  prometheus::Counter& Calls(const char* method, absl::StatusCode code);
  prometheus::Counter& BytesReceived(const char* method);
  prometheus::Counter& BytesSent(const char* method);
  prometheus::Counter& Refusals(const char* flag);
  prometheus::Gauge& Unready(const char* reason);

  // metrics.cc says what each means.
  prometheus::Gauge &ready, &start_time_s;
  prometheus::Gauge &tenants, &tenant_bytes, &rigs, &clips, &worlds, &creatures;
  prometheus::Gauge &open_calls, &open_streams, &players, &watchers, &recorders;
  prometheus::Counter &unloaded_worlds, &expired_worlds, &expired_rigs;

  prometheus::Histogram& tick_s;
  StageClock stages;
  prometheus::Counter &overruns, &failed_ticks, &refused_inputs;
  prometheus::Counter &frames, &dropped_frames, &missed_events;

  prometheus::Counter &poses, &ik_misses, &steps, &guessed_steps, &probes;
  prometheus::Histogram &foot_slide_m, &sample_lateness_s;

  prometheus::Gauge &store_open, &stored_at_s, &unopened_records;
  prometheus::Counter &checkpoints, &stored_bytes, &store_failures;
  prometheus::Histogram& store_round_s;

  prometheus::Gauge &fleet_nodes, &lease_valid, &leases;
  prometheus::Counter &handovers_taken, &failures_taken, &lost_leases, &forwarded_calls;
  prometheus::Histogram& takeover_s;

 private:
  prometheus::Family<prometheus::Counter>&calls_, &bytes_received_, &bytes_sent_, &refusals_,
      &stage_s_;
  prometheus::Family<prometheus::Gauge>& unready_;
  prometheus::Counter& cpu_s_;
  prometheus::Gauge& resident_bytes_;
  std::mutex page_mutex_;
};

}  // namespace footfall
