// A spec's additive layers as Decide reads them: bones for names, and radians for degrees. A turn
// is about the creature's left, then its up, then its forward.
#pragma once

#include <vector>

#include "core/math/types.h"

namespace footfall {

inline constexpr int kMaxLayerJoints = 64;  // Of one step clip, of one lean pose, and of the noise.
inline constexpr int kMaxLeanPoses = 64;    // Of each blend space.
inline constexpr int kMaxNoiseOctaves = 8;

inline constexpr float kStepPhases = 2;  // A swing from 0 to 1, and a stance from there.

struct StepTrack {
  struct Key {
    float phase = 0;
    Vec3 turn_rad = Vec3::Zero();
  };

  int leg = 0;
  int bone = 0;
  // In order. The last is repeated a cycle early, and the first a cycle late.
  std::vector<Key> keys;
};

struct Lean {
  struct Turn {
    int bone = 0;
    Vec3 turn_rad = Vec3::Zero();
  };

  float direction_rad = 0;  // From 0 up to a whole turn.
  std::vector<Turn> turns;
  Vec3 shift = Vec3::Zero();  // In the skeleton's units.
};

struct NoiseLayer {
  int bone = 0;
  Vec3 amplitude_rad = Vec3::Zero();
  float frequency_hz = 0;
  int octaves = 0;
  float speed_gain = 0;
};

struct Procedures {
  bool leans() const { return !lean_down.empty() || !lean_up.empty(); }
  bool empty() const {
    return !leans() && step_tracks.empty() && noise.empty() && wiggle_rad.isZero(0);
  }

  Vec3 wiggle_rad = Vec3::Zero();
  std::vector<StepTrack> step_tracks;
  std::vector<Lean> lean_down;  // Each is ordered by direction.
  std::vector<Lean> lean_up;
  float full_lean_legs = 0;
  // Level unit vectors from the middle of the feet to each one, as if they stood on a square.
  std::vector<Vec3> bearings;
  std::vector<NoiseLayer> noise;
};

}  // namespace footfall
