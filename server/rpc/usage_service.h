#pragma once

#include "footfall/v1/usage_service.grpc.pb.h"
#include "server/rpc/call_guard.h"

namespace footfall {

class UsageService final : public v1::UsageService::Service {
 public:
  explicit UsageService(CallGuard& guard) : guard_(guard) {}

  grpc::Status GetUsage(grpc::ServerContext* context, const v1::GetUsageRequest* request,
                        v1::GetUsageResponse* response) override;

 private:
  CallGuard& guard_;
};

}  // namespace footfall
