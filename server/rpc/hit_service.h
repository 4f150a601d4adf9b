#pragma once

#include "footfall/v1/hit_service.grpc.pb.h"
#include "server/rpc/call_guard.h"

namespace footfall {

inline constexpr int kMaxHitQueries = 128;  // In one request.

class HitService final : public v1::HitService::Service {
 public:
  explicit HitService(CallGuard& guard) : guard_(guard) {}

  grpc::Status QueryHits(grpc::ServerContext* context, const v1::QueryHitsRequest* request,
                         v1::QueryHitsResponse* response) override;

 private:
  CallGuard& guard_;
};

}  // namespace footfall
