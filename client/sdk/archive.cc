#include "client/sdk/archive.h"

#include <atomic>
#include <utility>

#include "client/sdk/internal/archive_file.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/messages.h"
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
  Download<v1::RecordWorldResponse> download;
  std::atomic<bool> stopped = false;
  bool written = false;
};

absl::StatusOr<Recorder> Recorder::Start(const Client& client, const std::string& world,
                                         const RecordLimits& limits) {
  FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, client.connection()->ForStream(world));
  v1::RecordWorldRequest request;
  request.set_max_ticks(limits.ticks);
  request.set_max_duration_s(limits.duration_s);
  auto call = std::make_unique<Call>();
  call->download.Open(client, std::move(context), &v1::ArchiveService::Stub::RecordWorld, request);
  FOOTFALL_RETURN_IF_ERROR(call->download.Next());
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
  for (; recorded.cut.ok(); recorded.cut = call_->download.Next()) {
    const v1::RecordWorldResponse& response = call_->download.response();
    FOOTFALL_RETURN_IF_ERROR(sink(response.piece()));
    has_state |= response.piece().state().last();
    recorded.ticks = response.ticks();
    recorded.duration_s = response.duration_s();
    if (response.piece().has_end()) return recorded;
  }
  if (!has_state) return WithPrefix("the recording had not begun: ", recorded.cut);
  FOOTFALL_RETURN_IF_ERROR(sink(EndPiece()));
  if (call_->stopped && absl::IsCancelled(recorded.cut)) recorded.cut = absl::OkStatus();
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
  call_->stopped = true;
  call_->download.Cancel();
}

}  // namespace footfall
