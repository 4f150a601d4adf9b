#include <hwy/targets.h>

#include <cstdint>
#include <vector>

#include "absl/strings/match.h"
#include "core/field_errors.h"
#include "core/simulation/lane_stages.h"
#include "core/world/instruction_set.h"
#include "core/world/instruction_set_table.h"

#define FOOTFALL_DECLARE_STAGES(target, label) \
  namespace footfall::N_##target {             \
    extern const LaneStages kLaneStages;       \
  }
FOOTFALL_INSTRUCTION_SETS(FOOTFALL_DECLARE_STAGES)

namespace footfall {
namespace {

// Only x86-64 has a choice. Highway would refuse NEON on a CPU without AES, which no lane uses.
int64_t SupportedTargets() {
#if HWY_ARCH_X86_64
  return hwy::SupportedTargets() | HWY_SCALAR;
#else
  return HWY_NEON | HWY_WASM | HWY_SCALAR;
#endif
}

std::vector<InstructionSet> DetectInstructionSets() {
  std::vector<InstructionSet> sets;
  const int64_t supported = SupportedTargets();
#define FOOTFALL_ADD_IF_SUPPORTED(target, label) \
  if (supported & HWY_##target) sets.push_back({label, &N_##target::kLaneStages});
  FOOTFALL_INSTRUCTION_SETS(FOOTFALL_ADD_IF_SUPPORTED)
  for (size_t i = 1; i < sets.size(); ++i) sets[i - 1].narrower = &sets[i];
  return sets;
}

}  // namespace

std::span<const InstructionSet> SupportedInstructionSets() {
  static const std::vector<InstructionSet> kSets = DetectInstructionSets();
  return kSets;
}

absl::StatusOr<const InstructionSet*> FindInstructionSet(absl::string_view field,
                                                         absl::string_view name) {
  std::string known;
  for (const InstructionSet& set : SupportedInstructionSets()) {
    if (name.empty() || absl::EqualsIgnoreCase(name, std::string(set.name))) return &set;
    known.append(" ").append(set.name);
  }
  return FieldError(field, "no \"", name, "\" on this CPU, which runs:", known);
}

}  // namespace footfall
