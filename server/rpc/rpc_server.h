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
  explicit RpcServer(CallGuard& guard)
      : guard_(guard),
        rigs_(guard),
        worlds_(guard),
        hits_(guard),
        archives_(guard),
        usage_(guard) {}

  // Gives the port, or zero if it cannot listen. gRPC's health follows the host's readiness.
  int Start(const std::shared_ptr<grpc::ServerCredentials>& credentials);

  // Gives calls a moment to end, and cuts the rest.
  void Stop();

 private:
  CallGuard& guard_;
  RigService rigs_;
  WorldService worlds_;
  HitService hits_;
  ArchiveService archives_;
  UsageService usage_;
  std::unique_ptr<SharingServices> sharing_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace footfall
