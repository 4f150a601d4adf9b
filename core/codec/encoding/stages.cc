#include "core/codec/encoding/stages.h"

// CMakeLists.txt builds lanes/ once into each of these namespaces.
#define FOOTFALL_DECLARE_STAGES(target)                                           \
  namespace footfall::N_##target {                                                \
    void WatchIdleTracks(codec::EncoderRows& batch);                              \
    void RoundPoses(codec::EncoderRows& batch);                                   \
    void LearnPredictors(codec::EncoderRows& batch);                              \
    void CodeChannels(const codec::EncoderRows& batch, codec::TrackCodes* codes); \
    inline codec::EncoderStages EncodingStages() {                                \
      return {WatchIdleTracks, RoundPoses, LearnPredictors, CodeChannels};        \
    }                                                                             \
  }
FOOTFALL_DECLARE_STAGES(AVX3)
FOOTFALL_DECLARE_STAGES(AVX2)
FOOTFALL_DECLARE_STAGES(SSE4)
FOOTFALL_DECLARE_STAGES(NEON)
FOOTFALL_DECLARE_STAGES(SCALAR)

namespace footfall::codec {

EncoderStages StagesFor([[maybe_unused]] const InstructionSet& instruction_set) {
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
