#include "server/rpc/forwarding/hop.h"

namespace footfall {

Hop::Hop(Peers& peers, const grpc::ServerContext& from, const RpcMethod& method,
         const Caller& caller)
    : relay_(
          Relay::Open(peers.OwnerOf(method, caller, grpc::ClientContext::FromServerContext(from)),
                      queue_, nullptr)) {}

Hop::~Hop() {
  if (!relay_->end()) Abandon().IgnoreError();
}

bool Hop::Write(const google::protobuf::Message& request) {
  relay_->Send(BytesForPeer(request));
  while (relay_->writing()) RunCompletion(*queue_);
  return relay_->may_write();
}

void Hop::WriteLast(const google::protobuf::Message& request) {
  relay_->Send(BytesForPeer(request));
  relay_->EndRequests();
}

bool Hop::Read(google::protobuf::Message& response) {
  for (; !relay_->end(); RunCompletion(*queue_)) {
    if (auto bytes = relay_->Take()) return ParseFromPeer(*bytes, response).ok();
  }
  return false;
}

absl::Status Hop::Finish() {
  relay_->HangUp();
  for (;; RunCompletion(*queue_)) {
    if (const std::optional<grpc::Status> end = relay_->end()) return FromOwner(*end);
  }
}

absl::Status Hop::Abandon() {
  relay_->Cancel();
  Finish().IgnoreError();
  return CallerHasGone();
}

}  // namespace footfall
