#pragma once

#include "footfall/v1/world_service.grpc.pb.h"
#include "server/rpc/call_guard.h"

namespace footfall {

class WorldService final : public v1::WorldService::Service {
 public:
  explicit WorldService(CallGuard& guard) : guard_(guard) {}

  grpc::Status CreateWorld(grpc::ServerContext* context, const v1::CreateWorldRequest* request,
                           v1::CreateWorldResponse* response) override;
  grpc::Status ListWorlds(grpc::ServerContext* context, const v1::ListWorldsRequest* request,
                          v1::ListWorldsResponse* response) override;
  grpc::Status GetWorld(grpc::ServerContext* context, const v1::GetWorldRequest* request,
                        v1::GetWorldResponse* response) override;
  grpc::Status DestroyWorld(grpc::ServerContext* context, const v1::DestroyWorldRequest* request,
                            v1::DestroyWorldResponse* response) override;
  grpc::Status UploadGround(grpc::ServerContext* context,
                            grpc::ServerReader<v1::UploadGroundRequest>* stream,
                            v1::UploadGroundResponse* response) override;
  grpc::Status ClaimWorld(grpc::ServerContext* context, const v1::ClaimWorldRequest* request,
                          v1::ClaimWorldResponse* response) override;
  grpc::Status Tick(grpc::ServerContext* context, const v1::TickRequest* request,
                    v1::TickResponse* response) override;
  grpc::Status Drive(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>* stream) override;

 private:
  CallGuard& guard_;
};

}  // namespace footfall
