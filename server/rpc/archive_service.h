#pragma once

#include "footfall/v1/archive_service.grpc.pb.h"
#include "server/hosting/world_directory.h"
#include "server/metrics.h"

namespace footfall {

class ArchiveService final : public v1::ArchiveService::Service {
 public:
  ArchiveService(WorldDirectory& worlds, Metrics& metrics) : worlds_(worlds), metrics_(metrics) {}

 private:
  WorldDirectory& worlds_;
  Metrics& metrics_;
};

}  // namespace footfall
