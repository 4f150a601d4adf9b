// How much of a creature is solved, and the easing between levels.
#pragma once

#include "core/math/easing.h"
#include "core/math/spring.h"
#include "core/world/inputs.h"

namespace footfall {

// A share that reaches exactly 0 or 1 in about half a second, and turns back without a jolt.
struct LodFade {
  static constexpr float kHalfLifeS = 0.2f;
  static constexpr float kOvershoot = 0.1f;  // A spring never reaches its own goal.

  float share() const { return SmoothStep(spring.value); }
  bool on() const { return spring.value > 0; }

  void Follow(bool wanted, float dt_s, bool cut) {
    const float goal = wanted ? 1 : 0;
    if (spring.value == goal) return;
    spring.Follow(wanted ? 1 + kOvershoot : -kOvershoot, Damping(kHalfLifeS, dt_s));
    if (cut || (wanted ? spring.value >= 1 : spring.value <= 0)) spring = {goal};
  }

  void Visit(auto& field) { field("spring", spring); }

  Spring<float> spring = {1};
};

struct Detail {
  void Follow(float dt_s, bool cut) {
    secondary_motion.Follow(level == DetailLevel::kFull, dt_s, cut);
    motion.Follow(level != DetailLevel::kSteps, dt_s, cut);
    if (!motion.on()) secondary_motion.spring = {0};
  }

  bool whole() const { return secondary_motion.spring.value >= 1 && motion.spring.value >= 1; }

  // The level whose work a tick has to do.
  DetailLevel solved() const {
    if (level == DetailLevel::kFull || secondary_motion.on()) return DetailLevel::kFull;
    return level == DetailLevel::kLegs || motion.on() ? DetailLevel::kLegs : DetailLevel::kSteps;
  }

  void Visit(auto& field) {
    field("level", level, DetailLevel::kSteps);
    field("finery", secondary_motion);
    field("motion", motion);
  }

  DetailLevel level = DetailLevel::kFull;
  LodFade secondary_motion;  // Gaze, springs, added layers and the full-body solve.
  LodFade motion;            // All of its own pose. Without any it stands at ease on its root.
};

}  // namespace footfall
