#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "proto/archive/sourced_clip.h"
#include "server/metrics.h"

namespace footfall {

// Every tenant's clips, by hash. Creatures share the one copy that is here, and archives take its
// source. Safe on any thread.
class ClipRegistry {
 public:
  ClipRegistry(int max_clips, int max_mib, Metrics& metrics);

  absl::StatusOr<std::shared_ptr<const Clip>> Register(const std::string& tenant, const Rig& rig,
                                                       const ClipSource& source);
  absl::StatusOr<std::shared_ptr<const Clip>> Find(const std::string& tenant, uint64_t id) const;
  absl::StatusOr<SourcedClip> FindSourced(const std::string& tenant, uint64_t id) const;

  // As `RigRegistry::AdoptIf`.
  absl::Status AdoptIf(const std::string& tenant, std::span<const SourcedClip> clips,
                       absl::FunctionRef<absl::Status()> commit);

 private:
  absl::Status CheckRoomFor(size_t count, size_t bytes) const;
  void Keep(const std::string& tenant, const SourcedClip& sourced);

  const size_t max_clips_;
  const size_t max_mib_;
  prometheus::Gauge& count_gauge_;
  prometheus::Gauge& bytes_gauge_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, uint64_t>, SourcedClip> clips_;
  size_t bytes_ = 0;
};

}  // namespace footfall
