#include "server/rpc/archive_sender.h"

#include <chrono>
#include <utility>

#include "core/status_macros.h"
#include "proto/archive/packer.h"
#include "server/auth/tokens.h"
#include "server/rpc/caller.h"

namespace footfall {
namespace {

// The synchronous server does not wake a handler whose caller has gone.
constexpr std::chrono::milliseconds kRecorderPoll{100};

v1::ArchiveHeader HeaderOf(v1::ArchiveKind kind, const ServedWorld& world) {
  v1::ArchiveHeader header;
  header.set_kind(kind);
  WriteSettings(world.settings(), header);
  return header;
}

// Sends each piece with how far the recording has got. It holds one back, since a tick counts only
// with its last.
class RecordingSender {
 public:
  RecordingSender(ServedWorld& world, const v1::RecordWorldRequest& request,
                  grpc::ServerWriter<v1::RecordWorldResponse>& stream)
      : world_(world), request_(request), stream_(stream) {}

  absl::Status Start() {
    FOOTFALL_ASSIGN_OR_RETURN(const ServedWorld::Capture capture,
                              world_.Record(request_.resumable()));
    queue_ = capture.queue;
    cursor_.set_last_tick(capture.tick);
    FOOTFALL_RETURN_IF_ERROR(
        packer_.Open(HeaderOf(v1::ARCHIVE_KIND_RECORDING, world_), capture.start));
    return FlushWithCursor();
  }

  absl::Status Resume() {
    cursor_ = request_.resume();
    FOOTFALL_ASSIGN_OR_RETURN(queue_, world_.ResumeRecording(cursor_.id(), cursor_.last_tick()));
    packer_.Resume({cursor_.rigs().begin(), cursor_.rigs().end()},
                   {cursor_.clips().begin(), cursor_.clips().end()});
    cursor_.clear_rigs();
    cursor_.clear_clips();
    return FlushWithCursor();  // A world that has moved knows it by a new id.
  }

  absl::Status SendTicks(const Grant& grant, const grpc::ServerContext& context) {
    while (!ReachedALimit()) {
      while (!queue_->Await(cursor_.last_tick(), kRecorderPoll)) {
        if (context.IsCancelled()) return CallerHasGone();
      }
      FOOTFALL_ASSIGN_OR_RETURN(const SharedTick tick, queue_->After(cursor_.last_tick()));
      if (tick == nullptr) break;
      FOOTFALL_RETURN_IF_ERROR(CheckInDate(grant));
      FOOTFALL_RETURN_IF_ERROR(packer_.Add(*tick));
      cursor_.set_last_tick(tick->tick);
      cursor_.set_ticks(cursor_.ticks() + 1);
      cursor_.set_duration_s(cursor_.duration_s() + tick->dt_s);
      FOOTFALL_RETURN_IF_ERROR(FlushWithCursor());
    }
    queue_->End();
    FOOTFALL_RETURN_IF_ERROR(packer_.End());
    return Flush();
  }

 private:
  absl::Status Hold(const v1::ArchivePiece& piece) {
    FOOTFALL_RETURN_IF_ERROR(Flush());
    *held_.mutable_piece() = piece;
    return absl::OkStatus();
  }

  absl::Status FlushWithCursor() {
    cursor_.set_id(queue_->id());
    if (queue_->resumable()) *held_.mutable_cursor() = cursor_;
    cursor_.clear_rigs();
    cursor_.clear_clips();
    return Flush();
  }

  absl::Status Flush() {
    if (!held_.has_piece() && !held_.has_cursor()) return absl::OkStatus();
    held_.set_ticks(cursor_.ticks());
    held_.set_duration_s(cursor_.duration_s());
    return stream_.Write(std::exchange(held_, {})) ? absl::OkStatus() : CallerHasGone();
  }

  bool ReachedALimit() const {
    if (cursor_.ticks() == 0) return false;
    const double rounded_s = cursor_.duration_s() + kMinTickS / 2;  // It is a sum of time steps.
    return cursor_.ticks() == request_.max_ticks() ||
           (request_.max_duration_s() > 0 && rounded_s >= request_.max_duration_s());
  }

  ServedWorld& world_;
  const v1::RecordWorldRequest& request_;
  grpc::ServerWriter<v1::RecordWorldResponse>& stream_;
  std::shared_ptr<RecordQueue> queue_;
  v1::RecordCursor cursor_;  // Its lists have only what the caller has not been told of.
  v1::RecordWorldResponse held_;
  Packer packer_{[this](uint64_t id) {
                   cursor_.add_rigs(id);
                   return world_.library().FindRig(id);
                 },
                 [this](uint64_t id) {
                   cursor_.add_clips(id);
                   return world_.library().FindSourcedClip(id);
                 },
                 [this](const v1::ArchivePiece& piece) { return Hold(piece); }};
};

}  // namespace

absl::Status SendSnapshot(ServedWorld& world, grpc::ServerWriter<v1::SaveWorldResponse>& stream) {
  FOOTFALL_ASSIGN_OR_RETURN(const ServedWorld::Capture capture, world.Record(/*resumable=*/false));
  capture.queue->End();  // It only keeps the call's place.
  Packer packer([&](uint64_t id) { return world.library().FindRig(id); },
                [&](uint64_t id) { return world.library().FindSourcedClip(id); },
                [&](const v1::ArchivePiece& piece) {
                  v1::SaveWorldResponse response;
                  *response.mutable_piece() = piece;
                  return stream.Write(response) ? absl::OkStatus() : CallerHasGone();
                });
  FOOTFALL_RETURN_IF_ERROR(packer.Open(HeaderOf(v1::ARCHIVE_KIND_SNAPSHOT, world), capture.start));
  return packer.End();
}

absl::Status SendRecording(ServedWorld& world, const v1::RecordWorldRequest& request,
                           const Grant& grant, const grpc::ServerContext& context,
                           grpc::ServerWriter<v1::RecordWorldResponse>& stream) {
  RecordingSender sender(world, request, stream);
  FOOTFALL_RETURN_IF_ERROR(request.has_resume() ? sender.Resume() : sender.Start());
  return sender.SendTicks(grant, context);
}

}  // namespace footfall
