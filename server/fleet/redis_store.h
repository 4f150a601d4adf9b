// A store that the nodes of a fleet share.
#pragma once

#include <memory>

#include "server/fleet/redis.h"
#include "server/store/store.h"

namespace footfall {

// Fails if Redis cannot be reached, holds another format, or could lose what it has acknowledged
// without the operator's consent.
absl::StatusOr<std::unique_ptr<Store>> OpenRedisStore(std::shared_ptr<Redis> redis);

}  // namespace footfall
