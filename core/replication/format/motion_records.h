// Where things are and how they move. Each record is extrapolated until the next, which the
// authority sends when that has strayed too far from the truth.
#pragma once

#include <optional>

#include "core/gaze/attention.h"
#include "core/replication/format/coder.h"
#include "core/world/inputs.h"

namespace footfall::replication {

// Nothing is extrapolated for longer, so what has lost its authority comes to a stop.
inline constexpr float kLongestGuessS = 3;

// The step of a creature's lengths.
inline float UnitOf(float leg_m) { return std::min(leg_m, 1.0f) / 512; }

// Of a root, in its own axes: the speeds to the left, up and forwards, and the rate of turn.
using Rates = Eigen::Matrix<float, 4, 1, Eigen::DontAlign>;

struct RootRecord {
  void Code(Coder& coder);

  Root At(float since_s) const;
  Rates RatesAt(float since_s) const;

  uint8_t cuts = 0;    // Counts teleports, and wraps.
  bool posed = false;  // Plans cannot describe the creature, so poses come too.
  Root root;           // The body's own place, which a jerky root may have left behind.
  Rates rates = Rates::Zero();
  Rates changes = Rates::Zero();  // For each second, and only for a short while.
  Vec3 slip_mps = Vec3::Zero();   // From the root's velocity to that which the game gave.
};

struct PlatformRecord {
  void Code(Coder& coder);

  Platform At(float since_s) const;

  Platform platform;
  Vec3 velocity_mps = Vec3::Zero();
  Vec3 spin_radps = Vec3::Zero();  // In the world's axes.
};

struct GazeRecord {
  struct Target {
    void Code(Coder& coder);

    Point At(float since_s) const;

    int coarseness = 0;  // The unit is doubled this many times, since what is far needs less.
    Point point_m = Point::Zero();  // In the world.
    Vec3 velocity_mps = Vec3::Zero();
  };

  void Code(Coder& coder);

  GazeReason reason = GazeReason::kIdle;
  uint8_t shifts = 0;  // Counts changes of focus, and wraps.
  Vec3 idle_point = Vec3::Zero();
  std::optional<Target> seen;
  std::optional<Target> glance;
};

void CodePlatformId(Coder& coder, PlatformId& id);

}  // namespace footfall::replication
