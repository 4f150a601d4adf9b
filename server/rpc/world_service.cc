#include "server/rpc/world_service.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "proto/wire/ground.h"
#include "proto/wire/outputs.h"
#include "server/auth/tokens.h"

namespace footfall {
namespace {

constexpr size_t kReplyPieceBytes = size_t{3} << 20;  // Clients take 4 MiB unless told otherwise.
constexpr uint32_t kMaxWorldsPerPage = 1000;

absl::StatusOr<v1::Ground> ReceiveGround(grpc::ServerReader<v1::UploadGroundRequest>& stream,
                                         GroundCharge& charge) {
  GroundAssembler assembler;
  for (v1::UploadGroundRequest request; stream.Read(&request);) {
    FOOTFALL_RETURN_IF_ERROR(charge.Add(request.chunk().part()));
    if (request.has_chunk()) FOOTFALL_RETURN_IF_ERROR(assembler.Add(request.chunk()));
    if (request.last()) return std::move(assembler).Finish();
  }
  return UploadCutShort();
}

// The tokens of players and watchers go to strangers.
void HideNodeFrom(const Caller& caller, v1::WorldInfo& info) {
  if (caller.grant.role < Role::kWriter) info.clear_node();
}

// The token is the name of the last world on the page before.
absl::Status FillPage(const Caller& caller, const v1::ListWorldsRequest& request,
                      std::vector<v1::WorldInfo> worlds, v1::ListWorldsResponse& page) {
  const std::string& after = request.page_token();
  if (!after.empty() && !CheckName("", after).ok()) {
    return FieldError("page_token", "not the `next_page_token` of a page");
  }
  const uint32_t asked = request.page_size();
  const int most = asked == 0 ? kMaxWorldsPerPage : std::min(asked, kMaxWorldsPerPage);
  for (v1::WorldInfo& world : worlds) {
    if (world.name() <= after || !caller.grant.Covers(world.name())) continue;
    if (page.worlds_size() == most) {
      page.set_next_page_token(page.worlds().rbegin()->name());
      break;
    }
    HideNodeFrom(caller, world);
    *page.add_worlds() = std::move(world);
  }
  return absl::OkStatus();
}

// A write fails only once the caller has gone, which the next read then shows.
void SendInPieces(const v1::TickOutputs& outputs,
                  grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>& stream,
                  prometheus::Counter& bytes_sent) {
  SplitOutputs(outputs, kReplyPieceBytes, [&](const v1::TickOutputs& piece, bool more) {
    v1::DriveResponse message;  // It only borrows the piece, and only reads it.
    message.unsafe_arena_set_allocated_outputs(const_cast<v1::TickOutputs*>(&piece));
    message.set_more(more);
    stream.Write(message);
    bytes_sent.Increment(message.GetCachedSize());
    message.unsafe_arena_release_outputs();
  });
}

}  // namespace

grpc::Status WorldService::CreateWorld(grpc::ServerContext* context,
                                       const v1::CreateWorldRequest* request,
                                       v1::CreateWorldResponse* response) {
  const Carrier carrier = Carry(request, response);
  return guard_.Handle(*context, rpc::kCreateWorld, carrier, [&](const Caller& caller) {
    WorldSettings settings{request->rate_hz(), request->allows_shoves()};
    if (request->has_history_s()) settings.history_s = request->history_s();
    FOOTFALL_ASSIGN_OR_RETURN(const SharedWorld world,
                              guard_.locator().Create(*caller.tenant, caller.world, {settings}));
    FOOTFALL_ASSIGN_OR_RETURN(*response->mutable_world(), world->Describe());
    return absl::OkStatus();
  });
}

grpc::Status WorldService::ListWorlds(grpc::ServerContext* context,
                                      const v1::ListWorldsRequest* request,
                                      v1::ListWorldsResponse* response) {
  return guard_.Handle(*context, rpc::kListWorlds, [&](const Caller& caller) {
    response->set_tenant(caller.tenant->name);
    FOOTFALL_ASSIGN_OR_RETURN(auto worlds, guard_.locator().List(*caller.tenant));
    return FillPage(caller, *request, std::move(worlds), *response);
  });
}

grpc::Status WorldService::GetWorld(grpc::ServerContext* context,
                                    const v1::GetWorldRequest* request,
                                    v1::GetWorldResponse* response) {
  const Carrier carrier = Carry(request, response);
  return guard_.Handle(*context, rpc::kGetWorld, carrier, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    FOOTFALL_ASSIGN_OR_RETURN(*response->mutable_world(), world->Describe());
    HideNodeFrom(caller, *response->mutable_world());
    return absl::OkStatus();
  });
}

