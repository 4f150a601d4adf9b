// Whether a body can do what it is asked to, beyond walking. An error says why it cannot.
#pragma once

#include "absl/status/status.h"
#include "core/simulation/creature.h"

namespace footfall {

absl::Status CheckMode(BodyMode mode, const Rig& rig);

// Its posture, clinging, leap and mouth.
absl::Status CheckMoves(const CreatureInput& input, const Rig& rig);
absl::Status CheckCanLeapNow(const CreatureInput& input, const Creature& creature);

// The field of a restored creature that does not suit its rig, or null.
const char* MisfitOfMoves(const Creature& creature);

}  // namespace footfall
