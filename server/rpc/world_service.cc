#include "server/rpc/world_service.h"

#include <utility>

#include "core/status_macros.h"
#include "proto/wire/ground.h"
#include "proto/wire/outputs.h"
#include "server/rpc/call.h"

namespace footfall {
namespace {

constexpr size_t kReplyPieceBytes = size_t{3} << 20;  // Clients take 4 MiB unless told otherwise.

void DescribeWorld(const ServedWorld& world, v1::WorldInfo& info) {
  info.set_name(world.key().name);
  info.set_rate_hz(world.settings().rate_hz);
  info.set_allows_shoves(world.settings().allows_shoves);
  world.Read([&](const Session& session) {
    info.set_tick(session.world().tick());
    info.set_epoch(session.epoch());
    info.set_time_s(session.world().time_s());
    info.set_creature_count(session.world().creature_count());
    info.set_has_ground(session.ground() != nullptr);
  });
}

absl::StatusOr<v1::Ground> ReceiveGround(grpc::ServerReader<v1::UploadGroundRequest>& stream) {
  GroundAssembler assembler;
  for (v1::UploadGroundRequest request; stream.Read(&request);) {
    if (request.has_chunk()) FOOTFALL_RETURN_IF_ERROR(assembler.Add(request.chunk()));
    if (request.last()) return std::move(assembler).Finish();
  }
  return UploadCutShort();
}

// A write fails only once the caller has gone, which the next read then shows.
void SendInPieces(v1::DriveResponse& response,
                  grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>& stream) {
  SplitOutputs(*response.mutable_outputs(), kReplyPieceBytes, [&](v1::TickOutputs& piece) {
    v1::DriveResponse message;
    message.mutable_outputs()->Swap(&piece);
    message.set_more(true);
    stream.Write(message);
  });
  stream.Write(response);
}

}  // namespace

grpc::Status WorldService::CreateWorld(grpc::ServerContext* context,
                                       const v1::CreateWorldRequest* request,
                                       v1::CreateWorldResponse* response) {
  return Handle(metrics_, "CreateWorld", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const WorldKey key, WorldKeyOf(*context));
    const WorldSettings settings{request->rate_hz(), request->allows_shoves()};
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
    FOOTFALL_ASSIGN_OR_RETURN(v1::Ground source, ReceiveGround(*stream));
    response->set_part_count(source.parts_size());
    FOOTFALL_ASSIGN_OR_RETURN(auto ground, BuildHostedGround(std::move(source)));
    return world->SetGround(std::move(ground));
  });
}

grpc::Status WorldService::Tick(grpc::ServerContext* context, const v1::TickRequest* request,
                                v1::TickResponse* response) {
  return Handle(metrics_, "Tick", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    return world->Tick(request->inputs(), *response->mutable_outputs());
  });
}

grpc::Status WorldService::Drive(
    grpc::ServerContext* context,
    grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>* stream) {
  return Handle(metrics_, "Drive", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    v1::DriveResponse response;
    for (v1::DriveRequest request; stream->Read(&request);) {
      FOOTFALL_RETURN_IF_ERROR(world->Tick(request.inputs(), *response.mutable_outputs()));
      SendInPieces(response, *stream);
    }
    return absl::OkStatus();
  });
}

}  // namespace footfall
