#include <hwy/targets.h>

#include <cstdint>
#include <vector>

#include "core/world/instruction_set.h"

// core/CMakeLists.txt builds core/pose once into each of these namespaces.
#define FOOTFALL_DECLARE_POSE(target)                      \
  namespace footfall::N_##target {                         \
    void PoseBlock(Block& block, const StageWatch& watch); \
  }
FOOTFALL_DECLARE_POSE(AVX3)
FOOTFALL_DECLARE_POSE(AVX2)
FOOTFALL_DECLARE_POSE(SSE4)
FOOTFALL_DECLARE_POSE(NEON)
FOOTFALL_DECLARE_POSE(SCALAR)

namespace footfall {
namespace {

std::vector<InstructionSet> DetectInstructionSets() {
  std::vector<InstructionSet> sets;
  [[maybe_unused]] const int64_t supported = hwy::SupportedTargets();
#if HWY_ARCH_X86_64
  if (supported & HWY_AVX3) sets.push_back({"AVX-512", N_AVX3::PoseBlock});
  if (supported & HWY_AVX2) sets.push_back({"AVX2", N_AVX2::PoseBlock});
  if (supported & HWY_SSE4) sets.push_back({"SSE4", N_SSE4::PoseBlock});
#elif HWY_ARCH_ARM_A64
  if (supported & HWY_NEON) sets.push_back({"NEON", N_NEON::PoseBlock});
#endif
  sets.push_back({"scalar", N_SCALAR::PoseBlock});
  return sets;
}

}  // namespace

std::span<const InstructionSet> SupportedInstructionSets() {
  static const std::vector<InstructionSet> kSets = DetectInstructionSets();
  return kSets;
}

}  // namespace footfall
