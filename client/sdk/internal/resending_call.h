// One two-way stream, run by one thread on a completion queue, which ends if replies are overdue.
#pragma once

#include <chrono>
#include <memory>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/signals.h"
#include "core/status_macros.h"
#include "grpcpp/support/async_stream.h"
#include "proto/wire/reused_message.h"

namespace footfall {

// The in-flight list says what is sent, and takes what comes:
//   const Request* Next();            Null if nothing waits.
//   absl::Status Receive(Response&);  An error ends the stream.
//   bool awaits_reply();              To what `Next` has given.
template <typename Request, typename Response, typename InFlightTicks>
class ResendingCall {
 public:
  using Stream = grpc::ClientAsyncReaderWriter<Request, Response>;

  template <typename Stub>
  ResendingCall(const Connection& connection, grpc::ClientContext& context,
                std::unique_ptr<Stream> (Stub::*prepare)(grpc::ClientContext*,
                                                         grpc::CompletionQueue*),
                Signals& signals, InFlightTicks& in_flight,
                const std::chrono::milliseconds& reply_timeout)
      : connection_(connection),
        context_(context),
        signals_(signals),
        in_flight_(in_flight),
        reply_timeout_(reply_timeout),
        stream_((Stub(connection.channel()).*prepare)(&context, signals.queue())) {}

  // Returns how the stream ended, once gRPC is done with it.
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
    return connection_.Explain(status);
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
      const absl::Status status = in_flight_.Receive(*response_);
      ExpectProgress();
      if (!status.ok()) Abandon(status);
    }
    Read();
  }

  void WriteNext() {
    if (writing_ || !may_write_ || !abandoned_.ok()) return;
    const bool was_idle = !in_flight_.awaits_reply();
    if (const Request* request = in_flight_.Next()) {
      writing_ = true;
      stream_->Write(*request, TagOf(Signal::kWritten));
    }
    if (was_idle) ExpectProgress();
  }

  // A stream that has started, and has nothing to answer, may stay silent.
  void ExpectProgress() {
    const bool idle = may_write_ && !in_flight_.awaits_reply();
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
  InFlightTicks& in_flight_;
  const std::chrono::milliseconds&
      reply_timeout_;  // The in-flight list may change it, as it receives.
  std::unique_ptr<Stream> stream_;
  ReusedMessage<Response> response_;
  bool reading_ = false;
  bool writing_ = true;  // Starting counts as a write.
  bool may_write_ = false;
  Signals::Clock::time_point deadline_;
  absl::Status abandoned_;
};

}  // namespace footfall
