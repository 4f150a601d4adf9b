// Measures how well one world's creatures move.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "proto/session/session.h"
#include "server/telemetry/metrics.h"

namespace footfall {

// What needs a creature to be followed is measured on one at a time, so it costs the same in a
// world of any size.
class MotionGauge {
 public:
  explicit MotionGauge(Metrics& metrics) : metrics_(metrics) {}

  void OnTick(const Session& session);

 private:
  struct Stance {
    Point foothold_m;
    float missed_by_m = 0;
    double slide_m = 0;
  };

  void CountAll(const TickOutputs& outputs);
  const CreaturePose& Follow(const TickOutputs& outputs);
  void MeasureSlide(const World& world, const CreaturePose& pose);
  void MeasureLateness(const Session& session);

  Metrics& metrics_;
  CreatureId followed_ = 0;
  double followed_since_s_ = 0;
  std::vector<std::optional<Stance>> stances_;  // One for each leg.
  std::map<uint64_t, double> asked_s_;          // By the id of a probe.
};

}  // namespace footfall
