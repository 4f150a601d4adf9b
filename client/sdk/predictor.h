// Runs a player's own creature ahead of the server, in the player's process.
#pragma once

#include "core/prediction/predictor.h"  // IWYU pragma: export
