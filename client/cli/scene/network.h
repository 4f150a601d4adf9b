// One way of a network, whose faults follow from a seed.
#pragma once

#include <chrono>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace footfall {

struct NetworkFaults {
  using Seconds = std::chrono::duration<double>;

  Seconds delay{};
  Seconds jitter{};  // More delay, up to this much, which reorders packets.
  double lost_share = 0;
  double burst_packets = 1;  // The mean run of losses.
  double doubled_share = 0;
  Seconds until = Seconds::max();  // After this there is only the delay.
  uint64_t seed = 1;
};

class Network {
 public:
  using Seconds = NetworkFaults::Seconds;

  Network(const NetworkFaults& faults, uint64_t way)
      : faults_(faults), bits_(faults.seed * 2 + way) {}

  // Losses come from Gilbert's model of two states.
  void Send(Seconds now, const std::string& bytes) {
    if (now > faults_.until) return static_cast<void>(flying_.emplace(now + faults_.delay, bytes));
    const double recovers = 1 / faults_.burst_packets;
    const double fails = recovers * faults_.lost_share / (1 - faults_.lost_share);
    losing_ = Chance() < (losing_ ? 1 - recovers : fails);
    if (losing_) return;
    for (int copies = Chance() < faults_.doubled_share ? 2 : 1; copies > 0; --copies) {
      flying_.emplace(now + faults_.delay + faults_.jitter * Chance(), bytes);
    }
  }

  std::vector<std::string> Receive(Seconds now) {
    std::vector<std::string> arrived;
    while (!flying_.empty() && flying_.begin()->first <= now) {
      arrived.push_back(std::move(flying_.extract(flying_.begin()).mapped()));
    }
    return arrived;
  }

 private:
  double Chance() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }

  NetworkFaults faults_;
  std::mt19937_64 bits_;
  bool losing_ = false;
  std::multimap<Seconds, std::string> flying_;
};

}  // namespace footfall
