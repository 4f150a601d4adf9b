#include "server/rpc/forwarding/hop.h"

namespace footfall {

Hop::Hop(Peers& peers, const grpc::ServerContext& from, const RpcMethod& method,
         const Caller& caller)
    : context_(grpc::ClientContext::FromServerContext(from)),
      stream_(peers.Prepare(method, caller, *context_, queue_)) {
  stream_->StartCall(this);
  started_ = Await();
}

bool Hop::Write(const google::protobuf::Message& request) {
  if (!started_) return false;
  stream_->Write(BytesForPeer(request), this);
  return Await();
}

bool Hop::WriteLast(const google::protobuf::Message& request) {
  if (!started_) return false;
  stream_->WriteLast(BytesForPeer(request), {}, this);
  return Await();
}

bool Hop::Read(google::protobuf::Message& response) {
  if (!started_) return false;
  stream_->Read(&response, this);
  return Await();
}

void Hop::EndWrites() {
  if (!started_) return;
  stream_->WritesDone(this);
  Await();
}

absl::Status Hop::Finish() {
  grpc::Status status;
  stream_->Finish(&status, this);
  Await();
  return FromOwner(status);
}

absl::Status Hop::Abandon() {
  context_->TryCancel();
  Finish().IgnoreError();
  return CallerHasGone();
}

bool Hop::Await() {
  void* tag = nullptr;
  bool ok = false;
  return queue_.Next(&tag, &ok) && ok;
}

}  // namespace footfall
