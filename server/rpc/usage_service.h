#pragma once

#include "footfall/v1/usage_service.grpc.pb.h"
#include "server/rpc/gate.h"

namespace footfall {

class UsageService final : public v1::UsageService::Service {
 public:
  explicit UsageService(Gate& gate) : gate_(gate) {}

  grpc::Status GetUsage(grpc::ServerContext* context, const v1::GetUsageRequest* request,
                        v1::GetUsageResponse* response) override;

 private:
  Gate& gate_;
};

}  // namespace footfall
