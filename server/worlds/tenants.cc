#include "server/worlds/tenants.h"

#include "core/status_macros.h"

namespace footfall {

absl::StatusOr<std::shared_ptr<Tenant>> Tenants::Open(const std::string& name,
                                                      Admission admission) {
  const std::lock_guard lock(mutex_);
  if (const auto found = tenants_.find(name); found != tenants_.end()) return found->second;
  FOOTFALL_ASSIGN_OR_RETURN(Allowance::Share seat, seats_.Take(1, admission));
  return tenants_[name] = std::make_shared<Tenant>(name, std::move(seat), host_);
}

std::vector<std::shared_ptr<Tenant>> Tenants::All() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Tenant>> all;
  all.reserve(tenants_.size());
  for (const auto& [name, tenant] : tenants_) all.push_back(tenant);
  return all;
}

void Tenants::DropEmpty() {
  const std::lock_guard lock(mutex_);
  std::erase_if(tenants_, [](const auto& entry) {
    const std::shared_ptr<Tenant>& tenant = entry.second;
    return tenant.use_count() == 1 && tenant->library.empty() && tenant->worlds.empty();
  });
}

}  // namespace footfall
