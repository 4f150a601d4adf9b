#include "server/rpc/hit_service.h"

#include <optional>
#include <string>
#include <vector>

#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/hits.h"

namespace footfall {
namespace {

constexpr int64_t kMaxHitWorkPerCall = 10 * kMaxHitWork;

absl::Status AnswerHitQuery(const History& history, const v1::HitQuery& query,
                            Convention convention, HitBudget& budget, v1::HitResult& result) {
  if (query.has_cast()) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::optional<Hit> hit,
                              history.Cast(ToCore(convention, ReadCast(query)), &budget));
    if (hit) ToProto(FromCore(convention, *hit), *result.add_hits());
    return absl::OkStatus();
  }
  if (!query.has_overlap()) return FieldError("shape", "set `cast` or `overlap`");
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<Hit> hits,
                            history.Overlap(ToCore(convention, ReadOverlap(query)), &budget));
  for (const Hit& hit : hits) ToProto(FromCore(convention, hit), *result.add_hits());
  return absl::OkStatus();
}

}  // namespace

grpc::Status HitService::QueryHits(grpc::ServerContext* context,
                                   const v1::QueryHitsRequest* request,
                                   v1::QueryHitsResponse* response) {
  const Carrier carrier = Carry(request, response);
  return guard_.Handle(*context, rpc::kQueryHits, carrier, [&](const Caller& caller) {
    FOOTFALL_RETURN_IF_ERROR(CheckCount("queries", request->queries_size(), kMaxHitQueries));
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    FOOTFALL_ASSIGN_OR_RETURN(const History history, world->history().Read());
    HitBudget budget = {kMaxHitWorkPerCall};
    for (const v1::HitQuery& query : request->queries()) {
      if (context->IsCancelled()) return CallerHasGone();
      v1::HitResult& result = *response->add_results();
      const absl::Status status = AnswerHitQuery(history, query, caller.convention, budget, result);
      result.set_code(status.raw_code());
      result.set_message(std::string(status.message()));
    }
    response->set_oldest_s(history.oldest_s());
    response->set_newest_s(history.newest_s());
    return absl::OkStatus();
  });
}

}  // namespace footfall
