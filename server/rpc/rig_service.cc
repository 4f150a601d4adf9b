#include "server/rpc/rig_service.h"

#include "core/status_macros.h"
#include "proto/wire/clip.h"
#include "proto/wire/controls.h"
#include "proto/wire/convention.h"
#include "proto/wire/rig.h"
#include "server/rpc/call.h"

namespace footfall {

grpc::Status RigService::RegisterRig(grpc::ServerContext* context,
                                     const v1::RegisterRigRequest* request,
                                     v1::RegisterRigResponse* response) {
  return Handle(metrics_, "RegisterRig", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant, TenantOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    v1::RegisterRigRequest copy;
    const v1::RegisterRigRequest& source = ToCore(convention, *request, copy);
    FOOTFALL_ASSIGN_OR_RETURN(const Skeleton skeleton, FromProto(source.skeleton()));
    FOOTFALL_ASSIGN_OR_RETURN(const RigSpec spec, FromProto(source.spec()));
    FOOTFALL_ASSIGN_OR_RETURN(const auto rig, rigs_.Register(tenant, skeleton, spec));
    ToProto(*rig, *response->mutable_rig());
    FromCore(convention, *response);
    return absl::OkStatus();
  });
}

grpc::Status RigService::GetRig(grpc::ServerContext* context, const v1::GetRigRequest* request,
                                v1::GetRigResponse* response) {
  return Handle(metrics_, "GetRig", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant, TenantOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const auto rig, rigs_.Find(tenant, request->id()));
    ToProto(*rig, *response->mutable_rig());
    FromCore(convention, *response);
    return absl::OkStatus();
  });
}

grpc::Status RigService::ListControls(grpc::ServerContext* context,
                                      const v1::ListControlsRequest* request,
                                      v1::ListControlsResponse* response) {
  return Handle(metrics_, "ListControls", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant, TenantOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const auto rig, rigs_.Find(tenant, request->rig()));
    for (const Control& control : rig->controls) ToProto(control, *response->add_controls());
    for (const Channel& channel : rig->channels) ToProto(channel, *response->add_channels());
    FromCore(convention, *response);
    return absl::OkStatus();
  });
}

grpc::Status RigService::RegisterClip(grpc::ServerContext* context,
                                      grpc::ServerReader<v1::RegisterClipRequest>* stream,
                                      v1::RegisterClipResponse* response) {
  return Handle(metrics_, "RegisterClip", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant, TenantOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    std::shared_ptr<const Rig> rig;
    ClipAssembler assembler;
    for (v1::RegisterClipRequest request; !request.last();) {
      if (!stream->Read(&request)) return UploadCutShort();
      if (rig == nullptr) {
        FOOTFALL_ASSIGN_OR_RETURN(rig, rigs_.Find(tenant, request.rig()));
      }
      ToCore(convention, request);
      FOOTFALL_RETURN_IF_ERROR(assembler.Add(request.source()));
    }
    FOOTFALL_ASSIGN_OR_RETURN(const auto clip, clips_.Register(tenant, *rig, assembler.source()));
    ToProto(*clip, *response->mutable_clip());
    FromCore(convention, *response);
    return absl::OkStatus();
  });
}

grpc::Status RigService::GetClip(grpc::ServerContext* context, const v1::GetClipRequest* request,
                                 v1::GetClipResponse* response) {
  return Handle(metrics_, "GetClip", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant, TenantOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(const auto clip, clips_.Find(tenant, request->id()));
    ToProto(*clip, *response->mutable_clip());
    FromCore(convention, *response);
    return absl::OkStatus();
  });
}

}  // namespace footfall
