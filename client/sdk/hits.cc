#include "client/sdk/hits.h"

#include "client/sdk/internal/call_once.h"
#include "footfall/v1/hit_service.grpc.pb.h"
#include "proto/wire/hits.h"

namespace footfall {
namespace {

absl::StatusOr<std::vector<Hit>> ReadHitResult(const v1::HitResult& result) {
  FOOTFALL_RETURN_IF_ERROR(
      absl::Status(static_cast<absl::StatusCode>(result.code()), result.message()));
  std::vector<Hit> hits;
  for (const v1::Hit& hit : result.hits()) hits.push_back(FromProto(hit));
  return hits;
}

}  // namespace

absl::StatusOr<HitAnswers> QueryHits(const Client& client, const std::string& world,
                                     std::span<const HitQuery> queries) {
  v1::QueryHitsRequest request;
  for (const HitQuery& query : queries) {
    std::visit([&](const auto& shape) { ToProto(shape, *request.add_queries()); }, query);
  }
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::QueryHitsResponse response,
      CallOnce(*client.connection(), &v1::HitService::Stub::QueryHits, world, request));
  if (response.results_size() != request.queries_size()) {
    return absl::DataLossError("the server did not give one result for each query");
  }
  HitAnswers answers = {.oldest_s = response.oldest_s(), .newest_s = response.newest_s()};
  for (const v1::HitResult& result : response.results()) {
    answers.results.push_back(ReadHitResult(result));
  }
  return answers;
}

}  // namespace footfall
