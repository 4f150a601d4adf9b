#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "core/layers/clip.h"

namespace footfall {

// A clip with what it was built from, which is what an archive keeps of it.
struct SourcedClip {
  size_t bytes() const;  // Of both.

  std::shared_ptr<const Clip> clip;
  std::shared_ptr<const ClipSource> source;
  uint64_t built_hash = 0;  // The clip's id, unless it has kept one that another release gave it.
};

// With an `id` of zero, the clip gets the hash that this release gives it.
absl::StatusOr<SourcedClip> BuildSourcedClip(const Rig& rig, const ClipSource& source,
                                             uint64_t id = 0);

}  // namespace footfall
