#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "core/terrain/ground.h"
#include "footfall/v1/ground.pb.h"

namespace footfall {

// A world's own ground: in the core's convention, for whoever wants to draw it, and ready for
// casts.
struct HostedGround {
  v1::Ground source;
  std::shared_ptr<const Ground> solid;
};

// Gives null for ground without parts. This can take seconds, and needs no world.
absl::StatusOr<std::shared_ptr<const HostedGround>> BuildHostedGround(
    v1::Ground source, Convention convention = Convention::kGltf);

}  // namespace footfall
