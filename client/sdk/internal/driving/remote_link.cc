// The link to a world on a server: one stream at a time, on one completion queue.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <random>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/driving/ledger.h"
#include "client/sdk/internal/driving/link.h"
#include "client/sdk/internal/driving/signals.h"
#include "core/status_macros.h"
#include "footfall/v1/world_service.grpc.pb.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kFirstPause{10};
constexpr std::chrono::milliseconds kLongestPause{2000};

// A token may be renewed. gRPC gives the last three for a stream that is reset or ends within a
// message.
bool MayPass(const absl::Status& status) {
  return absl::IsUnauthenticated(status) || absl::IsUnavailable(status) ||
         absl::IsDeadlineExceeded(status) || absl::IsResourceExhausted(status) ||
         absl::IsCancelled(status) || absl::IsInternal(status) || absl::IsUnknown(status);
}

class DriveCall {
 public:
  DriveCall(const Connection& connection, grpc::ClientContext& context, Signals& signals,
            Ledger& ledger, std::chrono::milliseconds reply_timeout)
      : connection_(connection),
        context_(context),
        signals_(signals),
        ledger_(ledger),
        reply_timeout_(reply_timeout),
        stream_(v1::WorldService::Stub(connection.channel())
                    .PrepareAsyncDrive(&context, signals.queue())) {}

  // Returns why the stream ended, once gRPC is done with it.
  absl::Status Run() {
    stream_->StartCall(TagOf(Signal::kStarted));
    ExpectProgress();
    while (reading_ || writing_) {
      Handle(signals_.Next(deadline_));
      if (signals_.stopping()) Abandon(absl::CancelledError());
      WriteNext();
    }
    grpc::Status status;
    stream_->Finish(&status, TagOf(Signal::kFinished));
    ExpectProgress();  // A reply that could not be read has ended the reading, but not the call.
    for (Signals::Arrival next; next.signal != Signal::kFinished; Handle(next))
      next = signals_.Next(deadline_);
    FOOTFALL_RETURN_IF_ERROR(abandoned_);
    if (!status.ok()) return connection_.Explain(status);
    return absl::InvalidArgumentError("the server could not read a tick, and ended the stream");
  }

 private:
  void Handle(const Signals::Arrival& arrival) {
    switch (arrival.signal) {
      case Signal::kStarted:
        writing_ = false;
        may_write_ = true;
        return Read();
      case Signal::kWritten:
        writing_ = false;
        may_write_ &= arrival.ok;
        return;
      case Signal::kRead:
        reading_ = false;
        may_write_ &= arrival.ok;
        if (arrival.ok) Receive();
        return;
      case Signal::kTimeout:
        return Abandon(
            connection_.Explain({grpc::DEADLINE_EXCEEDED,
                                 absl::StrCat("no reply in ", reply_timeout_.count(), " ms")}));
      default:
        return;
    }
  }

  void Read() {
    reading_ = true;
    stream_->Read(&response_.Renew(), TagOf(Signal::kRead));
  }

  void Receive() {
    if (abandoned_.ok()) {
      const absl::Status status = ledger_.Receive(*response_);
      ExpectProgress();
      if (!status.ok()) Abandon(status);
    }
    Read();
  }

  void WriteNext() {
    if (writing_ || !may_write_ || !abandoned_.ok()) return;
    const bool was_idle = !ledger_.awaits_reply();
    if (const v1::DriveRequest* request = ledger_.Next()) {
      writing_ = true;
      stream_->Write(*request, TagOf(Signal::kWritten));
    }
    if (was_idle) ExpectProgress();
  }

  // A stream that has started, and has nothing to answer, may stay silent.
  void ExpectProgress() {
    const bool idle = may_write_ && !ledger_.awaits_reply();
    deadline_ = idle ? Signals::kNever : Signals::Clock::now() + reply_timeout_;
  }

  void Abandon(const absl::Status& why) {
    abandoned_.Update(why);
    deadline_ = Signals::kNever;
    context_.TryCancel();
  }

  const Connection& connection_;
  grpc::ClientContext& context_;
  Signals& signals_;
  Ledger& ledger_;
  const std::chrono::milliseconds reply_timeout_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::DriveRequest, v1::DriveResponse>> stream_;
  ReusedMessage<v1::DriveResponse> response_;
  bool reading_ = false;
  bool writing_ = true;  // Starting counts as a write.
  bool may_write_ = false;
  Signals::Clock::time_point deadline_;
  absl::Status abandoned_;
};

class RemoteLink final : public Link {
 public:
  RemoteLink(Client client, const WorldInfo& world, const DriverOptions& options, Mailbox& mailbox)
      : client_(std::move(client)),
        world_(world.name),
        server_keeps_(world.durable_tick.has_value()),
        reply_timeout_(options.reply_timeout),
        mailbox_(mailbox),
        streaming_(NewConnection()),
        ledger_(
            world, options, [this](uint64_t hash) { return streaming_.GetRig(hash); }, mailbox),
        thread_([this] { Run(); }) {}

  ~RemoteLink() override { signals_.Stop(); }

  void Wake() override { signals_.Wake(); }

  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec) override {
    return client_.RegisterRig(skeleton, spec);
  }

  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source) override {
    return client_.RegisterClip(rig, source);
  }

  absl::Status UploadGround(std::span<const GroundPart> parts) override {
    return client_.UploadGround(world_, parts);
  }

 private:
  // Each stream has its own, since the last may be dead without having closed.
  Client NewConnection() const {
    ClientOptions options = client_.connection()->options();
    options.timeout = reply_timeout_;
    return Client(client_.connection()->address(), options);
  }

  void Run() {
    std::minstd_rand random(std::random_device{}());
    for (auto pause = kFirstPause; !signals_.stopping(); streaming_ = NewConnection()) {
      const uint64_t answered_before = ledger_.answered_tick();
      const absl::Status end = Stream();
      if (!MayPass(end)) return mailbox_.Fail(end);
      mailbox_.ReportOutage(end);
      pause = ledger_.answered_tick() > answered_before ? kFirstPause
                                                        : std::min(2 * pause, kLongestPause);
      // At random, so that the drivers of a server that restarts do not all come back at once.
      signals_.Pause(pause - std::chrono::milliseconds(random() % (pause.count() / 2)));
    }
  }

  absl::Status Stream() {
    const Connection& connection = *streaming_.connection();
    FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection.ForStream(world_));
    ledger_.Rewind();
    if (std::exchange(has_streamed_, true) && server_keeps_) {
      FOOTFALL_ASSIGN_OR_RETURN(const WorldInfo world, streaming_.GetWorld(world_));
      ledger_.CatchUp(world);
    }
    return DriveCall(connection, *context, signals_, ledger_, reply_timeout_).Run();
  }

  const Client client_;
  const std::string world_;
  const bool server_keeps_;
  const std::chrono::milliseconds reply_timeout_;
  Mailbox& mailbox_;
  Signals signals_;
  Client streaming_;  // This and the next two are the thread's own.
  bool has_streamed_ = false;
  Ledger ledger_;
  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace

std::unique_ptr<Link> LinkToServer(const Client& client, const WorldInfo& world,
                                   const DriverOptions& options, Mailbox& mailbox) {
  return std::make_unique<RemoteLink>(client, world, options, mailbox);
}

}  // namespace footfall
