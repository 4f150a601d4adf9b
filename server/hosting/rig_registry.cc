#include "server/hosting/rig_registry.h"

#include "absl/strings/str_cat.h"
#include "core/rig/measure/rig_hash.h"
#include "core/status_macros.h"

namespace footfall {

absl::StatusOr<std::shared_ptr<const Rig>> RigRegistry::Register(const std::string& tenant,
                                                                 const Skeleton& skeleton,
                                                                 const RigSpec& spec) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig built, BuildRig(skeleton, spec));
  auto rig = std::make_shared<const Rig>(std::move(built));

  const std::lock_guard lock(mutex_);
  const std::pair key(tenant, rig->hash);
  if (!rigs_.contains(key)) FOOTFALL_RETURN_IF_ERROR(CheckRoomFor(1));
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

absl::Status RigRegistry::AdoptIf(const std::string& tenant,
                                  std::span<const std::shared_ptr<const Rig>> rigs,
                                  absl::FunctionRef<absl::Status()> commit) {
  const auto content_of = [](const Rig& rig) { return HashRig(rig.skeleton, rig.spec); };
  const std::lock_guard lock(mutex_);
  size_t count = 0;
  for (const std::shared_ptr<const Rig>& rig : rigs) {
    const auto held = rigs_.find({tenant, rig->hash});
    if (held == rigs_.end()) {
      ++count;
    } else if (content_of(*held->second) != content_of(*rig)) {
      return absl::AlreadyExistsError(absl::StrCat("another rig has the id ", rig->hash));
    }
  }
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor(count));
  FOOTFALL_RETURN_IF_ERROR(commit());
  for (const std::shared_ptr<const Rig>& rig : rigs) rigs_.try_emplace({tenant, rig->hash}, rig);
  metrics_.rigs().Set(static_cast<double>(rigs_.size()));
  return absl::OkStatus();
}

absl::Status RigRegistry::CheckRoomFor(size_t count) const {
  if (rigs_.size() + count <= max_rigs_) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the server holds its limit of ", max_rigs_, " rigs (--max-rigs)"));
}

}  // namespace footfall
