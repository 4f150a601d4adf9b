#include "client/sdk/client.h"

#include <utility>

#include "client/sdk/internal/call_once.h"
#include "core/status_macros.h"
#include "footfall/v1/rig_service.grpc.pb.h"
#include "footfall/v1/usage_service.grpc.pb.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/clip.h"
#include "proto/wire/controls.h"
#include "proto/wire/fields.h"
#include "proto/wire/ground.h"
#include "proto/wire/rig.h"

namespace footfall {
namespace {

template <typename Response>
absl::StatusOr<std::shared_ptr<const Rig>> RigIn(const absl::StatusOr<Response>& response) {
  FOOTFALL_RETURN_IF_ERROR(response.status());
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, FromProto(response->rig()));
  return std::make_shared<const Rig>(std::move(rig));
}

WorldInfo InfoOf(const v1::WorldInfo& world) {
  return {.name = world.name(),
          .tick = world.tick(),
          .epoch = world.epoch(),
          .time_s = world.time_s(),
          .creature_count = static_cast<int>(world.creature_count()),
          .has_ground = world.has_ground(),
          .rate_hz = world.rate_hz(),
          .allows_shoves = world.allows_shoves(),
          .durable_tick = OptionalIf(world.has_durable_tick(), world.durable_tick()),
          .watcher_count = static_cast<int>(world.watcher_count()),
          .node = world.node(),
          .lease_epoch = world.lease_epoch()};
}

std::vector<v1::GroundChunk> ChunksOf(std::span<const GroundPart> parts) {
  v1::Ground ground;
  for (const GroundPart& part : parts) {
    std::visit([&](const auto& shape) { ToProto(shape, *ground.add_parts()); }, part);
  }
  return SplitGround(ground);
}

}  // namespace

Client::Client(const std::string& address, const ClientOptions& options)
    : connection_(std::make_shared<const Connection>(address, options)) {}

Client Client::In(Convention convention) const {
  Client other = *this;
  other.connection_ = std::make_shared<const Connection>(connection_->In(convention));
  return other;
}

Client Client::As(TokenSource token) const {
  Client other = *this;
  other.connection_ = std::make_shared<const Connection>(connection_->As(std::move(token)));
  return other;
}

Client Client::Reconnected() const {
  return Client(connection_->address(), connection_->options());
}

absl::StatusOr<std::shared_ptr<const Rig>> Client::RegisterRig(const Skeleton& skeleton,
                                                               const RigSpec& spec) const {
  v1::RegisterRigRequest request;
  ToProto(skeleton, *request.mutable_skeleton());
  ToProto(spec, *request.mutable_spec());
  return RigIn(CallOnce(*connection_, &v1::RigService::Stub::RegisterRig, std::nullopt, request));
}

absl::StatusOr<std::shared_ptr<const Rig>> Client::GetRig(uint64_t hash) const {
  v1::GetRigRequest request;
  request.set_id(hash);
  return RigIn(CallOnce(*connection_, &v1::RigService::Stub::GetRig, std::nullopt, request));
}

absl::StatusOr<ControlList> Client::ListControls(uint64_t rig_hash) const {
  v1::ListControlsRequest request;
  request.set_rig(rig_hash);
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::ListControlsResponse response,
      CallOnce(*connection_, &v1::RigService::Stub::ListControls, std::nullopt, request));
  ControlList list;
  FOOTFALL_RETURN_IF_ERROR(ReadControlLists(response, list));
  return list;
}

absl::StatusOr<std::shared_ptr<const Clip>> Client::RegisterClip(const Rig& rig,
                                                                 const ClipSource& source) const {
  FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection_->ForCall());
  v1::RigService::Stub stub(connection_->channel());
  v1::RegisterClipResponse response;
  const auto stream = stub.RegisterClip(context.get(), &response);
  std::vector<v1::ClipSource> pieces = SplitClip(source);
  v1::RegisterClipRequest request;
  request.set_rig(rig.hash);
  for (v1::ClipSource& piece : pieces) {
    request.set_last(&piece == &pieces.back());
    *request.mutable_source() = std::move(piece);
    if (!stream->Write(request)) break;
  }
  stream->WritesDone();
  FOOTFALL_RETURN_IF_ERROR(connection_->Explain(stream->Finish()));
  return std::make_shared<const Clip>(FromProto(response.clip()));
}

