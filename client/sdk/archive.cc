#include "client/sdk/archive.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "client/sdk/internal/archive_file.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/messages.h"
#include "client/sdk/internal/retries.h"
#include "core/status_macros.h"
#include "footfall/v1/archive_service.grpc.pb.h"
#include "proto/archive/framing.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

// The responses of a call that streams them. Destroying it cancels the call.
template <typename Response>
class Download {
 public:
  Download() = default;
  Download(const Download&) = delete;
  Download& operator=(const Download&) = delete;
  ~Download() {
    if (!stream_) return;
    Cancel();
    while (Next().ok()) continue;
  }

  template <typename Request, typename Method>
  void Open(const Client& client, Connection::Context context, Method method,
            const Request& request) {
    connection_ = client.connection();
    context_ = std::move(context);
    stream_ = (v1::ArchiveService::Stub(connection_->channel()).*method)(context_.get(), request);
  }

  // An archive's end is a piece, so a stream that has no more has failed.
  absl::Status Next() {
    if (!end_.ok() || stream_->Read(&response_)) return end_;
    end_ = connection_->Explain(stream_->Finish());
    if (end_.ok()) end_ = StreamEnded();
    return end_;
  }

  const Response& response() const { return response_; }
  void Cancel() { context_->TryCancel(); }

 private:
  std::shared_ptr<const Connection> connection_;
  Connection::Context context_;
  std::unique_ptr<grpc::ClientReader<Response>> stream_;
  Response response_;
  absl::Status end_;
};

// Stops early, and with no error, if the server has ended the call.
absl::Status UploadPieces(std::istream& in, grpc::ClientWriter<v1::LoadWorldRequest>& stream) {
  const PieceSource source = FramesFrom(in, v1::ARCHIVE_KIND_SNAPSHOT);
  v1::LoadWorldRequest request;
  do {
    FOOTFALL_ASSIGN_OR_RETURN(*request.mutable_piece(), source());
  } while (stream.Write(request) && !request.piece().has_end());
  return absl::OkStatus();
}

}  // namespace

absl::Status SaveWorld(const Client& client, const std::string& world, std::ostream& out) {
  FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, client.connection()->ForCall(world));
  Download<v1::SaveWorldResponse> download;
  download.Open(client, std::move(context), &v1::ArchiveService::Stub::SaveWorld,
                v1::SaveWorldRequest());
  const PieceSink sink = FramesTo(out);
  while (!download.response().piece().has_end()) {
    FOOTFALL_RETURN_IF_ERROR(download.Next());
    FOOTFALL_RETURN_IF_ERROR(sink(download.response().piece()));
  }
  download.Next().IgnoreError();  // Once the call has ended, it counts against no limit.
  return absl::OkStatus();
}

absl::Status SaveWorld(const Client& client, const std::string& world,
                       const std::filesystem::path& file) {
  return WriteArchiveFile(file, [&](std::ostream& out) { return SaveWorld(client, world, out); });
}

absl::StatusOr<LoadedWorld> LoadWorld(const Client& client, const std::string& world,
                                      std::istream& in) {
  const Connection& connection = *client.connection();
  FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection.ForCall(world));
  v1::ArchiveService::Stub stub(connection.channel());
  v1::LoadWorldResponse response;
  const auto stream = stub.LoadWorld(context.get(), &response);
  absl::Status status = UploadPieces(in, *stream);  // The server loads nothing that has no end.
  stream->WritesDone();
  status.Update(connection.Explain(stream->Finish()));
  FOOTFALL_RETURN_IF_ERROR(status);
  return LoadedWorld{ReadWorldInfo(response.world()), response.same_bits()};
}

absl::StatusOr<LoadedWorld> LoadWorld(const Client& client, const std::string& world,
                                      const std::filesystem::path& file) {
  FOOTFALL_ASSIGN_OR_RETURN(std::ifstream in, OpenArchiveFile(file));
  return LoadWorld(client, world, in);
}

struct Recorder::Call {
  Call(Client given, std::string name, const ResumeOptions& resuming)
      : client(std::move(given)), world(std::move(name)), retries(resuming.give_up_after) {}

