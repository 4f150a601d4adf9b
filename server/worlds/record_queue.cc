#include "server/worlds/record_queue.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/random_id.h"

namespace footfall {
namespace {

absl::Status TicksAreGone(uint64_t tick) {
  return absl::FailedPreconditionError(
      absl::StrCat("the world no longer has the recording's ticks from ", tick + 1, " on"));
}

}  // namespace

RecordQueue::RecordQueue(uint64_t last_tick, bool resumable)
    : id_(RandomId()), resumable_(resumable), last_tick_(last_tick) {}

void RecordQueue::Push(SharedTick tick, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (end_) return;
  if (pushed_bytes_ - given_bytes_ < kMaxUnsentRecordBytes) {
    last_tick_ = tick->tick;
    ticks_.push_back({std::move(tick), pushed_bytes_});
    pushed_bytes_ += bytes;
  } else {
    end_ = absl::ResourceExhaustedError(
        absl::StrCat("the recorder fell ", kMaxUnsentRecordBytes >> 20,
                     " MiB behind the world, so the recording stops before tick ", tick->tick));
  }
  changed_.notify_all();
}

void RecordQueue::End(const absl::Status& reason) {
  const std::lock_guard lock(mutex_);
  if (!end_) end_ = reason;
  changed_.notify_all();
}

bool RecordQueue::ended() const {
  const std::lock_guard lock(mutex_);
  return end_.has_value();
}

bool RecordQueue::Await(uint64_t tick, std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [&] { return end_ || tick != last_tick_; });
}

absl::StatusOr<SharedTick> RecordQueue::After(uint64_t tick) {
  const std::lock_guard lock(mutex_);
  if (tick == last_tick_) {
    if (end_ && !end_->ok()) return *end_;
    return nullptr;
  }
  if (tick > last_tick_ || last_tick_ - tick > ticks_.size()) return TicksAreGone(tick);
  const size_t next = ticks_.size() - (last_tick_ - tick);
  SharedTick given = ticks_[next].tick;
  given_bytes_ = std::max(given_bytes_,
                          next + 1 < ticks_.size() ? ticks_[next + 1].bytes_before : pushed_bytes_);
  const size_t kept_bytes = resumable_ ? kMaxResentRecordBytes : 0;
  while (!ticks_.empty() && ticks_.front().bytes_before + kept_bytes < given_bytes_)
    ticks_.pop_front();
  return given;
}

RecordQueues::RecordQueues(std::span<const uint64_t> ids, uint64_t tick) {
  for (const uint64_t id : ids) {
    recordings_.push_back({.queue = std::make_shared<RecordQueue>(tick, /*resumable=*/true),
                           .origin = std::pair(id, tick)});
  }
}

absl::StatusOr<std::shared_ptr<RecordQueue>> RecordQueues::Start(
    uint64_t tick, const std::shared_ptr<const HostedGround>& ground, bool resumable) {
  if (!Running()) ground_ = ground;
  if (recordings_.size() >= kMaxRecordersPerWorld) {
    const auto left = std::ranges::find_if(
        recordings_, [](const Recording& recording) { return recording.left_at.has_value(); });
    if (left == recordings_.end()) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "the world has its limit of ", kMaxRecordersPerWorld, " calls that save or record it"));
    }
    recordings_.erase(left);
  }
  return recordings_.emplace_back(Recording{std::make_shared<RecordQueue>(tick, resumable)}).queue;
}

absl::StatusOr<std::shared_ptr<RecordQueue>> RecordQueues::Resume(uint64_t id, uint64_t tick) {
  for (const Recording& recording : recordings_) {
    if (recording.queue->id() == id || recording.origin == std::pair(id, tick))
      return recording.queue;
  }
  return TicksAreGone(tick);
}

std::vector<uint64_t> RecordQueues::ResumableIds() const {
  std::vector<uint64_t> ids;
  for (const Recording& recording : recordings_) {
    if (recording.queue->resumable() && !recording.queue->ended())
      ids.push_back(recording.queue->id());
  }
  return ids;
}

bool RecordQueues::Running() {
  if (recordings_.empty()) return false;
  const auto now = std::chrono::steady_clock::now();
  for (Recording& recording : recordings_) {
    const bool held = recording.queue.use_count() > 1;
    recording.left_at = held ? std::nullopt : std::optional(recording.left_at.value_or(now));
  }
  std::erase_if(recordings_, [&](const Recording& recording) {
    return recording.left_at && (!recording.queue->resumable() || recording.queue->ended() ||
                                 now - *recording.left_at > kRecorderResumeTime);
  });
  return std::ranges::any_of(recordings_,
                             [](const Recording& recording) { return !recording.queue->ended(); });
}

void RecordQueues::Push(CapturedTick tick) {
  size_t bytes = tick.bytes();
  const std::shared_ptr<const HostedGround>& ground = tick.uses.ground;
  if (ground && ground != ground_.lock()) bytes += ground->source.SpaceUsedLong();
  ground_ = ground;
  const auto shared = std::make_shared<const CapturedTick>(std::move(tick));
  for (const Recording& recording : recordings_) recording.queue->Push(shared, bytes);
}

void RecordQueues::EndAll(const absl::Status& reason) {
  for (const Recording& recording : std::exchange(recordings_, {})) recording.queue->End(reason);
}

}  // namespace footfall
