#pragma once

#include "footfall/v1/hit_service.grpc.pb.h"
#include "server/hosting/world_directory.h"
#include "server/metrics.h"

namespace footfall {

class HitService final : public v1::HitService::Service {
 public:
  HitService(WorldDirectory& worlds, Metrics& metrics) : worlds_(worlds), metrics_(metrics) {}

 private:
  WorldDirectory& worlds_;
  Metrics& metrics_;
};

}  // namespace footfall
