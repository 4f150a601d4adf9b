#pragma once

#include "core/codec/encoding/squad_rows.h"
#include "core/world/instruction_set.h"

namespace footfall::codec {

SquadStages StagesFor(const InstructionSet& instruction_set);

}  // namespace footfall::codec
