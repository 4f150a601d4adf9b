#pragma once

#include "footfall/v1/hit_service.grpc.pb.h"
#include "server/rpc/gate.h"

namespace footfall {

inline constexpr int kMaxHitQueries = 128;  // In one request.

class HitService final : public v1::HitService::Service {
 public:
  explicit HitService(Gate& gate) : gate_(gate) {}

  grpc::Status QueryHits(grpc::ServerContext* context, const v1::QueryHitsRequest* request,
                         v1::QueryHitsResponse* response) override;

 private:
  Gate& gate_;
};

}  // namespace footfall
