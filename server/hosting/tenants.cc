#include "server/hosting/tenants.h"

#include "core/status_macros.h"
#include "server/observing/log.h"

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

void Tenants::Expire() {
  const Limits& limits = host_.options.limits;
  const HostClock::time_point now = HostClock::now();
  for (const std::shared_ptr<Tenant>& tenant : All()) {
    for (const std::string& world :
         tenant->worlds.Expire(now - std::chrono::seconds(limits.world_idle_s))) {
      host_.metrics.expired_worlds.Increment();
      Log(LogLevel::kInfo, "removed an idle world", {{"tenant", tenant->name}, {"world", world}});
    }
    tenant->library.Expire(now - std::chrono::seconds(limits.rig_idle_s));
  }
  const std::lock_guard lock(mutex_);
  std::erase_if(tenants_, [](const auto& entry) {
    const std::shared_ptr<Tenant>& tenant = entry.second;
    return tenant.use_count() == 1 && tenant->library.empty() && tenant->worlds.List().empty();
  });
}

}  // namespace footfall
