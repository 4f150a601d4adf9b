// When the feet step, and how they swing.
#pragma once

#include <optional>
#include <vector>

namespace footfall {

inline constexpr int kMaxCurveKeys = 256;

enum class SteppingMode {
  kPhased,    // One clock runs a gait.
  kReactive,  // A foot steps when it is too far from where it would like to be.
};

// What a foot does without ground, or when it is left behind.
enum class LooseFeet { kDangle, kTuck };

// Keys are joined by straight lines, from (0, 0, 0) to (1, 0, 1), which need not be listed.
struct SwingKey {
  float at = 0;  // The share of the swing's time.
  float lift_legs = 0;
  std::optional<float> travel;  // The share of the way. Absent in every key, it is the usual one.
};

struct SteppingSpec {
  std::optional<SteppingMode> mode;
  std::optional<LooseFeet> loose_feet;
  std::vector<SwingKey> lift_curve;  // Empty for the usual arch.

  // The rest is for reactive stepping. A foot steps once it is this far from its preferred pose.
  std::optional<float> distance_legs;
  std::optional<float> angle_deg;
  // The foot with the greatest weighted sum goes first: of those two errors, each as a share of its
  // threshold, and of how far the body has gone since its last step, in legs.
  std::optional<float> distance_weight;
  std::optional<float> angle_weight;
  std::optional<float> stride_weight;
  std::optional<int> max_moving_feet;
  std::optional<float> duration;    // A factor on the time of a step.
  std::optional<float> leash_legs;  // No foot gets farther than this from its home.
};

}  // namespace footfall
