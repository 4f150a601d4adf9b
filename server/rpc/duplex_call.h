// Carries a stream handler over one of gRPC's asynchronous streams.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "core/status_macros.h"
#include "grpcpp/alarm.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/async_stream.h"
#include "proto/wire/call.h"
#include "server/auth/tokens.h"
#include "server/exhaustion.h"
#include "server/rpc/call_guard.h"
#include "server/rpc/completion.h"
#include "server/rpc/forwarding/relay_handler.h"
#include "server/rpc/request_parser.h"
#include "server/rpc/streams/stream_handler.h"

namespace footfall {

// It waits for a caller, talks, and deletes itself. Once the caller has come, only the thread of
// its queue touches it, apart from the wake callback.
template <typename Handler>
class DuplexCall {
 public:
  using Request = typename Handler::Request;
  using Response = typename Handler::Response;
  using Stream = grpc::ServerAsyncReaderWriter<Response, Request>;

  // What all calls of one method share.
  struct Method {
    const RpcMethod& rpc;
    CallGuard& guard;
    prometheus::Counter& bytes_received;
    prometheus::Counter& bytes_sent;
    // Asks gRPC for the next caller.
    std::function<void(grpc::ServerContext*, Stream*, grpc::CompletionQueue*, void* tag)> request;
    std::function<void()> on_caller;
    std::function<std::unique_ptr<Handler>(SharedWorld, Convention, WakeCallback)> open;
    std::function<void()> on_deleted;
  };

  static void Await(const Method& method, grpc::CompletionQueue& queue) {
    auto* call = new DuplexCall(method, queue);
    method.request(&call->context_, &call->stream_, &queue, &call->on_caller_);
  }

 private:
  DuplexCall(const Method& method, grpc::CompletionQueue& queue)
      : method_(method),
        queue_(queue),
        requests_(method.guard.host().options.limits.commands_per_s) {}

  void Wake() {
    if (!woken_.exchange(true)) alarm_.Set(&queue_, gpr_inf_past(GPR_CLOCK_MONOTONIC), &on_wake_);
  }

  // This alone runs on a thread that accepts calls, which in a fleet may wait for the store. It
  // hands over as its last act.
  void OnCaller(bool ok) {
    if (!ok) return Delete();
    method_.on_caller();
    status_ =
        CatchExhaustion([this] { return method_.guard.Admit(context_, method_.rpc, caller_); });
    opening_.Set(&queue_, gpr_inf_past(GPR_CLOCK_MONOTONIC), &on_admitted_);
  }

  void OnAdmitted() {
    if (const absl::Status status = CatchExhaustion([this] { return Open(); }); !status.ok()) {
      End(status);
      return Finish();
    }
    Read();
  }

  absl::Status Open() {
    if (!status_.ok()) return status_;
    const WakeCallback wake = [this] { Wake(); };
    if (!caller_.place.owner.empty()) {
      handler_ = std::make_unique<RelayHandler<Request, Response>>(method_.guard.peers(),
                                                                   method_.rpc, caller_, wake);
      return absl::OkStatus();
    }
    FOOTFALL_ASSIGN_OR_RETURN(SharedWorld world, caller_.World());
    handler_ = method_.open(std::move(world), caller_.convention, wake);
    return absl::OkStatus();
  }

  // A world whose lease has lapsed may be going on elsewhere.
  absl::Status CheckRights() const {
    const absl::StatusOr<SharedWorld>& world = caller_.place.world;
    if (world.ok() && (*world)->lease()) FOOTFALL_RETURN_IF_ERROR((*world)->lease()->Check());
    return CheckInDate(caller_.grant);
  }

  absl::Status OnRequest() {
    if (!requests_.Admit()) return method_.guard.host().limiter.Refuse(&Limits::commands_per_s);
    FOOTFALL_RETURN_IF_ERROR(CheckRights());
    method_.bytes_received.Increment(static_cast<double>(request_.ByteSizeLong()));
    return CatchExhaustion([this] { return handler_->OnRequest(request_); });
  }

  absl::Status FillOutbox() {
    FOOTFALL_RETURN_IF_ERROR(CheckRights());
    return CatchExhaustion([this] { return handler_->FillOutbox(outbox_); });
  }

  // A caller that closes its half is still sent what had been said.
  void OnRead(bool ok) {
    reading_ = false;
    const absl::Status refusal = TakeRequestRefusal();
    if (handler_) {
      const absl::Status status = ok ? OnRequest() : refusal;
      request_ = Request();  // Or the stream would keep the memory of its largest.
      if (ok && status.ok() && !handler_->over()) {
        Read();
      } else {
        End(status);
      }
    }
    Proceed();
  }

  void OnWritten(bool ok) {
    writing_ = false;
    if (!ok) {
      outbox_.clear();
      if (handler_) End(absl::OkStatus());
    }
    Proceed();
  }

  void Proceed() {
    if (writing_) return;
    if (handler_ && outbox_.empty()) {
      if (const absl::Status status = FillOutbox(); !status.ok() || handler_->over()) End(status);
    }
    if (!outbox_.empty()) return Write();
    if (handler_) return;
    if (!finished_) return Finish();
    if (!reading_ && !woken_) Delete();
  }

  void Read() {
    reading_ = true;
    stream_.Read(&request_, &on_read_);
  }

  void Write() {
    writing_ = true;
    stream_.Write(*outbox_.front(), &on_written_);  // Serialises it before returning.
    method_.bytes_sent.Increment(outbox_.front()->GetCachedSize());
    outbox_.pop_front();
  }

  void End(const absl::Status& status) {
    handler_ = nullptr;
    status_ = status;
    caller_.seat = {};
    caller_.place = {};
    method_.guard.NoteEnd(method_.rpc, caller_, status);
  }

  void Finish() {
    finished_ = writing_ = true;
    stream_.Finish(ToGrpc(status_), &on_written_);
  }

  void Delete() {
    const Method& method = method_;
    delete this;
    method.on_deleted();
  }

  const Method& method_;
  grpc::CompletionQueue& queue_;
  grpc::ServerContext context_;
  Stream stream_{&context_};
  grpc::Alarm opening_;
  grpc::Alarm alarm_;
  std::atomic<bool> woken_ = false;

  Caller caller_;
  Pacer requests_;
  // Null once it has ended, with `status_`.
  std::unique_ptr<StreamHandler<Request, Response>> handler_;
  absl::Status status_;
  Request request_;
  typename Handler::Outbox outbox_;
  bool reading_ = false;
  bool writing_ = false;
  bool finished_ = false;

  Completion on_caller_ = [this](bool ok) { OnCaller(ok); };
  Completion on_admitted_ = [this](bool /*ok*/) { OnAdmitted(); };
  Completion on_read_ = [this](bool ok) { OnRead(ok); };
  Completion on_written_ = [this](bool ok) { OnWritten(ok); };
  Completion on_wake_ = [this](bool /*ok*/) {
    woken_ = false;
    Proceed();
  };
};

}  // namespace footfall
