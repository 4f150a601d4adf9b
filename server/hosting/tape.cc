#include "server/hosting/tape.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace footfall {

void Tape::Push(SharedTick tick, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (end_) return;
  if (bytes_ < kMaxTapeBytes) {
    bytes_ += bytes;
    ticks_.emplace_back(std::move(tick), bytes);
  } else {
    end_ = absl::ResourceExhaustedError(
        absl::StrCat("the recorder fell ", kMaxTapeBytes >> 20,
                     " MiB behind the world, so the recording stops before tick ", tick->tick));
  }
  changed_.notify_one();
}

void Tape::End() {
  const std::lock_guard lock(mutex_);
  if (!end_) end_ = absl::OkStatus();
  changed_.notify_one();
}

bool Tape::ended() const {
  const std::lock_guard lock(mutex_);
  return end_.has_value();
}

bool Tape::Await(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [this] { return end_ || !ticks_.empty(); });
}

absl::StatusOr<SharedTick> Tape::Pop() {
  const std::lock_guard lock(mutex_);
  if (ticks_.empty()) {
    if (end_ && !end_->ok()) return *end_;
    return nullptr;
  }
  auto [tick, bytes] = std::move(ticks_.front());
  ticks_.pop_front();
  bytes_ -= bytes;
  return tick;
}

absl::StatusOr<std::shared_ptr<Tape>> TapeDeck::Insert(
    const std::shared_ptr<const HostedGround>& ground) {
  if (!Running()) ground_ = ground;
  if (tapes_.size() >= kMaxTapesPerWorld) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the world has its limit of ", kMaxTapesPerWorld, " calls that save or record it"));
  }
  auto tape = std::make_shared<Tape>();
  tapes_.push_back(tape);
  return tape;
}

bool TapeDeck::Running() {
  std::erase_if(tapes_, [](const std::weak_ptr<Tape>& held) { return held.expired(); });
  return std::ranges::any_of(tapes_, [](const std::weak_ptr<Tape>& held) {
    const std::shared_ptr<Tape> tape = held.lock();
    return tape && !tape->ended();
  });
}

void TapeDeck::Push(CapturedTick tick) {
  size_t bytes = tick.bytes();
  const std::shared_ptr<const HostedGround>& ground = tick.uses.ground;
  if (ground && ground != ground_.lock()) bytes += ground->source.SpaceUsedLong();
  ground_ = ground;
  const auto shared = std::make_shared<const CapturedTick>(std::move(tick));
  for (const std::weak_ptr<Tape>& held : tapes_) {
    if (const std::shared_ptr<Tape> tape = held.lock()) tape->Push(shared, bytes);
  }
}

void TapeDeck::EndAll() {
  for (const std::weak_ptr<Tape>& held : tapes_) {
    if (const std::shared_ptr<Tape> tape = held.lock()) tape->End();
  }
}

}  // namespace footfall
