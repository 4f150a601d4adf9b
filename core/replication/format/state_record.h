// A `CreatureState`, on its way to a player's `Predictor`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/local/tick_result.h"

namespace footfall::replication {

std::string WriteState(const CreatureState& state);
std::optional<CreatureState> ReadState(std::string_view body);

}  // namespace footfall::replication
