// A Play or Watch stream, passed on to the owner of its world. It holds no thread.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "core/status_macros.h"
#include "server/rpc/completion.h"
#include "server/rpc/forwarding/peers.h"
#include "server/rpc/streams/stream_handler.h"

namespace footfall {

inline constexpr size_t kMaxRelayBacklogBytes = size_t{4} << 20;  // Of requests, beside the newest.

// The stream to the owner. It keeps itself alive until that has ended. Safe on any thread.
class OwnerStream {
 public:
  using Message = google::protobuf::Message;

  static std::shared_ptr<OwnerStream> Open(Peers& peers, const RpcMethod& method,
                                           const Caller& caller, const Message& response_type,
                                           WakeCallback wake);

  absl::Status Send(const Message& request);

  // Null if none has come. The next is read once this is taken, so the owner sees a slow reader.
  absl::StatusOr<std::shared_ptr<const Message>> Take();
  bool over() const;

  // What has been sent still arrives. The wake callback is called no more.
  void HangUp();

 private:
  OwnerStream(std::shared_ptr<grpc::CompletionQueue> queue, const Message& response_type,
              WakeCallback wake)
      : queue_(std::move(queue)), response_type_(response_type), wake_(std::move(wake)) {}

  Completion Then(void (OwnerStream::*note)(bool ok));
  void OnWritten(bool ok);
  void OnRead(bool ok);
  void OnFinished(bool ok);
  void Proceed();

  const std::shared_ptr<grpc::CompletionQueue> queue_;
  const Message& response_type_;
  grpc::ClientContext context_;
  std::unique_ptr<PeerStream> stream_;
  Completion on_written_ = Then(&OwnerStream::OnWritten);
  Completion on_read_ = Then(&OwnerStream::OnRead);
  Completion on_finished_ = Then(&OwnerStream::OnFinished);

  mutable std::mutex mutex_;
  std::shared_ptr<OwnerStream> self_;
  WakeCallback wake_;  // Null once it has been hung up.
  std::deque<grpc::ByteBuffer> backlog_;
  size_t backlog_bytes_ = 0;
  std::shared_ptr<Message> response_;  // Whole unless it is being read.
  bool writing_ = true;                // Starting counts as a write.
  bool reading_ = false;
  bool may_write_ = true;
  bool may_read_ = true;
  bool finishing_ = false;
  bool finished_ = false;
  grpc::Status status_;
};

template <typename Request, typename Response>
class Relaying final : public StreamHandler<Request, Response> {
 public:
  Relaying(Peers& peers, const RpcMethod& method, const Caller& caller, WakeCallback wake)
      : owner_(OwnerStream::Open(peers, method, caller, Response::default_instance(),
                                 std::move(wake))) {}
  ~Relaying() override { owner_->HangUp(); }

  absl::Status OnRequest(const Request& request) override { return owner_->Send(request); }

  absl::Status FillOutbox(typename Relaying::Outbox& outbox) override {
    FOOTFALL_ASSIGN_OR_RETURN(const auto response, owner_->Take());
    if (response) outbox.push_back(std::static_pointer_cast<const Response>(response));
    return absl::OkStatus();
  }

  bool over() const override { return owner_->over(); }

 private:
  const std::shared_ptr<OwnerStream> owner_;
};

}  // namespace footfall
