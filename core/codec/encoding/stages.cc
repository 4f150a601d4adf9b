#include "core/codec/encoding/stages.h"

#include "core/world/instruction_set_table.h"

#define FOOTFALL_DECLARE_STAGES(target, label)                                                     \
  namespace footfall::N_##target {                                                                 \
    void WatchIdleTracks(codec::EncoderRows& batch);                                               \
    void RoundPoses(codec::EncoderRows& batch);                                                    \
    void LearnPredictors(codec::EncoderRows& batch);                                               \
    void CodeChannels(const codec::EncoderRows& batch, codec::TrackCodes* codes);                  \
    constexpr codec::EncoderStages kEncoderStages = {WatchIdleTracks, RoundPoses, LearnPredictors, \
                                                     CodeChannels};                                \
  }
FOOTFALL_INSTRUCTION_SETS(FOOTFALL_DECLARE_STAGES)

namespace footfall::codec {

EncoderStages StagesFor([[maybe_unused]] const InstructionSet& instruction_set) {
#define FOOTFALL_RETURN_IF_NAMED(target, label) \
  if (instruction_set.name == (label)) return N_##target::kEncoderStages;
  FOOTFALL_SIMD_SETS(FOOTFALL_RETURN_IF_NAMED)
  return N_SCALAR::kEncoderStages;
}

}  // namespace footfall::codec
