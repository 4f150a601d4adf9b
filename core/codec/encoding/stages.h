#pragma once

#include "core/codec/encoding/encoder_rows.h"
#include "core/world/instruction_set.h"

namespace footfall::codec {

EncoderStages StagesFor(const InstructionSet& instruction_set);

}  // namespace footfall::codec