grpc::Status WorldService::DestroyWorld(grpc::ServerContext* context,
                                        const v1::DestroyWorldRequest* request,
                                        v1::DestroyWorldResponse* response) {
  const Carrier carrier = Carry(request, response);
  return guard_.Handle(*context, rpc::kDestroyWorld, carrier, [&](const Caller& caller) {
    FOOTFALL_RETURN_IF_ERROR(guard_.locator().Destroy(*caller.tenant, caller.world));
    // Until its last tick is over, it counts against the tenant's limits.
    if (const auto world = caller.World(); world.ok())
      (*world)->AwaitIdle(HostClock::now() + kLastTickPatience);
    return absl::OkStatus();
  });
}

grpc::Status WorldService::UploadGround(grpc::ServerContext* context,
                                        grpc::ServerReader<v1::UploadGroundRequest>* stream,
                                        v1::UploadGroundResponse* response) {
  const Carrier carrier = Carry(stream, response);
  return guard_.Handle(*context, rpc::kUploadGround, carrier, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    GroundCharge charge(guard_.host().limiter, caller.tenant->allowances);
    FOOTFALL_ASSIGN_OR_RETURN(v1::Ground source, ReceiveGround(*stream, charge));
    FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
    response->set_part_count(source.parts_size());
    FOOTFALL_ASSIGN_OR_RETURN(auto ground, guard_.host().threads.Build([&] {
      return BuildHostedGround(std::move(source), caller.convention);
    }));
    return guard_.locator().checkpointer().SetGround(*world, std::move(ground), std::move(charge));
  });
}

grpc::Status WorldService::ClaimWorld(grpc::ServerContext* context,
                                      const v1::ClaimWorldRequest* request,
                                      v1::ClaimWorldResponse* response) {
  const Carrier carrier = Carry(request, response);
  return guard_.Handle(*context, rpc::kClaimWorld, carrier, [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    FOOTFALL_ASSIGN_OR_RETURN(*response->mutable_world(),
                              guard_.locator().checkpointer().Claim(*world));
    return absl::OkStatus();
  });
}

grpc::Status WorldService::Tick(grpc::ServerContext* context, const v1::TickRequest* request,
                                v1::TickResponse* response) {
  return guard_.Handle(*context, rpc::kTick, Carry(request, response), [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    FOOTFALL_ASSIGN_OR_RETURN(const SharedReply reply,
                              world->Tick(request->inputs(), caller.convention));
    *response->mutable_outputs() = *reply;
    Metrics& metrics = guard_.host().metrics;
    metrics.BytesReceived(rpc::kTick.name).Increment(static_cast<double>(request->ByteSizeLong()));
    metrics.BytesSent(rpc::kTick.name).Increment(static_cast<double>(response->ByteSizeLong()));
    return absl::OkStatus();
  });
}

grpc::Status WorldService::Drive(
    grpc::ServerContext* context,
    grpc::ServerReaderWriter<v1::DriveResponse, v1::DriveRequest>* stream) {
  return guard_.Handle(*context, rpc::kDrive, Carry(stream), [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    Host& host = guard_.host();
    prometheus::Counter& bytes_received = host.metrics.BytesReceived(rpc::kDrive.name);
    prometheus::Counter& bytes_sent = host.metrics.BytesSent(rpc::kDrive.name);
    Pacer pacer(host.options.limits.ticks_per_s);
    for (ReusedMessage<v1::DriveRequest> request; stream->Read(&request.Renew());) {
      pacer.AwaitTurn();
      FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
      FOOTFALL_ASSIGN_OR_RETURN(
          const SharedReply reply,
          world->Tick(request->inputs(), caller.convention, request->unanswered_ticks()));
      SendInPieces(*reply, *stream, bytes_sent);
      bytes_received.Increment(static_cast<double>(request->ByteSizeLong()));
    }
    return absl::OkStatus();
  });
}

}  // namespace footfall
