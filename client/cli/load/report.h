// What `footfall load` prints.
#pragma once

#include <string>

#include "client/cli/load/audience.h"
#include "client/cli/load/game_loop.h"

namespace footfall {

std::string LoadReport(const LoadPlan& plan, const GameLog& game, const Audience::Tally& tally,
                       bool as_json);

}  // namespace footfall
