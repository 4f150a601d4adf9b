#include "server/telemetry/metrics.h"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <chrono>
#include <ctime>
#include <fstream>

#include "absl/strings/strip.h"
#include "core/world/world.h"

namespace footfall {
namespace {

auto& AddCounters(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

auto& AddCounter(prometheus::Registry& registry, const char* name, const char* help) {
  return AddCounters(registry, name, help).Add({});
}

auto& AddTakeovers(prometheus::Registry& registry, const char* cause) {
  return AddCounters(registry, "footfall_takeovers_total",
                     "Worlds taken from a node that drained or was lost.")
      .Add({{"cause", cause}});
}

auto& AddGauge(prometheus::Registry& registry, const char* name, const char* help,
               const prometheus::Labels& labels = {}) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add(labels);
}

auto& AddHistogram(prometheus::Registry& registry, const char* name, const char* help,
                   const prometheus::Histogram::BucketBoundaries& bounds) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add({}, bounds);
}

void RaiseTo(double total, prometheus::Counter& counter) {
  counter.Increment(total - counter.Value());
}

}  // namespace

ProcessUsage ProcessUsage::Measure() {
  uint64_t mapped_pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return {resident_pages * sysconf(_SC_PAGESIZE),
          static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
}

double UnixTimeS() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

Metrics::Metrics()
    : ready(AddGauge(registry_, "footfall_ready", "1 while the server takes every call.")),
      start_time_s(AddGauge(registry_, "process_start_time_seconds", "When the server started.")),
      tenants(AddGauge(registry_, "footfall_tenants",
                       "Tenants that hold anything, or have just called.")),
      tenant_bytes(
          AddGauge(registry_, "footfall_tenant_memory_bytes", "Memory charged to all tenants.")),
      rigs(AddGauge(registry_, "footfall_rigs", "Rigs registered.")),
      clips(AddGauge(registry_, "footfall_clips", "Clips registered.")),
      worlds(AddGauge(registry_, "footfall_worlds", "Worlds loaded.")),
      creatures(AddGauge(registry_, "footfall_creatures", "Creatures in all worlds.")),
      open_calls(AddGauge(registry_, "footfall_open_calls", "Calls that hold a thread.")),
      open_streams(AddGauge(registry_, "footfall_open_streams", "Play and Watch streams.")),
      players(AddGauge(registry_, "footfall_players", "Players, with those who may still resume.")),
      watchers(AddGauge(registry_, "footfall_watchers", "Watchers of all worlds.")),
      recorders(AddGauge(registry_, "footfall_recorders", "Calls that record a world.")),
      unloaded_worlds(AddCounter(registry_, "footfall_unloaded_worlds_total",
                                 "Idle worlds left to the store.")),
      expired_worlds(
          AddCounter(registry_, "footfall_expired_worlds_total", "Worlds removed for being idle.")),
      expired_rigs(AddCounter(registry_, "footfall_expired_rigs_total",
                              "Rigs and clips removed for being unused.")),
      tick_s(AddHistogram(
          registry_, "footfall_tick_duration_seconds",
          "Time to apply a tick and answer its probes from hosted ground.",
          {0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1, 1})),
      overruns(
          AddCounter(registry_, "footfall_overruns_total",
                     "Hosted ticks that ended after the next was due, and slowed their world.")),
      failed_ticks(AddCounter(registry_, "footfall_failed_ticks_total",
                              "Hosted ticks that their world refused.")),
      refused_inputs(AddCounter(registry_, "footfall_refused_inputs_total",
                                "Spawns, creature inputs and samples that failed alone.")),
      frames(AddCounter(registry_, "footfall_frames_total", "Frames sent to watchers.")),
      dropped_frames(AddCounter(registry_, "footfall_dropped_frames_total",
                                "Frames left out because a watcher was behind.")),
      missed_events(AddCounter(registry_, "footfall_missed_events_total",
                               "Events that were gone by the time a watcher was ready.")),
      poses(AddCounter(registry_, "footfall_poses_total", "Poses solved.")),
      ik_misses(AddCounter(registry_, "footfall_ik_misses_total",
                           "Poses with a planted foot over 1 cm from its foothold.")),
      steps(AddCounter(registry_, "footfall_steps_total", "Feet planted.")),
      guessed_steps(AddCounter(registry_, "footfall_guessed_steps_total",
                               "Feet planted on ground that no sample confirmed.")),
      probes(AddCounter(registry_, "footfall_probes_total", "Questions asked about the ground.")),
      foot_slide_m(AddHistogram(
          registry_, "footfall_foot_slide_meters",
          "How far a foot moved while planted, for one creature of each world at a time.",
          {0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1})),
      sample_lateness_s(
          AddHistogram(registry_, "footfall_sample_lateness_seconds",
                       "World time from a probe to its sample, for the same creatures.",
                       {0.01, 0.02, 0.04, 0.06, 0.1, 0.15, 0.25, 0.5, 1})),
      store_open(
          AddGauge(registry_, "footfall_store_open", "1 if the server keeps what it holds.")),
      stored_at_s(AddGauge(registry_, "footfall_store_success_timestamp_seconds",
                           "When the last round of checkpoints that had no failure began.")),
      unopened_records(AddGauge(registry_, "footfall_store_unopened_records",
                                "Stored rigs, clips and checkpoints that could not be loaded.")),
      checkpoints(AddCounter(registry_, "footfall_checkpoints_total", "Checkpoints written.")),
      stored_bytes(
          AddCounter(registry_, "footfall_store_written_bytes_total", "Bytes of records written.")),
      store_failures(AddCounter(registry_, "footfall_store_failures_total",
                                "Writes to the store that failed.")),
      store_round_s(AddHistogram(registry_, "footfall_store_round_duration_seconds",
                                 "Time to checkpoint every world that has changed.",
                                 {0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 20})),
      fleet_nodes(AddGauge(registry_, "footfall_fleet_nodes",
                           "Nodes with a lease, as this one last heard. 0 outside a fleet.")),
      lease_valid(AddGauge(registry_, "footfall_lease_valid",
                           "1 while this node may tick its worlds. 0 outside a fleet.")),
      leases(AddGauge(registry_, "footfall_leases", "Worlds leased to this node.")),
      handovers_taken(AddTakeovers(registry_, "handover")),
      failures_taken(AddTakeovers(registry_, "failure")),
      lost_leases(AddCounter(registry_, "footfall_lost_leases_total",
                             "Worlds that another node took from this one.")),
      forwarded_calls(AddCounter(registry_, "footfall_forwarded_calls_total",
                                 "Calls passed on to the owner of their world.")),
      takeover_s(AddHistogram(registry_, "footfall_takeover_duration_seconds",
                              "Time to load a world from another node.",
                              {0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 20})),
      calls_(AddCounters(registry_, "footfall_rpcs_total", "Calls that have ended.")),
      bytes_received_(AddCounters(registry_, "footfall_received_bytes_total",
                                  "Bytes of ticks, commands and acknowledgements.")),
      bytes_sent_(AddCounters(registry_, "footfall_sent_bytes_total",
                              "Bytes of replies to those, and of frames.")),
      refusals_(AddCounters(registry_, "footfall_limit_refusals_total",
                            "Calls and spawns refused for being past a limit.")),
      stage_s_(AddCounters(registry_, "footfall_stage_seconds_total",
                           "Time in each stage of ticks, summed over the threads.")),
      unready_(prometheus::BuildGauge()
                   .Name("footfall_unready")
                   .Help("1 for each reason why the server is not ready.")
                   .Register(registry_)),
      cpu_s_(AddCounter(registry_, "process_cpu_seconds_total", "Processor time used.")),
      resident_bytes_(AddGauge(registry_, "process_resident_memory_bytes", "Memory held.")) {
  start_time_s.Set(UnixTimeS());
  AddGauge(registry_, "footfall_build_info", "1, with what is running as labels.",
           {{"version", FOOTFALL_VERSION},
            {"simulation_version", std::to_string(kSimulationVersion)},
            {"instruction_set", std::string(SupportedInstructionSets().front().name)}})
      .Set(1);
}

std::string Metrics::Page() {
  const std::lock_guard lock(page_mutex_);
  for (size_t i = 0; i < kTickStageNames.size(); ++i) {
    RaiseTo(1e-9 * static_cast<double>(stages.total_ns(i)),
            stage_s_.Add({{"stage", std::string(kTickStageNames[i])}}));
  }
  const ProcessUsage usage = ProcessUsage::Measure();
  RaiseTo(usage.cpu_s, cpu_s_);
  resident_bytes_.Set(static_cast<double>(usage.resident_bytes));
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

prometheus::Counter& Metrics::Calls(const char* method, absl::StatusCode code) {
  return calls_.Add({{"method", method}, {"code", absl::StatusCodeToString(code)}});
}

prometheus::Counter& Metrics::BytesReceived(const char* method) {
  return bytes_received_.Add({{"method", method}});
}

prometheus::Counter& Metrics::BytesSent(const char* method) {
  return bytes_sent_.Add({{"method", method}});
}

prometheus::Gauge& Metrics::Unready(const char* reason) {
  return unready_.Add({{"reason", reason}});
}

prometheus::Counter& Metrics::Refusals(const char* flag) {
  return refusals_.Add({{"limit", std::string(absl::StripPrefix(flag, "--"))}});
}

}  // namespace footfall
