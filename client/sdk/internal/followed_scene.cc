#include "client/sdk/internal/followed_scene.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"

namespace footfall {

absl::Status FollowedScene::Add(WatchedFrame frame) {
  if (frame.first) follower_.Reset();
  for (const std::string& asset : frame.assets)
    FOOTFALL_RETURN_IF_ERROR(follower_.RegisterAsset(asset).status());
  for (const std::string& packet : frame.packets)
    FOOTFALL_RETURN_IF_ERROR(follower_.Receive(packet));
  frame.missed_events += newest_.missed_events;
  newest_ = std::move(static_cast<WatchedScene&>(frame));
  return absl::OkStatus();
}

WatchedScene FollowedScene::Advance(double elapsed_s) {
  TickResult shown;
  follower_.Step(elapsed_s > 0 ? std::min(elapsed_s, kMaxTickS) : 0, shown).IgnoreError();
  WatchedScene scene = newest_;
  newest_.missed_events = 0;
  scene.time_s = shown.time_s;
  scene.poses = std::move(shown.poses);
  scene.platforms = std::move(shown.platforms);
  scene.events = std::move(shown.events);
  return scene;
}

}  // namespace footfall
