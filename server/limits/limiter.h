// Refuses what is past a limit, in words that name its flag, and counts the refusal.
#pragma once

#include <cstddef>

#include "server/limits/limits.h"
#include "server/telemetry/metrics.h"

namespace footfall {

class Limiter {
 public:
  Limiter(const Limits& limits, Metrics& metrics);

  const Limits& limits() const { return limits_; }

  absl::Status Check(Limit limit, size_t amount) const {
    return amount <= static_cast<size_t>(limits_.*limit) ? absl::OkStatus() : Refuse(limit);
  }
  absl::Status Refuse(Limit limit) const;

 private:
  const Limits limits_;
  Metrics& metrics_;
};

}  // namespace footfall
