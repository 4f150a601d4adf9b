// What an animator sets during a bake, as docs/baking.md describes them.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/world/inputs.h"

namespace footfall {

inline constexpr size_t kMaxCueFileBytes = size_t{64} << 20;
inline constexpr size_t kMaxCueLineBytes = size_t{1} << 20;

struct ControlCue {
  double time_s = 0;    // On the clip's clock.
  CreatureInput input;  // Its clips have only their names, until they are registered.
  std::string source;   // The file and the line, for errors.
};

// Ordered by time, and then by line. What the names and values mean is left to the world.
absl::StatusOr<std::vector<ControlCue>> LoadCues(const std::string& path);

void ForEachClip(std::vector<ControlCue>& cues,
                 absl::FunctionRef<void(std::shared_ptr<const Clip>& clip)> visit);

}  // namespace footfall
