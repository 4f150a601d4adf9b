// A node's right to tick one world of a fleet. Safe on any thread.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <string>
#include <utility>

#include "absl/status/status.h"

namespace footfall {

class Lease {
 public:
  using Time = std::chrono::nanoseconds;

  // Unlike the steady clock, this one runs on while the machine is suspended.
  static Time Now() {
    timespec now = {};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return std::chrono::seconds(now.tv_sec) + Time(now.tv_nsec);
  }

  static absl::Status CheckGoodUntil(Time until) {
    if (Now() < until) return absl::OkStatus();
    return absl::UnavailableError("the node has no lease from its store just now; try again");
  }

  Lease(std::string node, uint64_t epoch, Time until)
      : node_(std::move(node)), epoch_(epoch), until_(until) {}

  const std::string& node() const { return node_; }  // Its address.
  uint64_t epoch() const { return epoch_; }

  absl::Status Check() const { return CheckGoodUntil(until_); }
  void ExtendTo(Time until) { until_ = until; }
  void Revoke() { until_ = Time::zero(); }

 private:
  const std::string node_;
  const uint64_t epoch_;
  std::atomic<Time> until_;
};

}  // namespace footfall
