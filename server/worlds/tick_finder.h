// Finds the rigs and clips of one tick. Each id that is not loaded is a question to the store
// while the world is locked, so a tick full of wrong ids may ask only a few.
#pragma once

#include <cstdint>
#include <set>

#include "core/status_macros.h"
#include "server/worlds/library.h"

namespace footfall {

inline constexpr size_t kMaxMissesPerTick = 64;

class TickFinder {
 public:
  explicit TickFinder(Library& library) : library_(library) {}

  absl::StatusOr<SharedRig> FindRig(uint64_t id) {
    return MayAskFor(id) ? Noted(id, library_.FindRig(id)) : library_.HeldRig(id);
  }

  absl::StatusOr<SharedClip> FindClip(uint64_t id) {
    if (MayAskFor(id)) return Noted(id, library_.FindClip(id));
    FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip held, library_.HeldClip(id));
    return held.clip;
  }

 private:
  bool MayAskFor(uint64_t id) const {
    return missing_.size() < kMaxMissesPerTick && !missing_.contains(id);
  }

  template <typename Found>
  Found Noted(uint64_t id, Found found) {
    if (!found.ok()) missing_.insert(id);
    return found;
  }

  Library& library_;
  std::set<uint64_t> missing_;
};

}  // namespace footfall
