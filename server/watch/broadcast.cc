#include "server/watch/broadcast.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/ground.h"
#include "server/random_id.h"

namespace footfall {
namespace {

std::vector<v1::GroundChunk> ChunksOf(const HostedGround& ground, Convention convention) {
  if (convention == Convention::kGltf) return SplitGround(ground.source);
  return SplitGround(WriteGround(FromCore(convention, ReadGround(ground.source).value())));
}

}  // namespace

// Watchers of a history that goes on may come back with their cursors.
Broadcast::Broadcast(const EventHistory& events, Host& host)
    : threads_(host.threads.all()),
      metrics_(host.metrics),
      history_(events.id != 0 ? events.id : RandomId()),
      ever_watched_(events.id != 0),
      log_(host.options.kept_events, events.last, events.kept) {}

void Broadcast::OnTick(const Session& session, ParallelFor threads) {
  std::unique_lock lock(mutex_);
  if (!ever_watched_) return log_.Skip(session.outputs().events.size());  // Nobody has a cursor.
  lock.unlock();
  Publish(session, session.outputs().events, threads);
}

void Broadcast::OnNewWatcher(const Session& session) {
  std::unique_lock lock(mutex_);
  if (!closed_.ok() || (encoded_ && encoded_->contents.Includes(WantedContents()))) return;
  lock.unlock();
  Publish(session, {}, threads_);
}

absl::Status Broadcast::Subscribe(const WakeCallback& wake, const FrameContents& contents) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(closed_);
  if (watchers_.size() >= kMaxWatchersPerWorld && !watchers_.contains(&wake)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world has its limit of ", kMaxWatchersPerWorld, " watchers"));
  }
  if (watchers_.insert_or_assign(&wake, contents).second) metrics_.watchers.Increment();
  ever_watched_ = true;
  return absl::OkStatus();
}

void Broadcast::Close(absl::Status reason) {
  frame_encoder_ = {};
  const std::lock_guard lock(mutex_);
  closed_ = std::move(reason);
  encoded_ = nullptr;
  log_ = EventLog(0);
  for (const auto& [wake, contents] : watchers_) (*wake)();
}

EventHistory Broadcast::events() const {
  const std::lock_guard lock(mutex_);
  return {ever_watched_ ? history_ : 0, log_.last(), log_.After(0)};
}

size_t Broadcast::watcher_count() const {
  const std::lock_guard lock(mutex_);
  return watchers_.size();
}

void Broadcast::WakeAll() const {
  const std::lock_guard lock(mutex_);
  for (const auto& [wake, contents] : watchers_) (*wake)();
}

void Broadcast::Unsubscribe(const WakeCallback& wake) {
  const std::lock_guard lock(mutex_);
  if (watchers_.erase(&wake) > 0) metrics_.watchers.Decrement();
}

absl::StatusOr<Broadcast::News> Broadcast::Fetch(uint64_t after_event) const {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(closed_);
  return News{encoded_, log_.After(after_event), log_.last()};
}

Broadcast::GroundMessages Broadcast::Describe(const std::shared_ptr<const HostedGround>& ground,
                                              Convention convention) {
  const std::lock_guard lock(ground_mutex_);
  Description& last = descriptions_[convention];
  GroundMessages cached = last.messages.lock();
  if (cached && ground && last.ground.lock() == ground) return cached;

  auto messages = std::make_shared<std::vector<v1::WatchResponse>>();
  if (ground) {
    for (v1::GroundChunk& chunk : ChunksOf(*ground, convention)) {
      *messages->emplace_back().mutable_ground()->mutable_chunk() = std::move(chunk);
    }
  } else {
    messages->emplace_back();
  }
  messages->back().mutable_ground()->set_last(true);
  last = {ground, messages};
  return messages;
}

FrameContents Broadcast::WantedContents() const {
  FrameContents wanted;
  for (const auto& [wake, contents] : watchers_) wanted = wanted | contents;
  return wanted;
}

// The encoded frame is taken unlocked, so that watchers can go on fetching the one before.
void Broadcast::Publish(const Session& session, const std::vector<Event>& events,
                        ParallelFor threads) {
  std::unique_lock lock(mutex_);
  const bool watched = !watchers_.empty();
  const FrameContents wanted = WantedContents();
  const uint64_t last_event = log_.last() + events.size();
  lock.unlock();

  std::shared_ptr<const EncodedFrame> published;
  if (watched) {
    EncodedFrame encoded = frame_encoder_.Take(session, wanted, threads);
    encoded.last_event = last_event;
    published = std::make_shared<const EncodedFrame>(std::move(encoded));
  } else {
    frame_encoder_ = {};
  }

  lock.lock();
  log_.Add(session, events);
  encoded_.swap(published);
  for (const auto& [wake, contents] : watchers_) (*wake)();
  lock.unlock();  // Before the old encoded frame is freed.
}

}  // namespace footfall
