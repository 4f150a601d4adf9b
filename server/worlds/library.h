// One tenant's rigs and clips, by their ids. Creatures share these copies. Safe on any thread.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/rig/rig.h"
#include "proto/archive/sourced_clip.h"
#include "server/host.h"
#include "server/limits/allowance.h"
#include "server/pacer.h"

namespace footfall {

using SharedRig = std::shared_ptr<const Rig>;
using SharedClip = std::shared_ptr<const Clip>;

// Some of one tenant's rigs and clips.
struct Assets {
  std::string tenant;
  std::vector<SharedRig> rigs;
  std::vector<SourcedClip> clips;
};

class Library;

// Has what a tenant has registered and the server has not loaded. NOT_FOUND means that it lacks the
// id.
class AssetLoader {
 public:
  virtual ~AssetLoader() = default;
  virtual absl::Status LoadRig(uint64_t id, Library& library) = 0;
  virtual absl::Status LoadClip(uint64_t id, Library& library) = 0;
};

class Library {
 public:
  struct Ids {
    std::vector<uint64_t> rigs;
    std::vector<uint64_t> clips;
  };

  Library(std::string tenant, Host& host, Allowances& allowances)
      : tenant_(std::move(tenant)), host_(host), allowances_(allowances) {}

  const std::string& tenant() const { return tenant_; }

  absl::Status CheckSize(const Skeleton& skeleton) const;

  // Takes rigs and clips under the ids that they have, if all fit and `commit` succeeds, and
  // otherwise none.
  absl::Status Add(const Assets& assets, Admission admission,
                   absl::FunctionRef<absl::Status()> commit);
  bool has_room() const;

  // Each counts as a use, and borrows what is not here, unless `loads` says that it is too soon.
  absl::StatusOr<SharedRig> FindRig(uint64_t id, Pacer* loads = nullptr);
  absl::StatusOr<SharedClip> FindClip(uint64_t id, Pacer* loads = nullptr);
  absl::StatusOr<SourcedClip> FindSourcedClip(uint64_t id, Pacer* loads = nullptr);

  // These do not borrow.
  absl::StatusOr<SharedRig> HeldRig(uint64_t id);
  absl::StatusOr<SourcedClip> HeldClip(uint64_t id);
  Assets Held(std::span<const uint64_t> rigs, std::span<const uint64_t> clips) const;
  Ids HeldIds() const;

  // Drops those that nothing holds, and that have not been used since then.
  Ids DropUnused(HostClock::time_point unused_since);
  bool empty() const;

 private:
  struct Entry {
    bool IsHeldElsewhere() const {
      return clip.clip ? clip.clip.use_count() > 1 : rig.use_count() > 1;
    }

    SharedRig rig;  // A clip keeps its rig in use.
    SourcedClip clip;
    Allowance::Share seat;
    Allowance::Share bytes;
    HostClock::time_point used = HostClock::now();
  };
  using Entries = std::map<uint64_t, Entry>;

  absl::Status Borrow(absl::Status (AssetLoader::*load)(uint64_t, Library&), uint64_t id,
                      Pacer* loads);
  absl::Status StageRig(const SharedRig& rig, Admission admission, Entries& staged);
  absl::Status StageClip(const SourcedClip& clip, Admission admission, Entries& staged);

  const std::string tenant_;
  Host& host_;
  Allowances& allowances_;
  mutable std::mutex mutex_;
  Entries rigs_;
  Entries clips_;
};

}  // namespace footfall
