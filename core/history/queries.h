// Casts and overlaps among the creatures of one moment.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/history/hit.h"
#include "core/history/hit_budget.h"
#include "core/history/rewound.h"

namespace footfall {

// All but the time.
absl::Status CheckQuery(const HitCast& cast, Convention convention);
absl::Status CheckQuery(const HitOverlap& overlap, Convention convention);

// The nearest first. Ties go to the lower id, and then to the earlier capsule. `shared` may
// be null.
absl::StatusOr<std::vector<Hit>> FindHits(const Rewound& moment, const HitCast& cast,
                                          HitBudget* shared);
absl::StatusOr<std::vector<Hit>> FindHits(const Rewound& moment, const HitOverlap& overlap,
                                          HitBudget* shared);

}  // namespace footfall
