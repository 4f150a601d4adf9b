#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "core/layers/clip.h"
#include "server/metrics.h"

namespace footfall {

// Every tenant's clips, by hash. Creatures share the one copy that is here. Safe on any thread.
class ClipRegistry {
 public:
  ClipRegistry(int max_clips, int max_mib, Metrics& metrics);

  absl::StatusOr<std::shared_ptr<const Clip>> Register(const std::string& tenant, const Rig& rig,
                                                       const ClipSource& source);
  absl::StatusOr<std::shared_ptr<const Clip>> Find(const std::string& tenant, uint64_t id) const;

 private:
  const size_t max_clips_;
  const size_t max_mib_;
  prometheus::Gauge& count_gauge_;
  prometheus::Gauge& bytes_gauge_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, uint64_t>, std::shared_ptr<const Clip>> clips_;
  size_t bytes_ = 0;
};

}  // namespace footfall
