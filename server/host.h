#pragma once

#include <chrono>

#include "server/limits/allowance.h"
#include "server/limits/fair_threads.h"
#include "server/limits/limiter.h"
#include "server/options.h"
#include "server/telemetry/metrics.h"
#include "server/telemetry/readiness.h"

namespace footfall {

using HostClock = std::chrono::steady_clock;

class AssetLoader;

// What all tenants share. It outlives them.
struct Host {
  explicit Host(const ServerOptions& its_options) : options(its_options) {}

  const ServerOptions options;
  Metrics metrics;
  Readiness readiness{metrics};
  Limiter limiter{options.limits, metrics};
  prometheus::Gauge hosted_world_count;
  Allowance hosted_worlds{limiter, &Limits::hosted_worlds, hosted_world_count};  // A thread each.
  FairThreads threads{options.threads};
  AssetLoader* asset_loader = nullptr;  // Only with a store.
};

}  // namespace footfall
