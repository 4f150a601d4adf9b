// Bounds the time that hit tests take, in any crowd. Work is counted, and not timed, so that every
// machine refuses the same queries.
#pragma once

#include <cstdint>

namespace footfall {

// A query costs 1 for each creature in the world, and this for each joint and each capsule of those
// that it has to pose.
inline constexpr int kHitWorkPerPart = 4;
inline constexpr int64_t kMaxHitWork = 1'000'000;  // Of one query.

// What is left for the queries that share it.
struct HitBudget {
  int64_t work = kMaxHitWork;
};

}  // namespace footfall
