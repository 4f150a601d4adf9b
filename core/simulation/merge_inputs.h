// Makes one input of two, for whoever holds a creature's inputs back until a later tick.
#pragma once

#include "core/world/inputs.h"

namespace footfall {

// Whether `older` need not be applied if `newer` follows it.
bool LeavesNothingOf(const ChannelInput& newer, const ChannelInput& older);
bool LeavesNothingOf(const ControlInput& newer, const ControlInput& older);

// Moves all of `later` into `earlier`, apart from its channels and controls.
void MergeHeldInputs(CreatureInput& later, CreatureInput& earlier);

// Moves all of `later` into `earlier`, unless they have to stay two inputs: one input applies its
// channels before its controls, so a channel cannot follow a control in it.
bool MergeInput(CreatureInput& later, CreatureInput& earlier);

}  // namespace footfall
