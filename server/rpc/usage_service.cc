#include "server/rpc/usage_service.h"

#include <cmath>

namespace footfall {

grpc::Status UsageService::GetUsage(grpc::ServerContext* context,
                                    const v1::GetUsageRequest* /*request*/,
                                    v1::GetUsageResponse* response) {
  return guard_.Handle(*context, rpc::kGetUsage, [&](const Caller& /*caller*/) {
    const Metrics& metrics = guard_.host().metrics;
    const ProcessUsage usage = ProcessUsage::Measure();
    response->set_resident_bytes(usage.resident_bytes);
    response->set_cpu_s(usage.cpu_s);
    response->set_version(FOOTFALL_VERSION);
    response->set_instruction_set(std::string(SupportedInstructionSets().front().name));
    response->set_uptime_s(UnixTimeS() - metrics.start_time_s.Value());
    response->set_world_count(std::lround(metrics.worlds.Value()));
    response->set_creature_count(std::lround(metrics.creatures.Value()));
    response->set_player_count(std::lround(metrics.players.Value()));
    response->set_watcher_count(std::lround(metrics.watchers.Value()));
    if (metrics.store_open.Value() == 1)
      response->set_store_age_s(UnixTimeS() - metrics.stored_at_s.Value());
    return absl::OkStatus();
  });
}

}  // namespace footfall
