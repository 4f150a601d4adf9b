// Many of one creature, standing on the origin of one world, for tests that need thousands of poses
// and no story. Their probes go unanswered, so the ground is flat.
#pragma once

#include <functional>
#include <random>

#include "core/world/world.h"
#include "tests/scenario/creatures.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

class CreatureGroup {
 public:
  using Direction = std::function<void(int member, CreatureInput& input)>;

  // Spawns them, and lets them settle.
  CreatureGroup(const Creature& creature, int count, float scale = 1);

  // Each throws if an input is refused.
  void Step(const Direction& direct);
  void Wait(Seconds time);  // In long ticks, which cost less.

  Frame Observe(int member) const;
  std::vector<Frame> ObserveAll() const;
  const Trace& model() const { return model_; }  // It has no frames.

 private:
  Trace model_;
  World world_;
  TickOutputs outputs_;
};

// Seeded, so that a failure comes back.
class Rng {
 public:
  explicit Rng(uint64_t seed) : bits_(seed) {}

  double Between(double low, double high);
  Point Way();
  Point Within(double radius);
  Quat Turn(double most_rad);

 private:
  std::mt19937_64 bits_;
};

}  // namespace footfall::scenario
