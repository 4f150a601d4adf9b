// A store that the nodes of a fleet share.
#pragma once

#include <memory>

#include "server/fleet/redis.h"
#include "server/keeping/store.h"

namespace footfall {

// Fails if Redis cannot be reached or holds another format. It logs a warning for each setting
// under which Redis could lose what it has acknowledged.
absl::StatusOr<std::unique_ptr<Store>> OpenRedisStore(std::shared_ptr<Redis> redis);

}  // namespace footfall
