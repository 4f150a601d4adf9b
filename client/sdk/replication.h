// Sends a driver's creatures to players over the game's own network, and shows them there.
#pragma once

#include "core/replication/follower.h"    // IWYU pragma: export
#include "core/replication/replicator.h"  // IWYU pragma: export