absl::StatusOr<std::shared_ptr<const Clip>> Client::GetClip(uint64_t hash) const {
  v1::GetClipRequest request;
  request.set_id(hash);
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::GetClipResponse response,
      CallOnce(*connection_, &v1::RigService::Stub::GetClip, std::nullopt, request));
  return std::make_shared<const Clip>(FromProto(response.clip()));
}

absl::Status Client::CreateWorld(const std::string& world, double rate_hz,
                                 const WorldRules& rules) const {
  v1::CreateWorldRequest request;
  request.set_rate_hz(rate_hz);
  request.set_allows_shoves(rules.allows_shoves);
  request.set_history_s(rules.history_s);
  return CallOnce(*connection_, &v1::WorldService::Stub::CreateWorld, world, request).status();
}

absl::StatusOr<std::vector<WorldInfo>> Client::ListWorlds() const {
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::ListWorldsResponse response,
      CallOnce(*connection_, &v1::WorldService::Stub::ListWorlds, std::nullopt));
  std::vector<WorldInfo> worlds;
  for (const v1::WorldInfo& world : response.worlds()) worlds.push_back(InfoOf(world));
  return worlds;
}

absl::StatusOr<WorldInfo> Client::GetWorld(const std::string& world) const {
  FOOTFALL_ASSIGN_OR_RETURN(const v1::GetWorldResponse response,
                            CallOnce(*connection_, &v1::WorldService::Stub::GetWorld, world));
  return InfoOf(response.world());
}

absl::StatusOr<WorldInfo> Client::ClaimWorld(const std::string& world) const {
  FOOTFALL_ASSIGN_OR_RETURN(const v1::ClaimWorldResponse response,
                            CallOnce(*connection_, &v1::WorldService::Stub::ClaimWorld, world));
  return InfoOf(response.world());
}

absl::Status Client::DestroyWorld(const std::string& world) const {
  return CallOnce(*connection_, &v1::WorldService::Stub::DestroyWorld, world).status();
}

absl::Status Client::UploadGround(const std::string& world,
                                  std::span<const GroundPart> parts) const {
  FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection_->ForCall(world));
  v1::WorldService::Stub stub(connection_->channel());
  v1::UploadGroundResponse response;
  const auto stream = stub.UploadGround(context.get(), &response);
  v1::UploadGroundRequest request;
  for (v1::GroundChunk& chunk : ChunksOf(parts)) {
    *request.mutable_chunk() = std::move(chunk);
    if (!stream->Write(request)) return connection_->Explain(stream->Finish());
  }
  request.clear_chunk();
  request.set_last(true);
  stream->WriteLast(request, {});
  return connection_->Explain(stream->Finish());
}

absl::StatusOr<TickStream> Client::Drive(const std::string& world,
                                         const DriveOptions& options) const {
  return TickStream::Open(*this, world, options);
}

absl::StatusOr<ServerUsage> Client::GetUsage() const {
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::GetUsageResponse usage,
      CallOnce(*connection_, &v1::UsageService::Stub::GetUsage, std::nullopt));
  return ServerUsage{.resident_bytes = usage.resident_bytes(),
                     .cpu_s = usage.cpu_s(),
                     .version = usage.version(),
                     .instruction_set = usage.instruction_set(),
                     .uptime_s = usage.uptime_s(),
                     .world_count = usage.world_count(),
                     .creature_count = usage.creature_count(),
                     .player_count = usage.player_count(),
                     .watcher_count = usage.watcher_count(),
                     .store_age_s = OptionalIf(usage.has_store_age_s(), usage.store_age_s())};
}

}  // namespace footfall
