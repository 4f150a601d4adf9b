// The controls and channels that an animator sets during a bake, as docs/baking.md describes them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/world/inputs.h"

namespace footfall {

inline constexpr size_t kMaxCueFileBytes = size_t{64} << 20;
inline constexpr size_t kMaxCueLineBytes = size_t{1} << 20;

struct ControlCue {
  double time_s = 0;    // On the clip's clock.
  CreatureInput input;  // Only its channels and controls.
  std::string source;   // The file and the line, for errors.
};

// Ordered by time, and then by line. What the names and values mean is left to the world.
absl::StatusOr<std::vector<ControlCue>> LoadCues(const std::string& path);

}  // namespace footfall
