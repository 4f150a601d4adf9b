// Rigs that differ only in their proportions, as the kinds of one animal do.
#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"

namespace footfall {

inline constexpr int kMaxVariants = 1000;

// The first is of the skeleton as it is. The others are up to 15% wider, taller or longer, or less
// so. The same count always gives the same rigs.
absl::StatusOr<std::vector<std::shared_ptr<const Rig>>> BuildVariants(const Skeleton& skeleton,
                                                                      int count,
                                                                      const RigSpec& spec = {});

}  // namespace footfall
