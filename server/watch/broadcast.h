// Where a world leaves its newest encoded frame, and watchers fetch it when they are ready for one.
// A tick never waits for a watcher, and a world without one takes no encoded frames.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "footfall/v1/watch_service.pb.h"
#include "server/host.h"
#include "server/wake_callback.h"
#include "server/watch/encoded_frame.h"
#include "server/watch/event_log.h"

namespace footfall {

inline constexpr size_t kMaxWatchersPerWorld = 4096;

// How far a world's events have been numbered.
struct EventHistory {
  uint64_t id = 0;  // Zero to start a new one.
  uint64_t last = 0;
  EventLog::Batches kept;  // Up to the last, or none.
};

class Broadcast {
 public:
  struct News {
    std::shared_ptr<const EncodedFrame>
        encoded;               // A new watcher may find none, or one that lacks parts.
    EventLog::Batches events;  // Up to the last.
    uint64_t last_event = 0;
  };
  using GroundMessages = std::shared_ptr<const std::vector<v1::WatchResponse>>;

  Broadcast(const EventHistory& events, Host& host);

  // These need the world to be locked.
  void OnTick(const Session& session, ParallelFor threads);
  void OnNewGround(const Session& session) { Publish(session, {}, threads_); }
  void OnNewWatcher(const Session& session);
  void Close(absl::Status reason);
  EventHistory events() const;

  // These are safe on any thread. A watcher is known by its wake callback, and subscribes again to
  // change its contents.
  absl::Status Subscribe(const WakeCallback& wake, const FrameContents& contents);
  uint64_t history() const { return history_; }
  size_t watcher_count() const;
  void WakeAll() const;
  void Unsubscribe(const WakeCallback& wake);
  absl::StatusOr<News> Fetch(uint64_t after_event) const;  // For a subscriber.

  // Watchers that are loading the same ground in one convention share a copy of its messages.
  GroundMessages Describe(const std::shared_ptr<const HostedGround>& ground, Convention convention);

 private:
  struct Description {
    std::weak_ptr<const HostedGround> ground;
    GroundMessages::weak_type messages;
  };

  FrameContents WantedContents() const;
  void Publish(const Session& session, const std::vector<Event>& events, ParallelFor threads);

  const ThreadPool& threads_;
  Metrics& metrics_;
  const uint64_t history_;

  FrameEncoder frame_encoder_;  // Under the world's lock.

  mutable std::mutex mutex_;
  bool ever_watched_;
  absl::Status closed_;
  std::map<const WakeCallback*, FrameContents> watchers_;
  std::shared_ptr<const EncodedFrame> encoded_;
  EventLog log_;

  std::mutex ground_mutex_;
  std::map<Convention, Description> descriptions_;
};

}  // namespace footfall
