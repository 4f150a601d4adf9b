#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "server/metrics.h"

namespace footfall {

// Every tenant's rigs, by hash. Safe on any thread.
class RigRegistry {
 public:
  RigRegistry(int max_rigs, Metrics& metrics) : max_rigs_(max_rigs), metrics_(metrics) {}

  absl::StatusOr<std::shared_ptr<const Rig>> Register(const std::string& tenant,
                                                      const Skeleton& skeleton,
                                                      const RigSpec& spec);
  absl::StatusOr<std::shared_ptr<const Rig>> Find(const std::string& tenant, uint64_t id) const;

  // Takes rigs under the ids that they have, if all fit and `commit` succeeds, and otherwise none.
  // The registry is locked meanwhile.
  absl::Status AdoptIf(const std::string& tenant, std::span<const std::shared_ptr<const Rig>> rigs,
                       absl::FunctionRef<absl::Status()> commit);

 private:
  absl::Status CheckRoomFor(size_t count) const;

  const size_t max_rigs_;
  Metrics& metrics_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, uint64_t>, std::shared_ptr<const Rig>> rigs_;
};

}  // namespace footfall
