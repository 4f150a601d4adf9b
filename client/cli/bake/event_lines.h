#pragma once

#include <span>
#include <string>

#include "client/cli/rigged_model.h"
#include "core/world/outputs.h"

namespace footfall {

// One JSON object a line, as docs/baking.md describes them.
std::string EventLines(std::span<const Event> events, const Rig& rig, const ClipsByName& clips);

}  // namespace footfall
