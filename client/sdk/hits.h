// Hit tests against the server's history of a world, for a caller that does not drive it. A driver
// has the same answers in its own `history()`, without the round trip.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "core/history/hit.h"

namespace footfall {

using HitQuery = std::variant<HitCast, HitOverlap>;

struct HitAnswers {
  // One for each query, as `History` gives it. A cast has one hit or none.
  std::vector<absl::StatusOr<std::vector<Hit>>> results;
  double oldest_s = 0;  // The times that the history held.
  double newest_s = 0;
};

// Blocks. It takes up to 128 queries, of which a bad one fails alone.
absl::StatusOr<HitAnswers> QueryHits(const Client& client, const std::string& world,
                                     std::span<const HitQuery> queries);

}  // namespace footfall
