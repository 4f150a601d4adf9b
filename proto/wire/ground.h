// Ground, to and from the wire, where it travels in chunks.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/terrain/ground.h"
#include "footfall/v1/ground.pb.h"

namespace footfall {

inline constexpr size_t kMaxGroundBytes = size_t{512} << 20;

v1::Ground WriteGround(std::span<const GroundPart> parts);
absl::StatusOr<std::vector<GroundPart>> ReadGround(const v1::Ground& ground);

// Each chunk holds at most `chunk_values` numbers of each array. The default is under 4 MiB.
std::vector<v1::GroundChunk> SplitGround(const v1::Ground& ground, int chunk_values = 1 << 17);

// Puts chunks together again, within the limits above.
class GroundAssembler {
 public:
  absl::Status Add(const v1::GroundChunk& chunk);
  v1::Ground Finish() && { return std::move(ground_); }

 private:
  absl::Status Append(const v1::GroundChunk& chunk);

  v1::Ground ground_;
  int chunks_ = 0;
  size_t bytes_ = 0;
};

}  // namespace footfall
