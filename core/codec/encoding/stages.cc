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

EncoderStages StagesFor(const InstructionSet& instruction_set) {
  EncoderStages stages = {};
#define FOOTFALL_TAKE_IF_NAMED(target, label) \
  if (instruction_set.name == (label)) stages = N_##target::kEncoderStages;
  FOOTFALL_INSTRUCTION_SETS(FOOTFALL_TAKE_IF_NAMED)
  return stages;
}

}  // namespace footfall::codec
