#pragma once

#include "footfall/v1/rig_service.grpc.pb.h"
#include "server/hosting/rig_registry.h"
#include "server/metrics.h"

namespace footfall {

class RigService final : public v1::RigService::Service {
 public:
  RigService(RigRegistry& rigs, Metrics& metrics) : rigs_(rigs), metrics_(metrics) {}

  grpc::Status RegisterRig(grpc::ServerContext* context, const v1::RegisterRigRequest* request,
                           v1::RegisterRigResponse* response) override;
  grpc::Status GetRig(grpc::ServerContext* context, const v1::GetRigRequest* request,
                      v1::GetRigResponse* response) override;
  grpc::Status ListControls(grpc::ServerContext* context, const v1::ListControlsRequest* request,
                            v1::ListControlsResponse* response) override;

 private:
  RigRegistry& rigs_;
  Metrics& metrics_;
};

}  // namespace footfall
