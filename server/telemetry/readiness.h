// Whether the server is ready, and if not why. /readyz, the metrics and gRPC's health check all
// take their answer from here. Safe on any thread.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>

#include "server/telemetry/metrics.h"

namespace footfall {

class Readiness {
 public:
  // Where several hold, the first is the one that is given.
  enum Reason : uint8_t { kNotServing, kNoLease, kStoreFull, kStoreFails, kReasonCount };

  explicit Readiness(Metrics& metrics);

  void Set(Reason reason, bool holds);
  std::optional<std::string_view> WhyNot() const;

  // It is told now, and of every change. Null for no listener.
  void SetListener(std::function<void(bool ready)> listener);

 private:
  void Publish();

  Metrics& metrics_;
  mutable std::mutex mutex_;
  std::bitset<kReasonCount> reasons_;
  std::function<void(bool)> listener_;
};

}  // namespace footfall
