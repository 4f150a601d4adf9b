#include "core/codec/encoding/stages.h"

// CMakeLists.txt builds lanes/ once into each of these namespaces.
#define FOOTFALL_DECLARE_STAGES(target)                                         \
  namespace footfall::N_##target {                                              \
    void WatchSleepers(codec::SquadRows& squad);                                \
    void RoundPoses(codec::SquadRows& squad);                                   \
    void LearnHabits(codec::SquadRows& squad);                                  \
    void CodeChannels(const codec::SquadRows& squad, codec::TrackCodes* codes); \
    inline codec::SquadStages EncodingStages() {                                \
      return {WatchSleepers, RoundPoses, LearnHabits, CodeChannels};            \
    }                                                                           \
  }
FOOTFALL_DECLARE_STAGES(AVX3)
FOOTFALL_DECLARE_STAGES(AVX2)
FOOTFALL_DECLARE_STAGES(SSE4)
FOOTFALL_DECLARE_STAGES(NEON)
FOOTFALL_DECLARE_STAGES(SCALAR)

namespace footfall::codec {

SquadStages StagesFor([[maybe_unused]] const InstructionSet& instruction_set) {
#if defined(__x86_64__)
  if (instruction_set.name == "AVX-512") return N_AVX3::EncodingStages();
  if (instruction_set.name == "AVX2") return N_AVX2::EncodingStages();
  if (instruction_set.name == "SSE4") return N_SSE4::EncodingStages();
#elif defined(__aarch64__)
  if (instruction_set.name == "NEON") return N_NEON::EncodingStages();
#endif
  return N_SCALAR::EncodingStages();
}

}  // namespace footfall::codec
