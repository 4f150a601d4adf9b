// gRPC's server, with every service on it.
#pragma once

#include <memory>

#include "grpcpp/server.h"
#include "server/rpc/archive_service.h"
#include "server/rpc/hit_service.h"
#include "server/rpc/rig_service.h"
#include "server/rpc/sharing_services.h"
#include "server/rpc/usage_service.h"
#include "server/rpc/world_service.h"

namespace footfall {

class RpcServer {
 public:
  explicit RpcServer(Gate& gate)
      : gate_(gate), rigs_(gate), worlds_(gate), hits_(gate), archives_(gate), usage_(gate) {}

  // Gives the port, or zero if it cannot listen. gRPC's health follows the host's readiness.
  int Start(const std::shared_ptr<grpc::ServerCredentials>& credentials);

  // Gives calls a moment to end, and cuts the rest.
  void Stop();

 private:
  Gate& gate_;
  RigService rigs_;
  WorldService worlds_;
  HitService hits_;
  ArchiveService archives_;
  UsageService usage_;
  std::unique_ptr<SharingServices> sharing_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace footfall
