#pragma once

#include "footfall/v1/world_service.pb.h"
#include "server/hosting/served_world.h"

namespace footfall {

// Fails if the world has been stopped.
absl::Status DescribeWorld(ServedWorld& world, v1::WorldInfo& info);

// For a caller that is reading the world's session already.
void DescribeWorld(ServedWorld& world, const Session& session, v1::WorldInfo& info);

}  // namespace footfall
