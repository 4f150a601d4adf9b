#include "server/rpc/archive_service.h"

#include <chrono>
#include <utility>

#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/rpc/call.h"
#include "server/rpc/world_info.h"

namespace footfall {
namespace {

// The synchronous server does not wake a handler whose caller has gone.
constexpr std::chrono::milliseconds kRecorderPoll{100};

absl::Status CallerHasGone() { return absl::CancelledError("the caller has gone"); }

// Packs the world as it is now, and gives the tape of the ticks that follow.
absl::StatusOr<std::shared_ptr<Tape>> BeginArchive(v1::ArchiveKind kind, ServedWorld& world,
                                                   Packer& packer) {
  FOOTFALL_ASSIGN_OR_RETURN(const ServedWorld::Capture capture,
                            world.Record(/*ticks_too=*/kind == v1::ARCHIVE_KIND_RECORDING));
  v1::ArchiveHeader header;
  header.set_kind(kind);
  header.set_rate_hz(world.settings().rate_hz);
  header.set_allows_shoves(world.settings().allows_shoves);
  header.set_history_s(world.settings().history_s);
  FOOTFALL_RETURN_IF_ERROR(packer.Open(header, capture.start));
  return capture.tape;
}

WorldSettings SettingsIn(const v1::ArchiveHeader& header) {
  return {header.rate_hz(), header.allows_shoves(), header.history_s()};
}

PieceSource PiecesIn(grpc::ServerReader<v1::LoadWorldRequest>& stream) {
  return [&stream]() -> absl::StatusOr<v1::ArchivePiece> {
    v1::LoadWorldRequest request;
    if (!stream.Read(&request)) return TruncatedArchive(v1::ARCHIVE_KIND_SNAPSHOT);
    return std::move(*request.mutable_piece());
  };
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
                                       const v1::SaveWorldRequest* /*request*/,
                                       grpc::ServerWriter<v1::SaveWorldResponse>* stream) {
  return Handle(metrics_, "SaveWorld", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    Packer packer = PackerFor(*world, [&](const v1::ArchivePiece& piece) {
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
  return Handle(metrics_, "LoadWorld", [&] {
    FOOTFALL_ASSIGN_OR_RETURN(const WorldKey key, WorldKeyOf(*context));
    FOOTFALL_RETURN_IF_ERROR(worlds_.CheckRoomFor(key));  // Before a long upload.
    Unpacker archive(v1::ARCHIVE_KIND_SNAPSHOT, PiecesIn(*stream));
    FOOTFALL_ASSIGN_OR_RETURN(Session session, archive.Open());
    FOOTFALL_RETURN_IF_ERROR(archive.NextTick(session).status());  // A snapshot has only an end.
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, Admit(key, archive, std::move(session)));
    DescribeWorld(*world, *response->mutable_world());
    response->set_same_bits(archive.same_bits());
    return absl::OkStatus();
  });
}

grpc::Status ArchiveService::RecordWorld(grpc::ServerContext* context,
                                         const v1::RecordWorldRequest* request,
                                         grpc::ServerWriter<v1::RecordWorldResponse>* stream) {
  return Handle(metrics_, "RecordWorld", [&] {
    if (!(request->max_duration_s() >= 0)) return FieldError("max_duration_s", "must be 0 or more");
    FOOTFALL_ASSIGN_OR_RETURN(const auto world, WorldOf(*context, worlds_));
    RecordingSender sender(*stream);
    Packer packer = PackerFor(*world, [&](const auto& piece) { return sender.Add(piece); });
    FOOTFALL_ASSIGN_OR_RETURN(const auto tape,
                              BeginArchive(v1::ARCHIVE_KIND_RECORDING, *world, packer));
    while (!sender.Reached(*request)) {
      FOOTFALL_RETURN_IF_ERROR(sender.Flush());
      FOOTFALL_ASSIGN_OR_RETURN(const SharedTick tick, NextOnTape(*tape, *context));
      if (tick == nullptr) break;
      FOOTFALL_RETURN_IF_ERROR(packer.Add(*tick));
      sender.Count(*tick);
    }
    tape->End();
    FOOTFALL_RETURN_IF_ERROR(packer.End());
    return sender.Flush();
  });
}

Packer ArchiveService::PackerFor(const ServedWorld& world, PieceSink sink) const {
  const std::string& tenant = world.key().tenant;
  return {[this, tenant](uint64_t id) { return rigs_.Find(tenant, id); },
          [this, tenant](uint64_t id) { return clips_.FindSourced(tenant, id); }, std::move(sink)};
}

absl::StatusOr<std::shared_ptr<ServedWorld>> ArchiveService::Admit(const WorldKey& key,
                                                                   const Unpacker& archive,
                                                                   Session session) {
  absl::StatusOr<std::shared_ptr<ServedWorld>> world;
  FOOTFALL_RETURN_IF_ERROR(rigs_.AdoptIf(key.tenant, archive.rigs(), [&] {
    return clips_.AdoptIf(key.tenant, archive.clips(), [&] {
      world = worlds_.Create(key, SettingsIn(archive.header()), std::move(session));
      return world.status();
    });
  }));
  return world;
}

}  // namespace footfall
