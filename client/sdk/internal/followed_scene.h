// Shows a stream of packets, as a `Playback` shows one of poses.
#pragma once

#include "client/sdk/watched_frame.h"
#include "core/replication/follower.h"

namespace footfall {

class FollowedScene {
 public:
  explicit FollowedScene(const FollowerOptions& options) : follower_(options) {}

  absl::Status Add(WatchedFrame frame);

  // Its stimuli, overlays and ground are those of the newest frame.
  WatchedScene Advance(double elapsed_s);

 private:
  Follower follower_;
  WatchedScene newest_;
};

}  // namespace footfall
