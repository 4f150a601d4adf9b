#include "server/hosting/placement.h"

#include <utility>

#include "server/hosting/world_info.h"

namespace footfall {

absl::StatusOr<std::vector<v1::WorldInfo>> Placement::List(Tenant& tenant) {
  std::vector<v1::WorldInfo> worlds;
  for (const SharedWorld& world : tenant.worlds.List()) {
    v1::WorldInfo info;
    if (DescribeWorld(*world, info).ok()) worlds.push_back(std::move(info));
  }
  return worlds;
}

}  // namespace footfall
