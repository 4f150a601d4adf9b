#include "server/rpc/forwarding/relay.h"

#include <utility>

namespace footfall {
namespace {

constexpr size_t kBytesPerBuffer = 320;  // That gRPC takes, even for an empty one.

}  // namespace

std::shared_ptr<Relay> Relay::Open(RelayTarget target, std::shared_ptr<grpc::CompletionQueue> queue,
                                   WakeCallback wake) {
  std::shared_ptr<Relay> relay(new Relay(std::move(queue), std::move(wake)));
  const std::lock_guard lock(relay->mutex_);
  relay->context_ = std::move(target.context);
  relay->stream_ = grpc::GenericStub(target.channel)
                       .PrepareCall(relay->context_.get(), target.method, relay->queue_.get());
  relay->self_ = relay;
  relay->stream_->StartCall(&relay->on_written_);
  return relay;
}

bool Relay::Send(const grpc::ByteBuffer& request) {
  const std::lock_guard lock(mutex_);
  if (!may_write_) return true;
  if (backlog_bytes_ > kMaxRelayBacklogBytes) return false;
  backlog_bytes_ += kBytesPerBuffer + backlog_.emplace_back(request).Length();
  Proceed();
  return true;
}

void Relay::EndRequests() {
  const std::lock_guard lock(mutex_);
  requests_ended_ = true;
  Proceed();
}

bool Relay::writing() const {
  const std::lock_guard lock(mutex_);
  return writing_;
}

bool Relay::may_write() const {
  const std::lock_guard lock(mutex_);
  return may_write_;
}

std::optional<grpc::ByteBuffer> Relay::Take() {
  const std::lock_guard lock(mutex_);
  if (!response_) Read();
  return reading_ ? std::nullopt : std::exchange(response_, std::nullopt);
}

std::optional<grpc::Status> Relay::end() const {
  const std::lock_guard lock(mutex_);
  return self_ ? std::nullopt : std::optional(status_);
}

void Relay::HangUp() {
  const std::lock_guard lock(mutex_);
  hung_up_ = requests_ended_ = true;
  wake_ = nullptr;
  Proceed();
}

Completion Relay::Then(void (Relay::*note)(bool ok)) {
  return [this, note](bool ok) {
    const std::shared_ptr<Relay> alive = self_;  // Until it has been unlocked.
    const std::lock_guard lock(mutex_);
    (this->*note)(ok);
    Proceed();
    if (wake_) wake_();
  };
}

void Relay::OnWritten(bool ok) {
  writing_ = false;
  may_write_ &= ok;
}

void Relay::OnRead(bool ok) {
  reading_ = false;
  may_read_ = ok;
  if (!ok) response_.reset();
}

void Relay::OnFinished(bool /*ok*/) { self_ = nullptr; }

void Relay::Read() {
  if (reading_ || !may_read_) return;
  reading_ = true;
  stream_->Read(&response_.emplace(), &on_read_);
}

void Relay::Proceed() {
  if (hung_up_) Read();  // A call ends only once its responses have been read.
  if (writing_ || finishing_) return;
  if (!may_read_) {
    finishing_ = true;
    may_write_ = false;
    stream_->Finish(&status_, &on_finished_);
  } else if (may_write_ && !backlog_.empty()) {
    writing_ = true;
    may_write_ = !requests_ended_ || backlog_.size() > 1;
    const auto options =
        may_write_ ? grpc::WriteOptions() : grpc::WriteOptions().set_last_message();
    stream_->Write(backlog_.front(), options, &on_written_);  // It shares the bytes.
    backlog_bytes_ -= kBytesPerBuffer + backlog_.front().Length();
    backlog_.pop_front();
  } else if (may_write_ && requests_ended_) {
    writing_ = true;
    may_write_ = false;
    stream_->WritesDone(&on_written_);
  }
}

RelayQueue::~RelayQueue() {
  std::unique_lock lock(mutex_);
  unshared_.wait(lock, [this] { return shares_ == 0; });
  queue_.Shutdown();
}

std::shared_ptr<grpc::CompletionQueue> RelayQueue::Share() {
  const std::lock_guard lock(mutex_);
  ++shares_;
  return {&queue_, [this](grpc::CompletionQueue* /*queue*/) {
            const std::lock_guard leaving(mutex_);
            if (--shares_ == 0) unshared_.notify_all();
          }};
}

}  // namespace footfall
