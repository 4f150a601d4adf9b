#include "server/rpc/archive_service.h"

#include <chrono>
#include <deque>
#include <utility>

#include "core/status_macros.h"
#include "proto/archive/packer.h"
#include "proto/archive/unpacker.h"
#include "proto/wire/fields.h"
#include "server/access/tokens.h"
#include "server/hosting/world_info.h"

namespace footfall {
namespace {

// The synchronous server does not wake a handler whose caller has gone.
constexpr std::chrono::milliseconds kRecorderPoll{100};

Packer PackerFor(Library& library, PieceSink sink) {
  return {[&library](uint64_t id) { return library.FindRig(id); },
          [&library](uint64_t id) { return library.FindSourcedClip(id); }, std::move(sink)};
}

// Packs the world as it is now, and gives the tape of the ticks that follow.
absl::StatusOr<std::shared_ptr<Tape>> BeginArchive(v1::ArchiveKind kind, ServedWorld& world,
                                                   Packer& packer) {
  FOOTFALL_ASSIGN_OR_RETURN(const ServedWorld::Capture capture,
                            world.Record(/*ticks_too=*/kind == v1::ARCHIVE_KIND_RECORDING));
  v1::ArchiveHeader header;
  header.set_kind(kind);
  WriteSettings(world.settings(), header);
  FOOTFALL_RETURN_IF_ERROR(packer.Open(header, capture.start));
  return capture.tape;
}

// All of them, before any is built, so that a slow caller holds up no other builder.
absl::StatusOr<PieceSource> ReceivePieces(grpc::ServerReader<v1::LoadWorldRequest>& stream,
                                          Allowance::Share& arriving) {
  constexpr size_t kBytesPerPiece = 256;
  auto pieces = std::make_shared<std::deque<v1::ArchivePiece>>();
  for (v1::LoadWorldRequest request;
       (pieces->empty() || !pieces->back().has_end()) && stream.Read(&request);) {
    FOOTFALL_RETURN_IF_ERROR(arriving.Grow(kBytesPerPiece + request.ByteSizeLong()));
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
absl::StatusOr<SharedWorld> AdmitArchive(const Caller& caller, Placement& placement,
                                         const Unpacker& archive, Session session) {
  Tenant& tenant = *caller.tenant;
  WorldSeed seed = {SettingsIn(archive.header()), std::move(session)};
  absl::StatusOr<SharedWorld> world;
  FOOTFALL_RETURN_IF_ERROR(placement.Found(tenant, caller.world, [&](auto lease) {
    seed.lease = lease;
    return tenant.library.Adopt(archive.rigs(), archive.clips(), Admission::kWithinLimits, [&] {
      world = tenant.worlds.Create(caller.world, std::move(seed));
      return world.status();
    });
  }));
  return world;
}

// Sends each piece with how far the recording has got. It holds one back, since a tick counts only
// with its last.
class RecordingSender {
 public:
  explicit RecordingSender(grpc::ServerWriter<v1::RecordWorldResponse>& stream) : stream_(stream) {}

  absl::Status Add(const v1::ArchivePiece& piece) {
    FOOTFALL_RETURN_IF_ERROR(Flush());
    *held_.mutable_piece() = piece;
    return absl::OkStatus();
  }

  void Count(const CapturedTick& tick) {
    held_.set_ticks(held_.ticks() + 1);
    held_.set_duration_s(held_.duration_s() + tick.dt_s);
  }

  absl::Status Flush() {
    if (held_.has_piece() && !stream_.Write(held_)) return CallerHasGone();
    held_.clear_piece();
    return absl::OkStatus();
  }

  bool Reached(const v1::RecordWorldRequest& limits) const {
    if (held_.ticks() == 0) return false;
    const double rounded_s = held_.duration_s() + kMinTickS / 2;  // It is a sum of time steps.
    return held_.ticks() == limits.max_ticks() ||
           (limits.max_duration_s() > 0 && rounded_s >= limits.max_duration_s());
  }

 private:
  grpc::ServerWriter<v1::RecordWorldResponse>& stream_;
  v1::RecordWorldResponse held_;
};

absl::StatusOr<SharedTick> NextOnTape(Tape& tape, const grpc::ServerContext& context) {
  while (!tape.Await(kRecorderPoll)) {
    if (context.IsCancelled()) return CallerHasGone();
  }
  return tape.Pop();
}

}  // namespace

grpc::Status ArchiveService::SaveWorld(grpc::ServerContext* context,
                                       const v1::SaveWorldRequest* request,
                                       grpc::ServerWriter<v1::SaveWorldResponse>* stream) {
  return gate_.Handle(*context, rpc::kSaveWorld, Carry(request, stream), [&](const Caller& caller) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    Packer packer = PackerFor(caller.tenant->library, [&](const v1::ArchivePiece& piece) {
      v1::SaveWorldResponse response;
      *response.mutable_piece() = piece;
      return stream->Write(response) ? absl::OkStatus() : CallerHasGone();
    });
    FOOTFALL_ASSIGN_OR_RETURN(const auto tape,
                              BeginArchive(v1::ARCHIVE_KIND_SNAPSHOT, *world, packer));
    return packer.End();
  });
}

grpc::Status ArchiveService::LoadWorld(grpc::ServerContext* context,
                                       grpc::ServerReader<v1::LoadWorldRequest>* stream,
                                       v1::LoadWorldResponse* response) {
  const Carrier carrier = Carry(stream, response);
  return gate_.Handle(*context, rpc::kLoadWorld, carrier, [&](const Caller& caller) {
    // Before a long upload.
    FOOTFALL_RETURN_IF_ERROR(caller.tenant->worlds.CheckRoomFor(caller.world));
    Allowance::Share arriving(caller.tenant->allowances.bytes);
    FOOTFALL_ASSIGN_OR_RETURN(PieceSource pieces, ReceivePieces(*stream, arriving));
    FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
    Unpacker archive(v1::ARCHIVE_KIND_SNAPSHOT, std::move(pieces));
    FOOTFALL_ASSIGN_OR_RETURN(Session session,
                              gate_.host().threads.Build([&] { return archive.Open(); }));
    // A snapshot has only an end.
    FOOTFALL_RETURN_IF_ERROR(archive.NextTick(session).status());
    arriving.Set(0);
    FOOTFALL_ASSIGN_OR_RETURN(const auto world,
                              AdmitArchive(caller, gate_.placement(), archive, std::move(session)));
    FOOTFALL_RETURN_IF_ERROR(keeper_.KeepWorld(caller.tenant, *world));
    response->set_same_bits(archive.same_bits());
    return DescribeWorld(*world, *response->mutable_world());
  });
}

grpc::Status ArchiveService::RecordWorld(grpc::ServerContext* context,
                                         const v1::RecordWorldRequest* request,
                                         grpc::ServerWriter<v1::RecordWorldResponse>* stream) {
  const Carrier carrier = Carry(request, stream);
  return gate_.Handle(*context, rpc::kRecordWorld, carrier, [&](const Caller& caller) {
    if (!(request->max_duration_s() >= 0)) return FieldError("max_duration_s", "must be 0 or more");
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, caller.World());
    RecordingSender sender(*stream);
    Packer packer =
        PackerFor(caller.tenant->library, [&](const auto& piece) { return sender.Add(piece); });
    FOOTFALL_ASSIGN_OR_RETURN(const auto tape,
                              BeginArchive(v1::ARCHIVE_KIND_RECORDING, *world, packer));
    while (!sender.Reached(*request)) {
      FOOTFALL_RETURN_IF_ERROR(sender.Flush());
      FOOTFALL_ASSIGN_OR_RETURN(const SharedTick tick, NextOnTape(*tape, *context));
      if (tick == nullptr) break;
      FOOTFALL_RETURN_IF_ERROR(CheckInDate(caller.grant));
      FOOTFALL_RETURN_IF_ERROR(packer.Add(*tick));
      sender.Count(*tick);
    }
    tape->End();
    FOOTFALL_RETURN_IF_ERROR(packer.End());
    return sender.Flush();
  });
}

}  // namespace footfall
