#pragma once

#include "footfall/v1/archive_service.grpc.pb.h"
#include "server/rpc/call_guard.h"

namespace footfall {

class ArchiveService final : public v1::ArchiveService::Service {
 public:
  explicit ArchiveService(CallGuard& guard) : guard_(guard) {}

  grpc::Status SaveWorld(grpc::ServerContext* context, const v1::SaveWorldRequest* request,
                         grpc::ServerWriter<v1::SaveWorldResponse>* stream) override;
  grpc::Status LoadWorld(grpc::ServerContext* context,
                         grpc::ServerReader<v1::LoadWorldRequest>* stream,
                         v1::LoadWorldResponse* response) override;
  grpc::Status RecordWorld(grpc::ServerContext* context, const v1::RecordWorldRequest* request,
                           grpc::ServerWriter<v1::RecordWorldResponse>* stream) override;

 private:
  CallGuard& guard_;
};

}  // namespace footfall
