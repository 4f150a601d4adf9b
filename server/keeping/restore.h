#pragma once

#include "server/hosting/tenants.h"
#include "server/keeping/kept_world.h"

namespace footfall {

// Gives tenants back their rigs, clips and worlds. A record that cannot be loaded is logged and
// left in the store, and a world then goes back to the checkpoint before.
absl::StatusOr<KeptWorlds> RestoreAll(Store& store, Tenants& tenants, Host& host);

}  // namespace footfall
