// The builds of the code that runs in SIMD lanes. All give the same bits.
#pragma once

#include <span>
#include <string_view>

#include "absl/status/statusor.h"

namespace footfall {

struct LaneStages;

struct InstructionSet {
  std::string_view name;  // "AVX-512", "AVX2", "SSE4", "NEON", "SIMD128" or "scalar".
  const LaneStages* stages;
  // What runs a batch of so few creatures that they fit its lanes. Null for none.
  const InstructionSet* narrower = nullptr;
};

// Those that this CPU runs, widest first.
std::span<const InstructionSet> SupportedInstructionSets();

// In any letter case, or the widest if `name` is empty. An error starts with `field`.
absl::StatusOr<const InstructionSet*> FindInstructionSet(absl::string_view field,
                                                         absl::string_view name);

}  // namespace footfall
