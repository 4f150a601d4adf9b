// Casts and overlaps among the creatures of one moment.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "core/history/hit.h"
#include "core/history/rewound.h"

namespace footfall {

// All but the time.
absl::Status CheckQuery(const HitCast& cast, Convention convention);
absl::Status CheckQuery(const HitOverlap& overlap, Convention convention);

// The nearest first. Ties go to the lower id, and then to the earlier capsule.
std::vector<Hit> FindHits(const Rewound& moment, const HitCast& cast);
std::vector<Hit> FindHits(const Rewound& moment, const HitOverlap& overlap);

}  // namespace footfall
