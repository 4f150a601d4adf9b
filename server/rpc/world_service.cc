#include "server/rpc/world_service.h"

#include <utility>

#include "core/status_macros.h"
#include "proto/wire/convention.h"
#include "proto/wire/ground.h"
#include "proto/wire/outputs.h"
#include "server/rpc/call.h"
#include "server/rpc/world_info.h"

namespace footfall {
namespace {

constexpr size_t kReplyPieceBytes = size_t{3} << 20;  // Clients take 4 MiB unless told otherwise.

absl::StatusOr<v1::Ground> ReceiveGround(grpc::ServerReader<v1::UploadGroundRequest>& stream) {
  GroundAssembler assembler;
  for (v1::UploadGroundRequest request; stream.Read(&request);) {
    if (request.has_chunk()) FOOTFALL_RETURN_IF_ERROR(assembler.Add(request.chunk()));
    if (request.last()) return std::move(assembler).Finish();
  }
  return UploadCutShort();
}

// A write fails only once the caller has gone, which the next read then shows.
void SendInPieces(const v1::TickOutputs& outputs,
                  grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>& stream) {
  SplitOutputs(outputs, kReplyPieceBytes, [&](const v1::TickOutputs& piece, bool more) {
    v1::DriveResponse message;  // It only borrows the piece, and only reads it.
    message.unsafe_arena_set_allocated_outputs(const_cast<v1::TickOutputs*>(&piece));
    message.set_more(more);
    stream.Write(message);
    message.unsafe_arena_release_outputs();
  });
}

}  // namespace

grpc::Status WorldService::CreateWorld(grpc::ServerContext* context,
                                       const v1::CreateWorldRequest* request,
                                       v1::CreateWorldResponse* response) {
  return Handle(metrics_, "CreateWorld", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const WorldKey key, WorldKeyOf(*context));
    WorldSettings settings{request->rate_hz(), request->allows_shoves()};
    if (request->has_history_s()) settings.history_s = request->history_s();
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, worlds_.Create(key, settings));
    DescribeWorld(*world, *response->mutable_world());
    return absl::OkStatus();
  });
}

grpc::Status WorldService::ListWorlds(grpc::ServerContext* context,
                                      const v1::ListWorldsRequest* /*request*/,
                                      v1::ListWorldsResponse* response) {
  return Handle(metrics_, "ListWorlds", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant, TenantOf(*context));
    for (const auto& world : worlds_.List(tenant)) DescribeWorld(*world, *response->add_worlds());
    return absl::OkStatus();
  });
}

grpc::Status WorldService::DestroyWorld(grpc::ServerContext* context,
                                        const v1::DestroyWorldRequest* /*request*/,
                                        v1::DestroyWorldResponse* /*response*/) {
  return Handle(metrics_, "DestroyWorld", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const WorldKey key, WorldKeyOf(*context));
    return worlds_.Destroy(key);
  });
}

grpc::Status WorldService::UploadGround(grpc::ServerContext* context,
                                        grpc::ServerReader<v1::UploadGroundRequest>* stream,
                                        v1::UploadGroundResponse* response) {
  return Handle(metrics_, "UploadGround", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    FOOTFALL_ASSIGN_OR_RETURN(v1::Ground source, ReceiveGround(*stream));
    ToCore(convention, source);
    response->set_part_count(source.parts_size());
    FOOTFALL_ASSIGN_OR_RETURN(auto ground, BuildHostedGround(std::move(source)));
    return world->SetGround(std::move(ground));
  });
}

grpc::Status WorldService::ClaimWorld(grpc::ServerContext* context,
                                      const v1::ClaimWorldRequest* /*request*/,
                                      v1::ClaimWorldResponse* response) {
  return Handle(metrics_, "ClaimWorld", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    return world->Claim([&](const Session& session) {
      DescribeWorld(*world, session, *response->mutable_world());
    });
  });
}

grpc::Status WorldService::Tick(grpc::ServerContext* context, const v1::TickRequest* request,
                                v1::TickResponse* response) {
  return Handle(metrics_, "Tick", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    v1::TickInputs copy;
    FOOTFALL_ASSIGN_OR_RETURN(const SharedReply reply,
                              world->Tick(ToCore(convention, request->inputs(), copy)));
    *response->mutable_outputs() = *reply;
    FromCore(convention, *response);
    return absl::OkStatus();
  });
}

grpc::Status WorldService::Drive(
    grpc::ServerContext* context,
    grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>* stream) {
  return Handle(metrics_, "Drive", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ConventionOf(*context));
    ReusedMessage<v1::TickOutputs> copy;
    for (ReusedMessage<v1::DriveRequest> request; stream->Read(&request.Renew());) {
      ToCore(convention, *request);
      FOOTFALL_ASSIGN_OR_RETURN(const SharedReply reply, world->Tick(request->inputs()));
      SendInPieces(FromCore(convention, *reply, copy.Renew()), *stream);
    }
    return absl::OkStatus();
  });
}

}  // namespace footfall
