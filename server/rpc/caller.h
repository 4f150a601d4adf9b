// One call that has been let in.
#pragma once

#include <memory>
#include <string>

#include "core/math/convention.h"
#include "server/auth/grant.h"
#include "server/store/world_locator.h"

namespace footfall {

struct Caller {
  absl::StatusOr<SharedWorld> World() const { return place.world; }

  std::string peer;
  std::string token;  // Empty where none is needed.
  Grant grant;        // Where no token is needed, all of the tenant's, for ever.
  std::shared_ptr<Tenant> tenant;
  std::string world;  // Empty if the method takes none.
  Convention convention = Convention::kGltf;
  Allowance::Share seat;
  WorldLocation place;  // Of its world, when it came in.
};

// gRPC ends a cut stream just as it does a whole one, so only `last` tells them apart.
inline absl::Status UploadCutShort() {
  return absl::InvalidArgumentError("last: the stream ended before a message that sets it");
}

inline absl::Status CallerHasGone() { return absl::CancelledError("the caller has gone"); }

}  // namespace footfall
