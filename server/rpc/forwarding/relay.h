// The outgoing half of a call that is passed on, by a node to a world's owner or by the gateway to
// its server. Its messages are bytes, and on the wire a call of any shape is two streams of them.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "grpcpp/generic/generic_stub.h"
#include "server/rpc/completion.h"
#include "server/wake_callback.h"

namespace footfall {

inline constexpr size_t kMaxRelayBacklogBytes = size_t{4} << 20;  // Of requests, beside the newest.

struct RelayTarget {
  std::shared_ptr<grpc::Channel> channel;
  std::string method;  // As in "/footfall.v1.PlayService/Play".
  std::unique_ptr<grpc::ClientContext> context;
};

// Nothing here blocks. It keeps itself alive until its call has ended. Safe on any thread.
class Relay {
 public:
  // The queue's tags are `Completion`s. `wake` may be null. It is called after each step of the
  // call, under the relay's lock, so it must not use the relay.
  static std::shared_ptr<Relay> Open(RelayTarget target,
                                     std::shared_ptr<grpc::CompletionQueue> queue,
                                     WakeCallback wake);

  // Fails only if the backlog is full. Once a write has failed, requests are dropped, and `end`
  // will say why.
  bool Send(const grpc::ByteBuffer& request);
  void EndRequests();  // What has been sent still arrives.
  bool writing() const;
  bool may_write() const;

  // Gives the next response if it has come, and otherwise asks for it. Nothing is read ahead, so
  // the other end sees a slow reader.
  std::optional<grpc::ByteBuffer> Take();

  // Set once the call has ended, and every response has been taken.
  std::optional<grpc::Status> end() const;

  void Cancel() { context_->TryCancel(); }

  // Ends the requests, drops the responses, and wakes no more.
  void HangUp();

 private:
  Relay(std::shared_ptr<grpc::CompletionQueue> queue, WakeCallback wake)
      : queue_(std::move(queue)), wake_(std::move(wake)) {}

  Completion Then(void (Relay::*note)(bool ok));
  void OnWritten(bool ok);
  void OnRead(bool ok);
  void OnFinished(bool ok);
  void Read();
  void Proceed();

  const std::shared_ptr<grpc::CompletionQueue> queue_;
  std::unique_ptr<grpc::ClientContext> context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  Completion on_written_ = Then(&Relay::OnWritten);
  Completion on_read_ = Then(&Relay::OnRead);
  Completion on_finished_ = Then(&Relay::OnFinished);

  mutable std::mutex mutex_;
  std::shared_ptr<Relay> self_;  // Null once it has ended, with `status_`.
  WakeCallback wake_;
  std::deque<grpc::ByteBuffer> backlog_;
  size_t backlog_bytes_ = 0;
  std::optional<grpc::ByteBuffer> response_;  // Whole unless it is being read.
  bool writing_ = true;                       // Starting counts as a write.
  bool reading_ = false;
  bool may_write_ = true;
  bool may_read_ = true;
  bool requests_ended_ = false;
  bool hung_up_ = false;
  bool finishing_ = false;
  grpc::Status status_;
};

// A queue for relays, and the thread that runs it. Safe on any thread.
class RelayQueue {
 public:
  ~RelayQueue();  // Waits until every share has been dropped.

  std::shared_ptr<grpc::CompletionQueue> Share();

 private:
  grpc::CompletionQueue queue_;
  std::mutex mutex_;
  int shares_ = 0;
  std::condition_variable unshared_;
  std::jthread runner_{RunCompletions, &queue_};
};

}  // namespace footfall