  // It has the first response.
  absl::Status Open(const Client& through) {
    FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, through.connection()->ForStream(world));
    std::unique_lock lock(mutex);
    if (stopped) return absl::CancelledError("the recorder was stopped");
    download.emplace().Open(through, std::move(context), &v1::ArchiveService::Stub::RecordWorld,
                            request);
    lock.unlock();
    return download->Next();
  }

  // Gives why the recording cannot go on, which for a stop in an outage is still the outage.
  absl::Status Resume(absl::Status cut) {
    while (request.has_resume() && !absl::IsResourceExhausted(cut)) {
      FOOTFALL_ASSIGN_OR_RETURN(const auto pause, retries.After(cut));
      std::unique_lock lock(mutex);
      if (stopping.wait_for(lock, pause, [this] { return stopped; })) break;
      lock.unlock();
      absl::Status status = Open(client.Reconnected());
      if (status.ok()) retries.Reset();
      if (status.ok()) return status;
      if (!absl::IsCancelled(status)) cut = status;
    }
    return cut;
  }

  bool WasStoppedBy(const absl::Status& end) {
    const std::lock_guard lock(mutex);
    return stopped && absl::IsCancelled(end);
  }

  const Client client;
  const std::string world;
  v1::RecordWorldRequest request;
  Retries retries;
  bool written = false;

  std::mutex mutex;
  std::condition_variable stopping;
  bool stopped = false;
  std::optional<Download<v1::RecordWorldResponse>> download;  // Replaced under the mutex.
};

absl::StatusOr<Recorder> Recorder::Start(const Client& client, const std::string& world,
                                         const RecordLimits& limits,
                                         const ResumeOptions& resuming) {
  FOOTFALL_RETURN_IF_ERROR(CheckResumeOptions(resuming));
  auto call = std::make_unique<Call>(client, world, resuming);
  call->request.set_max_ticks(limits.ticks);
  call->request.set_max_duration_s(limits.duration_s);
  call->request.set_resumable(true);
  FOOTFALL_RETURN_IF_ERROR(call->Open(client));
  return Recorder(std::move(call));
}

Recorder::Recorder(std::unique_ptr<Call> call) : call_(std::move(call)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

absl::StatusOr<Recorded> Recorder::WriteTo(std::ostream& out) {
  if (std::exchange(call_->written, true)) {
    return absl::FailedPreconditionError("this recorder has been used");
  }
  const PieceSink sink = FramesTo(out);
  Recorded recorded;
  bool has_state = false;
  std::vector<v1::ArchivePiece> pieces;  // Those of a tick wait until it is whole.
  while (recorded.cut.ok()) {
    const v1::RecordWorldResponse& response = call_->download->response();
    if (response.has_piece()) pieces.push_back(response.piece());
    if (!has_state || response.ticks() != recorded.ticks || response.piece().has_end()) {
      for (const v1::ArchivePiece& piece : std::exchange(pieces, {}))
        FOOTFALL_RETURN_IF_ERROR(sink(piece));
    }
    has_state |= response.piece().state().last();
    recorded.ticks = response.ticks();
    recorded.duration_s = response.duration_s();
    if (response.has_cursor()) call_->request.mutable_resume()->MergeFrom(response.cursor());
    if (response.piece().has_end()) return recorded;

    recorded.cut = call_->download->Next();
    if (recorded.cut.ok() || call_->WasStoppedBy(recorded.cut)) continue;
    pieces.clear();
    recorded.cut = call_->Resume(recorded.cut);
  }
  if (!has_state) return WithPrefix("the recording had not begun: ", recorded.cut);
  FOOTFALL_RETURN_IF_ERROR(sink(EndPiece()));
  if (call_->WasStoppedBy(recorded.cut)) recorded.cut = absl::OkStatus();
  return recorded;
}

absl::StatusOr<Recorded> Recorder::WriteTo(const std::filesystem::path& file) {
  absl::StatusOr<Recorded> recorded;
  FOOTFALL_RETURN_IF_ERROR(WriteArchiveFile(file, [&](std::ostream& out) {
    recorded = WriteTo(out);
    return recorded.status();
  }));
  return recorded;
}

void Recorder::Stop() {
  const std::lock_guard lock(call_->mutex);
  call_->stopped = true;
  call_->download->Cancel();
  call_->stopping.notify_all();
}

}  // namespace footfall
