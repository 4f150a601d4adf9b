#include "server/rpc/forwarding/relay.h"

#include <utility>

namespace footfall {
namespace {

constexpr size_t kBytesPerBuffer = 320;  // That gRPC takes, even for an empty one.

}  // namespace

std::shared_ptr<OwnerStream> OwnerStream::Open(Peers& peers, const RpcMethod& method,
                                               const Caller& caller, const Message& response_type,
                                               WakeCallback wake) {
  std::shared_ptr<OwnerStream> owner(
      new OwnerStream(peers.ShareQueue(), response_type, std::move(wake)));
  const std::lock_guard lock(owner->mutex_);
  owner->self_ = owner;
  owner->stream_ = peers.Prepare(method, caller, owner->context_, *owner->queue_);
  owner->stream_->StartCall(&owner->on_written_);
  return owner;
}

absl::Status OwnerStream::Send(const Message& request) {
  const std::lock_guard lock(mutex_);
  if (!may_write_) return absl::OkStatus();  // `Take` will say why.
  if (backlog_bytes_ > kMaxRelayBacklogBytes)
    return absl::UnavailableError("the node that owns the world is not keeping up; try again");
  backlog_bytes_ += kBytesPerBuffer + backlog_.emplace_back(BytesForPeer(request)).Length();
  Proceed();
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const OwnerStream::Message>> OwnerStream::Take() {
  const std::lock_guard lock(mutex_);
  if (finished_ && !status_.ok()) return FromOwner(status_);
  if (reading_) return nullptr;
  std::shared_ptr<const Message> response = std::exchange(response_, nullptr);
  Proceed();
  return response;
}

bool OwnerStream::over() const {
  const std::lock_guard lock(mutex_);
  return finished_ && status_.ok();
}

void OwnerStream::HangUp() {
  const std::lock_guard lock(mutex_);
  wake_ = nullptr;
  Proceed();
}

Completion OwnerStream::Then(void (OwnerStream::*note)(bool ok)) {
  return [this, note](bool ok) {
    const std::shared_ptr<OwnerStream> alive = self_;  // Until it has been unlocked.
    const std::lock_guard lock(mutex_);
    (this->*note)(ok);
    Proceed();
  };
}

void OwnerStream::OnWritten(bool ok) {
  writing_ = false;
  may_write_ &= ok;
}

void OwnerStream::OnRead(bool ok) {
  reading_ = false;
  may_read_ = ok;
  if (!ok) response_ = nullptr;
  if (ok && wake_) wake_();
}

void OwnerStream::OnFinished(bool /*ok*/) {
  finished_ = true;
  self_ = nullptr;
  if (wake_) wake_();
}

void OwnerStream::Proceed() {
  if (finishing_) return;
  if (!reading_ && may_read_ && (!response_ || !wake_)) {
    reading_ = true;
    response_.reset(response_type_.New());
    stream_->Read(response_.get(), &on_read_);
  }
  if (writing_) return;
  if (!may_read_) {
    finishing_ = true;
    may_write_ = false;
    stream_->Finish(&status_, &on_finished_);
  } else if (may_write_ && !backlog_.empty()) {
    writing_ = true;
    stream_->Write(backlog_.front(), &on_written_);  // It shares the bytes.
    backlog_bytes_ -= kBytesPerBuffer + backlog_.front().Length();
    backlog_.pop_front();
  } else if (may_write_ && !wake_) {
    writing_ = true;
    may_write_ = false;
    stream_->WritesDone(&on_written_);
  }
}

}  // namespace footfall
