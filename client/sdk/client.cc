#include "client/sdk/client.h"

#include <utility>

#include "client/sdk/internal/call_once.h"
#include "client/sdk/internal/creature_on_disk.h"
#include "client/sdk/internal/messages.h"
#include "core/convention/convert.h"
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

constexpr size_t kCreaturePieceBytes = size_t{256} << 10;  // Within any server's limit.

// A rig is built in the core's convention, so the call is made in that, and converted here.
template <typename Request, typename Method>
absl::StatusOr<std::shared_ptr<const Rig>> CallForRig(const Connection& connection, Method method,
                                                      const Request& request) {
  FOOTFALL_ASSIGN_OR_RETURN(
      const auto response,
      CallOnce(connection.WithConvention(Convention::kGltf), method, std::nullopt, request));
  FOOTFALL_ASSIGN_OR_RETURN(auto rig, ReadWholeRig(response.rig()));
  return RigForCaller(std::move(rig), connection.options().convention);
}

}  // namespace

Client::Client(const std::string& address, const ClientOptions& options)
    : connection_(std::make_shared<const Connection>(address, options)) {}

Client Client::WithConvention(Convention convention) const {
  Client other = *this;
  other.connection_ = std::make_shared<const Connection>(connection_->WithConvention(convention));
  return other;
}

Client Client::WithToken(TokenSource token) const {
  Client other = *this;
  other.connection_ = std::make_shared<const Connection>(connection_->WithToken(std::move(token)));
  return other;
}

Client Client::Reconnected() const {
  return Client(connection_->address(), connection_->options());
}

absl::StatusOr<std::shared_ptr<const Rig>> Client::RegisterRig(const Skeleton& skeleton,
                                                               const RigSpec& spec) const {
  v1::RegisterRigRequest request;
  const Convention convention = connection_->options().convention;
  ToProto(ToCore(convention, skeleton), *request.mutable_skeleton());
  ToProto(ToCore(convention, spec), *request.mutable_spec());
  return CallForRig(*connection_, &v1::RigService::Stub::RegisterRig, request);
}

absl::StatusOr<std::shared_ptr<const Rig>> Client::GetRig(uint64_t id) const {
  v1::GetRigRequest request;
  request.set_id(id);
  return CallForRig(*connection_, &v1::RigService::Stub::GetRig, request);
}

absl::StatusOr<ControlList> Client::ListControls(uint64_t rig_id) const {
  v1::ListControlsRequest request;
  request.set_rig(rig_id);
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::ListControlsResponse response,
      CallOnce(*connection_, &v1::RigService::Stub::ListControls, std::nullopt, request));
  ControlList list;
  ReadControlLists(response, list);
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
  request.set_rig(rig.id);
  for (v1::ClipSource& piece : pieces) {
    request.set_last(&piece == &pieces.back());
    *request.mutable_source() = std::move(piece);
    if (!stream->Write(request)) break;
  }
  stream->WritesDone();
  FOOTFALL_RETURN_IF_ERROR(connection_->Explain(stream->Finish()));
  return std::make_shared<const Clip>(FromProto(response.clip()));
}

absl::StatusOr<std::shared_ptr<const Clip>> Client::GetClip(uint64_t id) const {
  v1::GetClipRequest request;
  request.set_id(id);
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::GetClipResponse response,
      CallOnce(*connection_, &v1::RigService::Stub::GetClip, std::nullopt, request));
  return std::make_shared<const Clip>(FromProto(response.clip()));
}

absl::StatusOr<CreatureAssets> Client::RegisterCreature(std::string_view file_bytes) const {
  FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context,
                            connection_->WithConvention(Convention::kGltf).ForCall());
  v1::RigService::Stub stub(connection_->channel());
  v1::RegisterCreatureResponse response;
  const auto stream = stub.RegisterCreature(context.get(), &response);
  for (v1::RegisterCreatureRequest request; !request.last();) {
    request.set_data(std::string(file_bytes.substr(0, kCreaturePieceBytes)));
    file_bytes.remove_prefix(request.data().size());
    request.set_last(file_bytes.empty());
    if (!stream->Write(request)) break;
  }
  stream->WritesDone();
  FOOTFALL_RETURN_IF_ERROR(connection_->Explain(stream->Finish()));

  const Convention convention = connection_->options().convention;
  FOOTFALL_ASSIGN_OR_RETURN(auto rig, ReadWholeRig(response.rig()));
  CreatureAssets creature = {RigForCaller(std::move(rig), convention)};
  for (const v1::ClipSummary& clip : response.clips()) {
    creature.clips.push_back(std::make_shared<const Clip>(FromCore(convention, FromProto(clip))));
  }
  return creature;
}

absl::StatusOr<CreatureAssets> Client::RegisterCreatureFile(const std::string& path) const {
  return RegisterFromDisk(path, [&](std::string_view bytes) { return RegisterCreature(bytes); });
}

absl::Status Client::CreateWorld(const std::string& world, const WorldOptions& options) const {
  v1::CreateWorldRequest request;
  request.set_rate_hz(options.rate_hz);
  request.set_allows_shoves(options.allows_shoves);
  request.set_history_s(options.history_s);
  return CallOnce(*connection_, &v1::WorldService::Stub::CreateWorld, world, request).status();
}

absl::StatusOr<std::vector<WorldInfo>> Client::ListWorlds() const {
  std::vector<WorldInfo> worlds;
  v1::ListWorldsRequest request;
  do {
    FOOTFALL_ASSIGN_OR_RETURN(
        const v1::ListWorldsResponse page,
        CallOnce(*connection_, &v1::WorldService::Stub::ListWorlds, std::nullopt, request));
    for (const v1::WorldInfo& world : page.worlds()) worlds.push_back(ReadWorldInfo(world));
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return worlds;
}

absl::StatusOr<WorldInfo> Client::GetWorld(const std::string& world) const {
  FOOTFALL_ASSIGN_OR_RETURN(const v1::GetWorldResponse response,
                            CallOnce(*connection_, &v1::WorldService::Stub::GetWorld, world));
  return ReadWorldInfo(response.world());
}

absl::StatusOr<WorldInfo> Client::ClaimWorld(const std::string& world) const {
  FOOTFALL_ASSIGN_OR_RETURN(const v1::ClaimWorldResponse response,
                            CallOnce(*connection_, &v1::WorldService::Stub::ClaimWorld, world));
  return ReadWorldInfo(response.world());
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
  for (v1::GroundChunk& chunk : SplitGround(WriteGround(parts))) {
    *request.mutable_chunk() = std::move(chunk);
    if (!stream->Write(request)) return connection_->Explain(stream->Finish());
  }
  request.clear_chunk();
  request.set_last(true);
  stream->WriteLast(request, {});
  return connection_->Explain(stream->Finish());
}

absl::StatusOr<TickStream> Client::Drive(const std::string& world,
                                         const TickStreamOptions& options) const {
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
