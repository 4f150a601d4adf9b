#include "server/limits/limiter.h"

#include "absl/strings/str_cat.h"

namespace footfall {

Limiter::Limiter(const Limits& limits, Metrics& metrics) : limits_(limits), metrics_(metrics) {
  for (const LimitRow& row : LimitTable()) {
    if (row.code != absl::StatusCode::kOk) metrics_.Refusals(row.flag);
  }
}

absl::Status Limiter::Refuse(Limit limit) const {
  const LimitRow& row = RowOf(limit);
  metrics_.Refusals(row.flag).Increment();
  return {row.code,
          absl::StrCat("past the limit of ", limits_.*limit, " ", row.what, " (", row.flag, ")")};
}

}  // namespace footfall
