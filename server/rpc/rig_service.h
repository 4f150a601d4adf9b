#pragma once

#include "core/creature_file/creature_file.h"
#include "footfall/v1/rig_service.grpc.pb.h"
#include "server/rpc/call_guard.h"

namespace footfall {

class RigService final : public v1::RigService::Service {
 public:
  explicit RigService(CallGuard& guard) : guard_(guard) {}

  grpc::Status RegisterRig(grpc::ServerContext* context, const v1::RegisterRigRequest* request,
                           v1::RegisterRigResponse* response) override;
  grpc::Status GetRig(grpc::ServerContext* context, const v1::GetRigRequest* request,
                      v1::GetRigResponse* response) override;
  grpc::Status ListControls(grpc::ServerContext* context, const v1::ListControlsRequest* request,
                            v1::ListControlsResponse* response) override;
  grpc::Status RegisterClip(grpc::ServerContext* context,
                            grpc::ServerReader<v1::RegisterClipRequest>* stream,
                            v1::RegisterClipResponse* response) override;
  grpc::Status GetClip(grpc::ServerContext* context, const v1::GetClipRequest* request,
                       v1::GetClipResponse* response) override;
  grpc::Status RegisterCreature(grpc::ServerContext* context,
                                grpc::ServerReader<v1::RegisterCreatureRequest>* stream,
                                v1::RegisterCreatureResponse* response) override;

 private:
  absl::StatusOr<Assets> BuildAssets(const Caller& caller, CreatureSource source) const;
  absl::Status Register(const Caller& caller, Assets assets) const;

  CallGuard& guard_;
};

}  // namespace footfall
