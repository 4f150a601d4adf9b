#pragma once

#include "footfall/v1/hit_service.grpc.pb.h"
#include "server/hosting/world_directory.h"
#include "server/metrics.h"

namespace footfall {

inline constexpr int kMaxHitQueries = 128;  // In one request.

class HitService final : public v1::HitService::Service {
 public:
  HitService(WorldDirectory& worlds, Metrics& metrics) : worlds_(worlds), metrics_(metrics) {}

  grpc::Status QueryHits(grpc::ServerContext* context, const v1::QueryHitsRequest* request,
                         v1::QueryHitsResponse* response) override;

 private:
  WorldDirectory& worlds_;
  Metrics& metrics_;
};

}  // namespace footfall
