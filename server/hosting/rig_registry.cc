#include "server/hosting/rig_registry.h"

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {

absl::StatusOr<std::shared_ptr<const Rig>> RigRegistry::Register(const std::string& tenant,
                                                                 const Skeleton& skeleton,
                                                                 const RigSpec& spec) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig built, BuildRig(skeleton, spec));
  auto rig = std::make_shared<const Rig>(std::move(built));

  const std::lock_guard lock(mutex_);
  const std::pair key(tenant, rig->hash);
  if (rigs_.size() >= max_rigs_ && !rigs_.contains(key)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server holds its limit of ", max_rigs_, " rigs (--max-rigs)"));
  }
  rigs_.try_emplace(key, rig);
  metrics_.rigs().Set(static_cast<double>(rigs_.size()));
  return rig;
}

absl::StatusOr<std::shared_ptr<const Rig>> RigRegistry::Find(const std::string& tenant,
                                                             uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto found = rigs_.find({tenant, id});
  if (found != rigs_.end()) return found->second;
  return absl::NotFoundError(absl::StrCat("no rig ", id, "; RegisterRig gives the id"));
}

}  // namespace footfall
