// Ticks that a server has answered but not yet stored. After a crash it needs them again.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "footfall/v1/world_service.pb.h"

namespace footfall {

class Backlog {
 public:
  explicit Backlog(size_t most_bytes) : most_bytes_(most_bytes) {}

  // Takes each tick in turn, and lets go of those that are durable or that it has no room for.
  void Add(const v1::DriveRequest& request, uint64_t durable_tick) {
    last_tick_ = request.inputs().tick();
    bytes_ += requests_.emplace_back(request.SerializeAsString()).size();
    while (!requests_.empty() && (first_tick() <= durable_tick || bytes_ > most_bytes_)) {
      bytes_ -= requests_.front().size();
      requests_.pop_front();
    }
  }

  bool Holds(uint64_t tick) const { return tick >= first_tick() && tick <= last_tick_; }
  void Read(uint64_t tick, v1::DriveRequest& request) const {
    request.ParseFromString(requests_.at(tick - first_tick()));
  }

 private:
  uint64_t first_tick() const { return last_tick_ + 1 - requests_.size(); }

  size_t most_bytes_;
  std::deque<std::string> requests_;
  size_t bytes_ = 0;
  uint64_t last_tick_ = 0;
};

}  // namespace footfall
