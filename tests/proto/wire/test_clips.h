#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "core/layers/clip.h"

namespace footfall {

// A registry that holds one clip, whose id is 5.
inline absl::StatusOr<std::shared_ptr<const Clip>> FindTestClip(uint64_t id) {
  if (id != 5) return absl::NotFoundError("no such clip");
  return std::make_shared<const Clip>(Clip{.id = id});
}

}  // namespace footfall
