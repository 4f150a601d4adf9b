#pragma once

#include "footfall/v1/usage_service.grpc.pb.h"

namespace footfall {

class UsageService final : public v1::UsageService::Service {
 public:
  grpc::Status GetUsage(grpc::ServerContext* context, const v1::GetUsageRequest* request,
                        v1::GetUsageResponse* response) override;
};

}  // namespace footfall
