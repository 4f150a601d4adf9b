#include "server/rpc/archive_service.h"

#include <deque>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "core/status_macros.h"
#include "proto/archive/unpacker.h"
#include "proto/wire/fields.h"
#include "server/auth/tokens.h"
#include "server/rpc/archive_sender.h"

namespace footfall {
namespace {

// All of them, before any is built, so that a slow caller holds up no other builder.
absl::StatusOr<PieceSource> ReceivePieces(grpc::ServerReader<v1::LoadWorldRequest>& stream,
                                          Allowance::Share& arriving) {
  constexpr size_t kBytesPerPiece = 256;
  auto pieces = std::make_shared<std::deque<v1::ArchivePiece>>();
  for (v1::LoadWorldRequest request;
       (pieces->empty() || !pieces->back().has_end()) && stream.Read(&request);) {
    FOOTFALL_RETURN_IF_ERROR(arriving.Grow(kBytesPerPiece + request.SpaceUsedLong()));
    if (pieces->empty())
      FOOTFALL_RETURN_IF_ERROR(CheckFirstPiece(v1::ARCHIVE_KIND_SNAPSHOT, request.piece()));
    pieces->push_back(std::move(*request.mutable_piece()));
  }
  return PieceSource([pieces]() -> absl::StatusOr<v1::ArchivePiece> {
    if (pieces->empty()) return TruncatedArchive(v1::ARCHIVE_KIND_SNAPSHOT);
    v1::ArchivePiece piece = std::move(pieces->front());
    pieces->pop_front();
    return piece;
  });
}

// Adds the world with its rigs and clips, or nothing.
absl::StatusOr<SharedWorld> AdmitArchive(const Caller& caller, WorldLocator& locator,
                                         const Unpacker& archive, Session session) {
  Tenant& tenant = *caller.tenant;
  const Assets assets = {tenant.name, archive.rigs(), archive.clips()};
  // Any of those ids that the store has are loaded first, to be compared and not replaced.
  absl::Status found;
  const auto load = [&](const absl::Status& status) {
    if (absl::IsUnavailable(status)) found = status;
  };
  for (const SharedRig& rig : assets.rigs) load(tenant.library.FindRig(rig->id).status());
  for (const SourcedClip& clip : assets.clips)
    load(tenant.library.FindClip(clip.clip->id).status());
  FOOTFALL_RETURN_IF_ERROR(found);
  return locator.Create(tenant, caller.world, {SettingsIn(archive.header()), std::move(session)},
                        assets);
}

}  // namespace

grpc::Status ArchiveService::SaveWorld(grpc::ServerContext* context,
                                       const v1::SaveWorldRequest* request,
                                       grpc::ServerWriter<v1::SaveWorldResponse>* stream) {
  return guard_.Handle(*context, rpc::kSaveWorld, Carry(request, stream),
                       [&](const Caller& caller) {
                         FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
                         return SendSnapshot(*world, *stream);
                       });
}

grpc::Status ArchiveService::LoadWorld(grpc::ServerContext* context,
                                       grpc::ServerReader<v1::LoadWorldRequest>* stream,
                                       v1::LoadWorldResponse* response) {
  const Carrier carrier = Carry(stream, response);
  return guard_.Handle(*context, rpc::kLoadWorld, carrier, [&](const Caller& caller) {
    // Before a long upload.
    FOOTFALL_RETURN_IF_ERROR(caller.tenant->worlds.CheckRoomFor(caller.world));
    Allowance::Share arriving(caller.tenant->allowances.bytes);
    FOOTFALL_ASSIGN_OR_RETURN(PieceSource pieces, ReceivePieces(*stream, arriving));
    FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
    Unpacker archive(v1::ARCHIVE_KIND_SNAPSHOT, std::move(pieces));
    FOOTFALL_ASSIGN_OR_RETURN(Session session,
                              guard_.host().threads.Build([&] { return archive.Open(); }));
    // A snapshot has only an end.
    FOOTFALL_RETURN_IF_ERROR(archive.NextTick(session).status());
    arriving.Set(0);
    FOOTFALL_ASSIGN_OR_RETURN(const auto world,
                              AdmitArchive(caller, guard_.locator(), archive, std::move(session)));
    response->set_same_bits(archive.same_bits());
    FOOTFALL_ASSIGN_OR_RETURN(*response->mutable_world(), world->Describe());
    return absl::OkStatus();
  });
}

grpc::Status ArchiveService::RecordWorld(grpc::ServerContext* context,
                                         const v1::RecordWorldRequest* request,
                                         grpc::ServerWriter<v1::RecordWorldResponse>* stream) {
  const Carrier carrier = Carry(request, stream);
  return guard_.Handle(*context, rpc::kRecordWorld, carrier, [&](const Caller& caller) {
    if (!(request->max_duration_s() >= 0)) return FieldError("max_duration_s", "must be 0 or more");
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    prometheus::Gauge& recorders = guard_.host().metrics.recorders;
    recorders.Increment();
    const absl::Cleanup leave = [&] { recorders.Decrement(); };
    return SendRecording(*world, *request, caller.grant, *context, *stream);
  });
}

}  // namespace footfall
