// Where worlds are. A server that is alone has them all, and a node of a fleet overrides this.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/hosting/tenants.h"

namespace footfall {

struct Place {
  // NOT_FOUND unless it is here.
  absl::StatusOr<SharedWorld> world = absl::NotFoundError("the call names no world");
  std::string owner;  // The id of another node, if that has it.
};

class Placement {
 public:
  using Founder = absl::FunctionRef<absl::Status(std::shared_ptr<const Lease>)>;

  virtual ~Placement() = default;

  virtual absl::StatusOr<Place> Find(Tenant& tenant, const std::string& world) {
    return Place{tenant.worlds.Find(world)};
  }

  // Calls `create`, which adds the world to the tenant's, while no other node can.
  virtual absl::Status Found(Tenant& /*tenant*/, const std::string& /*world*/, Founder create) {
    return create(nullptr);
  }

  virtual absl::Status Destroy(Tenant& tenant, const std::string& world) {
    return tenant.worlds.Destroy(world);
  }

  virtual absl::StatusOr<std::vector<v1::WorldInfo>> List(Tenant& tenant);  // By name.
};

}  // namespace footfall
