#include "server/watch/broadcast.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/convention.h"
#include "proto/wire/ground.h"
#include "server/random_id.h"

namespace footfall {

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
  if (!closed_.ok() || (picture_ && picture_->contents.Includes(WantedContents()))) return;
  lock.unlock();
  Publish(session, {}, threads_);
}

absl::Status Broadcast::Subscribe(const Bell& bell, const FrameContents& contents) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(closed_);
  if (watchers_.size() >= kMaxWatchersPerWorld && !watchers_.contains(&bell)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world has its limit of ", kMaxWatchersPerWorld, " watchers"));
  }
  if (watchers_.insert_or_assign(&bell, contents).second) metrics_.watchers.Increment();
  ever_watched_ = true;
  return absl::OkStatus();
}

void Broadcast::Close(absl::Status reason) {
  camera_ = {};
  const std::lock_guard lock(mutex_);
  closed_ = std::move(reason);
  picture_ = nullptr;
  log_ = EventLog(0);
  for (const auto& [bell, contents] : watchers_) (*bell)();
}

EventHistory Broadcast::events() const {
  const std::lock_guard lock(mutex_);
  return {ever_watched_ ? history_ : 0, log_.last(), log_.After(0)};
}

size_t Broadcast::watcher_count() const {
  const std::lock_guard lock(mutex_);
  return watchers_.size();
}

void Broadcast::RingAll() const {
  const std::lock_guard lock(mutex_);
  for (const auto& [bell, contents] : watchers_) (*bell)();
}

void Broadcast::Unsubscribe(const Bell& bell) {
  const std::lock_guard lock(mutex_);
  if (watchers_.erase(&bell) > 0) metrics_.watchers.Decrement();
}

absl::StatusOr<Broadcast::News> Broadcast::Fetch(uint64_t after_event) const {
  const std::lock_guard lock(mutex_);
  FOOTFALL_RETURN_IF_ERROR(closed_);
  return News{picture_, log_.After(after_event), log_.last()};
}

Broadcast::GroundMessages Broadcast::Describe(const std::shared_ptr<const HostedGround>& ground,
                                              Convention convention) {
  const std::lock_guard lock(ground_mutex_);
  Description& last = descriptions_[convention];
  GroundMessages cached = last.messages.lock();
  if (cached && ground && last.ground.lock() == ground) return cached;

  auto messages = std::make_shared<std::vector<v1::WatchResponse>>();
  if (ground) {
    v1::Ground copy;
    for (v1::GroundChunk& chunk : SplitGround(FromCore(convention, ground->source, copy))) {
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
  for (const auto& [bell, contents] : watchers_) wanted = wanted | contents;
  return wanted;
}

// The picture is taken unlocked, so that watchers can go on fetching the one before.
void Broadcast::Publish(const Session& session, const std::vector<Event>& events,
                        ParallelFor threads) {
  std::unique_lock lock(mutex_);
  const bool watched = !watchers_.empty();
  const FrameContents wanted = WantedContents();
  const uint64_t last_event = log_.last() + events.size();
  lock.unlock();

  std::shared_ptr<const Picture> published;
  if (watched) {
    Picture picture = camera_.Take(session, wanted, threads);
    picture.last_event = last_event;
    published = std::make_shared<const Picture>(std::move(picture));
  } else {
    camera_ = {};
  }

  lock.lock();
  log_.Add(session, events);
  picture_.swap(published);
  for (const auto& [bell, contents] : watchers_) (*bell)();
  lock.unlock();  // Before the old picture is freed.
}

}  // namespace footfall
