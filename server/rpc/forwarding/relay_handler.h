// A Play or Watch stream, passed on to the owner of its world. It holds no thread.
#pragma once

#include <memory>
#include <utility>

#include "server/rpc/forwarding/peers.h"
#include "server/rpc/streams/stream_handler.h"

namespace footfall {

template <typename Request, typename Response>
class RelayHandler final : public StreamHandler<Request, Response> {
 public:
  RelayHandler(Peers& peers, const RpcMethod& method, const Caller& caller, WakeCallback wake)
      : relay_(Relay::Open(peers.OwnerOf(method, caller, std::make_unique<grpc::ClientContext>()),
                           peers.queue().Share(), std::move(wake))) {}
  ~RelayHandler() override { relay_->HangUp(); }

  absl::Status OnRequest(const Request& request) override {
    if (relay_->Send(BytesForPeer(request))) return absl::OkStatus();
    return absl::UnavailableError("the node that owns the world is not keeping up; try again");
  }

  absl::Status FillOutbox(typename RelayHandler::Outbox& outbox) override {
    std::optional<grpc::ByteBuffer> bytes = relay_->Take();
    if (!bytes) return FromOwner(relay_->end().value_or(grpc::Status::OK));
    const auto response = std::make_shared<Response>();
    const grpc::Status parsed = ParseFromPeer(*bytes, *response);
    if (parsed.ok()) outbox.push_back(response);
    return FromOwner(parsed);
  }

  bool over() const override {
    const std::optional<grpc::Status> end = relay_->end();
    return end && end->ok();
  }

 private:
  const std::shared_ptr<Relay> relay_;
};

}  // namespace footfall
