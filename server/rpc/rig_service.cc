#include "server/rpc/rig_service.h"

#include "core/convention/convert.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "proto/wire/clip.h"
#include "proto/wire/controls.h"
#include "proto/wire/rig.h"
#include "server/auth/tokens.h"

namespace footfall {
namespace {

absl::StatusOr<CreatureSource> ReceiveCreature(
    grpc::ServerReader<v1::RegisterCreatureRequest>& stream, const Caller& caller,
    Allowance::Share& arriving) {
  std::string file;
  for (v1::RegisterCreatureRequest request; !request.last();) {
    if (!stream.Read(&request)) return UploadCutShort();
    FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
    FOOTFALL_RETURN_IF_ERROR(arriving.Grow(request.data().size()));
    if (file.size() + request.data().size() > kMaxCreatureFileBytes) {
      return FieldError("data", "a creature file may have at most ", kMaxCreatureFileBytes,
                        " bytes");
    }
    file += request.data();
  }
  return ReadCreatureFile(file);
}

}  // namespace

grpc::Status RigService::RegisterRig(grpc::ServerContext* context,
                                     const v1::RegisterRigRequest* request,
                                     v1::RegisterRigResponse* response) {
  return guard_.Handle(*context, rpc::kRegisterRig, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const Skeleton skeleton, FromProto(request->skeleton()));
    FOOTFALL_ASSIGN_OR_RETURN(const RigSpec spec, FromProto(request->spec()));
    FOOTFALL_RETURN_IF_ERROR(caller.tenant->library.CheckSize(skeleton));
    FOOTFALL_ASSIGN_OR_RETURN(Rig built, guard_.host().threads.Build([&] {
      return BuildRig(ToCore(caller.convention, skeleton), ToCore(caller.convention, spec));
    }));
    const auto rig = std::make_shared<const Rig>(std::move(built));
    FOOTFALL_RETURN_IF_ERROR(Register(caller, {.rigs = {rig}}));
    ToProto(FromCore(caller.convention, *rig), *response->mutable_rig());
    return absl::OkStatus();
  });
}

grpc::Status RigService::GetRig(grpc::ServerContext* context, const v1::GetRigRequest* request,
                                v1::GetRigResponse* response) {
  return guard_.Handle(*context, rpc::kGetRig, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto rig, caller.tenant->library.FindRig(request->id()));
    ToProto(FromCore(caller.convention, *rig), *response->mutable_rig());
    return absl::OkStatus();
  });
}

grpc::Status RigService::ListControls(grpc::ServerContext* context,
                                      const v1::ListControlsRequest* request,
                                      v1::ListControlsResponse* response) {
  return guard_.Handle(*context, rpc::kListControls, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto rig, caller.tenant->library.FindRig(request->rig()));
    for (const Control& control : rig->controls) {
      ToProto(FromCore(caller.convention, control), *response->add_controls());
    }
    for (const Channel& channel : rig->channels) ToProto(channel, *response->add_channels());
    return absl::OkStatus();
  });
}

grpc::Status RigService::RegisterClip(grpc::ServerContext* context,
                                      grpc::ServerReader<v1::RegisterClipRequest>* stream,
                                      v1::RegisterClipResponse* response) {
  return guard_.Handle(*context, rpc::kRegisterClip, [&](const Caller& caller) {
    std::shared_ptr<const Rig> rig;
    ClipAssembler assembler;
    Allowance::Share arriving(caller.tenant->allowances.bytes);
    for (v1::RegisterClipRequest request; !request.last();) {
      if (!stream->Read(&request)) return UploadCutShort();
      if (rig == nullptr) {
        FOOTFALL_ASSIGN_OR_RETURN(rig, caller.tenant->library.FindRig(request.rig()));
      }
      FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
      FOOTFALL_RETURN_IF_ERROR(arriving.Grow(request.SpaceUsedLong()));
      FOOTFALL_RETURN_IF_ERROR(assembler.Add(request.source()));
    }
    FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip built, guard_.host().threads.Build([&] {
      return BuildSourcedClip(*rig, ToCore(caller.convention, std::move(assembler.source())));
    }));
    FOOTFALL_RETURN_IF_ERROR(Register(caller, {.rigs = {rig}, .clips = {built}}));
    ToProto(FromCore(caller.convention, built.clip->Summary()), *response->mutable_clip());
    return absl::OkStatus();
  });
}

grpc::Status RigService::GetClip(grpc::ServerContext* context, const v1::GetClipRequest* request,
                                 v1::GetClipResponse* response) {
  return guard_.Handle(*context, rpc::kGetClip, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto clip, caller.tenant->library.FindClip(request->id()));
    ToProto(FromCore(caller.convention, clip->Summary()), *response->mutable_clip());
    return absl::OkStatus();
  });
}

grpc::Status RigService::RegisterCreature(grpc::ServerContext* context,
                                          grpc::ServerReader<v1::RegisterCreatureRequest>* stream,
                                          v1::RegisterCreatureResponse* response) {
  return guard_.Handle(*context, rpc::kRegisterCreature, [&](const Caller& caller) {
    Allowance::Share arriving(caller.tenant->allowances.bytes);
    FOOTFALL_ASSIGN_OR_RETURN(CreatureSource source, ReceiveCreature(*stream, caller, arriving));
    FOOTFALL_ASSIGN_OR_RETURN(const Assets assets, BuildAssets(caller, std::move(source)));
    arriving.Set(0);
    FOOTFALL_RETURN_IF_ERROR(Register(caller, assets));
    ToProto(FromCore(caller.convention, *assets.rigs.front()), *response->mutable_rig());
    for (const SourcedClip& built : assets.clips) {
      ToProto(FromCore(caller.convention, built.clip->Summary()), *response->add_clips());
    }
    return absl::OkStatus();
  });
}

// A small file can stand for many frames, so each clip counts against the tenant once it is built.
absl::StatusOr<Assets> RigService::BuildAssets(const Caller& caller, CreatureSource source) const {
  FOOTFALL_RETURN_IF_ERROR(caller.tenant->library.CheckSize(source.skeleton));
  Allowance::Share frames(caller.tenant->allowances.bytes);
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureAssets built, guard_.host().threads.Build([&] {
    return BuildCreature(source, [&](size_t bytes) { return frames.Grow(bytes); });
  }));
  Assets assets = {.rigs = {built.rig}};
  for (size_t i = 0; i < built.clips.size(); ++i) {
    assets.clips.push_back(
        {.clip = built.clips[i],
         .source = std::make_shared<const ClipSource>(std::move(source.clips[i])),
         .built_hash = built.clips[i]->id});
  }
  return assets;
}

absl::Status RigService::Register(const Caller& caller, Assets assets) const {
  assets.tenant = caller.tenant->name;
  return guard_.locator().checkpointer().writer().Register(caller.tenant->library, assets);
}

}  // namespace footfall
