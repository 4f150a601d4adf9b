// The link to a world on a server: one stream at a time, on one completion queue.
#include <chrono>
#include <thread>
#include <utility>

#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/driving/in_flight_ticks.h"
#include "client/sdk/internal/driving/link.h"
#include "client/sdk/internal/resending_call.h"
#include "client/sdk/internal/retries.h"
#include "core/status_macros.h"
#include "footfall/v1/world_service.grpc.pb.h"

namespace footfall {
namespace {

class RemoteLink final : public Link {
 public:
  RemoteLink(Client client, const WorldInfo& world, const DriverOptions& options, Mailbox& mailbox)
      : client_(std::move(client)),
        world_(world.name),
        server_keeps_(world.durable_tick.has_value()),
        reply_timeout_(options.reply_timeout),
        mailbox_(mailbox),
        streaming_(NewConnection()),
        in_flight_(world, options,
                   ResultReader([this](uint64_t id) { return streaming_.GetRig(id); },
                                client_.connection()->options().convention),
                   mailbox),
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

  absl::StatusOr<CreatureAssets> RegisterCreature(std::string_view file_bytes) override {
    return client_.RegisterCreature(file_bytes);
  }

  absl::Status UploadGround(std::span<const GroundPart> parts) override {
    return client_.UploadGround(world_, parts);
  }

 private:
  Client NewConnection() const {
    ClientOptions options = client_.connection()->options();
    options.timeout = reply_timeout_;
    return Client(client_.connection()->address(), options);
  }

  void Run() {
    for (Retries retries; !signals_.stopping(); streaming_ = NewConnection()) {
      const uint64_t answered_before = in_flight_.answered_tick();
      const absl::Status end = Stream();
      if (in_flight_.answered_tick() > answered_before) retries.Reset();
      const absl::StatusOr<Retries::Clock::duration> pause = retries.After(end);
      if (!pause.ok()) return mailbox_.Fail(pause.status());
      mailbox_.ReportOutage(end);
      signals_.Pause(*pause);
    }
  }

  absl::Status Stream() {
    const Connection& connection = *streaming_.connection();
    FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection.ForStream(world_));
    in_flight_.Rewind(*context);
    if (std::exchange(has_streamed_, true) && server_keeps_) {
      FOOTFALL_ASSIGN_OR_RETURN(const WorldInfo world, streaming_.GetWorld(world_));
      in_flight_.CatchUp(world);
    }
    ResendingCall<v1::DriveRequest, v1::DriveResponse, InFlightTicks> call(
        connection, *context, &v1::WorldService::Stub::PrepareAsyncDrive, signals_, in_flight_,
        reply_timeout_);
    FOOTFALL_RETURN_IF_ERROR(call.Run());
    return absl::InvalidArgumentError("the server could not read a tick, and ended the stream");
  }

  const Client client_;
  const std::string world_;
  const bool server_keeps_;
  const std::chrono::milliseconds reply_timeout_;
  Mailbox& mailbox_;
  Signals signals_;
  Client streaming_;  // This and the next two are the thread's own.
  bool has_streamed_ = false;
  InFlightTicks in_flight_;
  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace

std::unique_ptr<Link> LinkToServer(const Client& client, const WorldInfo& world,
                                   const DriverOptions& options, Mailbox& mailbox) {
  return std::make_unique<RemoteLink>(client, world, options, mailbox);
}

}  // namespace footfall
