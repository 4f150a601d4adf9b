// The builds of the Pose half. All give the same bits.
#pragma once

#include <span>
#include <string_view>

#include "absl/status/statusor.h"

namespace footfall {

struct Block;
class StageWatch;

struct InstructionSet {
  std::string_view name;  // "AVX-512", "AVX2", "SSE4", "NEON", "SIMD128" or "scalar".
  void (*pose_block)(Block& block, const StageWatch& watch);
};

// Those that this CPU runs, widest first.
std::span<const InstructionSet> SupportedInstructionSets();

// In any letter case, or the widest if `name` is empty. An error starts with `field`.
absl::StatusOr<const InstructionSet*> FindInstructionSet(absl::string_view field,
                                                         absl::string_view name);

}  // namespace footfall
