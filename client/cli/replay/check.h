// Plays a recording as fast as it goes.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/archive/replay.h"

namespace footfall {

struct CheckedReplay {
  uint32_t simulation_version = 0;
  uint64_t start_tick = 0;  // The last before the recording began.
  uint64_t ticks = 0;
  double duration_s = 0;
  int most_creatures = 0;
  std::vector<std::shared_ptr<const Rig>> rigs;
  std::optional<Mismatch> mismatch;
};

// From the start of the file, wherever it has been read to.
absl::StatusOr<Replay> RewoundReplay(std::istream& file);

// A file that is truncated or damaged is refused before any of it is played.
absl::StatusOr<CheckedReplay> CheckReplay(std::istream& file);

}  // namespace footfall
