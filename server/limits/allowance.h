// How much of one thing a tenant holds, against its limit. Safe on any thread.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"
#include "server/limits/limiter.h"

namespace footfall {

// What the store gives back is taken in whatever the limits are now, so that none of it is lost.
enum class Admission : uint8_t { kWithinLimits, kAlways };

class Allowance {
 public:
  // Counts for as long as it lives. The allowance outlives it.
  class Share {
   public:
    Share() = default;
    explicit Share(Allowance& allowance) : allowance_(&allowance) {}
    Share(Share&& other) noexcept
        : allowance_(other.allowance_), amount_(std::exchange(other.amount_, 0)) {}
    Share& operator=(Share&& other) noexcept;
    ~Share() { Set(0); }

    absl::Status Grow(size_t amount, Admission admission = Admission::kWithinLimits);
    void Set(size_t amount);  // Whatever the limit.

   private:
    Allowance* allowance_ = nullptr;
    size_t amount_ = 0;
  };

  // The limit counts in `unit`s. The gauge is that of all tenants together.
  Allowance(const Limiter& limiter, Limit limit, prometheus::Gauge& gauge, size_t unit = 1)
      : limiter_(limiter), limit_(limit), most_(unit * (limiter.limits().*limit)), gauge_(gauge) {}

  absl::StatusOr<Share> Take(size_t amount, Admission admission = Admission::kWithinLimits);
  size_t room() const;

 private:
  const Limiter& limiter_;
  const Limit limit_;
  const size_t most_;
  prometheus::Gauge& gauge_;
  std::atomic<size_t> used_ = 0;
};

// For what one tenant stores.
struct Allowances {
  Allowances(const Limiter& limiter, Metrics& metrics)
      : worlds(limiter, &Limits::worlds, metrics.worlds),
        rigs(limiter, &Limits::rigs, metrics.rigs),
        clips(limiter, &Limits::clips, metrics.clips),
        bytes(limiter, &Limits::tenant_mib, metrics.tenant_bytes, 1 << 20) {}

  Allowance worlds, rigs, clips, bytes;
};

}  // namespace footfall
