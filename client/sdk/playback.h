// Shows a world a little in the past, so that there are always two frames to blend between, and
// hands over each event as the picture reaches it. It has no clock, thread or stream of its own.
#pragma once

#include <cstdint>
#include <deque>

#include "client/sdk/watched_frame.h"

namespace footfall {

class Playback {
 public:
  // Further than this behind its delay, playback jumps ahead. Older frames are not kept.
  static constexpr double kMaxLagS = 0.5;
  static constexpr size_t kMaxWaitingEvents = 65'536;

  // The delay should cover two frames and the network's jitter.
  explicit Playback(double delay_s) : delay_s_(delay_s) {}

  // Frames come in the order of their times. One of the same time replaces the last.
  void Add(WatchedScene frame);

  // For a world whose clock has gone back. The next scene has the events that were still waiting.
  void Restart();

  // Moves on by the time since the last call, a little more or less to hold the delay, and never
  // past the newest frame. A pose's `cut` is set once, when it must not be blended from the last.
  // A rider's root stays local to its platform, for `WorldRoot` to put where the game draws that.
  WatchedScene Advance(double elapsed_s);

 private:
  void MoveClock(double elapsed_s);
  void DropFramesBefore(double time_s);
  void ReleaseEvents(WatchedScene& scene);

  double delay_s_;
  double time_s_ = 0;
  std::deque<WatchedScene> frames_;  // Without their events. Only the first can be in the past.
  std::deque<Event> events_;         // Ordered by time.
  size_t overdue_events_ = 0;        // The first so many are from before a restart.
  uint64_t missed_events_ = 0;
};

}  // namespace footfall
