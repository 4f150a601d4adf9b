// Input is checked once, here. An error starts with the field that is at fault.
#pragma once

#include "absl/status/status.h"
#include "core/simulation/state.h"
#include "core/world/inputs.h"

namespace footfall {

inline constexpr double kLatestTimeS = 1e12;  // Thirty thousand years of ticks.

// What all creatures share: the tick's length, the platforms and the stimuli.
absl::Status CheckTick(const TickInputs& inputs, const WorldState& world);

absl::Status CheckSpawn(const Spawn& spawn, const WorldState& world);
absl::Status CheckScale(float scale, const Rig& rig);
absl::Status CheckInput(const CreatureInput& input, const Creature& creature,
                        const Platforms& platforms);
absl::Status CheckSample(const Sample& sample, const Platforms& platforms);

absl::Status NoCreature(absl::string_view field, CreatureId id);

}  // namespace footfall
