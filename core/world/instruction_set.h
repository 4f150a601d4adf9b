// The builds of the Pose half. All give the same bits.
#pragma once

#include <span>
#include <string_view>

namespace footfall {

struct Block;
class StageWatch;

struct InstructionSet {
  std::string_view name;  // "AVX-512", "AVX2", "SSE4", "NEON" or "scalar".
  void (*pose_block)(Block& block, const StageWatch& watch);
};

// Those that this CPU runs, widest first.
std::span<const InstructionSet> SupportedInstructionSets();

}  // namespace footfall
