#include "client/sdk/playback.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

constexpr double kCatchUpPerS = 1;       // The share of the clock's error that a second removes.
constexpr double kMaxSpeedChange = 0.1;  // More than this would show in a walk.

template <typename Item>
const Item* WithId(const std::vector<Item>& ordered, uint64_t id) {
  const auto found = std::ranges::lower_bound(ordered, id, {}, &Item::id);
  return found != ordered.end() && found->id == id ? &*found : nullptr;
}

// `later` is about to take the place of `skipped`, whose cuts have not been shown.
void CarryCuts(const WatchedScene& skipped, WatchedScene& later) {
  for (Pose& pose : later.poses) {
    const Pose* before = WithId(skipped.poses, pose.id);
    if (before != nullptr && before->cut) pose.cut = true;
  }
}

// What only `to` has is not shown yet, and what only `scene` has holds still.
void BlendTowards(const WatchedScene& to, float share, WatchedScene& scene) {
  for (Pose& pose : scene.poses) {
    const Pose* next = WithId(to.poses, pose.id);
    if (next == nullptr) continue;
    const bool cut = pose.cut;
    pose = Blend(pose, *next, share);
    pose.cut = cut;
  }
  for (Platform& platform : scene.platforms) {
    const Platform* next = WithId(to.platforms, platform.id);
    if (next == nullptr) continue;
    platform.position_m += share * (next->position_m - platform.position_m);
    platform.rotation = platform.rotation.slerp(share, next->rotation);
  }
  for (Stimulus& stimulus : scene.stimuli) {
    const Stimulus* next = WithId(to.stimuli, stimulus.id);
    if (next != nullptr) stimulus.position_m += share * (next->position_m - stimulus.position_m);
  }
}

}  // namespace

void Playback::Add(WatchedScene frame) {
  std::vector<Event> events = std::exchange(frame.events, {});
  std::ranges::stable_sort(events, {}, &Event::time_s);
  events_.insert(events_.end(), events.begin(), events.end());
  missed_events_ += frame.missed_events;
  for (; events_.size() > kMaxWaitingEvents; events_.pop_front()) {
    ++missed_events_;
    if (overdue_events_ > 0) --overdue_events_;
  }

  std::ranges::sort(frame.stimuli, {}, &Stimulus::id);
  if (frames_.empty()) time_s_ = frame.time_s - delay_s_;
  if (!frames_.empty() && frames_.back().time_s == frame.time_s) {
    CarryCuts(frames_.back(), frame);
    frames_.pop_back();
  }
  frames_.push_back(std::move(frame));
  DropFramesBefore(frames_.back().time_s - delay_s_ - kMaxLagS);
}

void Playback::Restart() {
  frames_.clear();
  overdue_events_ = events_.size();
}

WatchedScene Playback::Advance(double elapsed_s) {
  if (frames_.empty()) return {};
  MoveClock(elapsed_s);
  DropFramesBefore(time_s_);

  WatchedScene scene = frames_.front();
  for (Pose& pose : frames_.front().poses) pose.cut = false;
  if (frames_.size() > 1 && time_s_ > scene.time_s) {
    const double share = (time_s_ - scene.time_s) / (frames_[1].time_s - scene.time_s);
    BlendTowards(frames_[1], static_cast<float>(share), scene);
  }
  scene.time_s = std::max(time_s_, scene.time_s);
  ReleaseEvents(scene);
  return scene;
}

void Playback::MoveClock(double elapsed_s) {
  const double newest_s = frames_.back().time_s;
  if (elapsed_s > 0) time_s_ += elapsed_s;
  const double lag_s = newest_s - delay_s_ - time_s_;
  if (lag_s > kMaxLagS) {
    time_s_ += lag_s;
  } else if (elapsed_s > 0) {
    time_s_ += elapsed_s * std::clamp(kCatchUpPerS * lag_s, -kMaxSpeedChange, kMaxSpeedChange);
  }
  time_s_ = std::min(time_s_, newest_s);
}

// Keeps the last frame at or before that time, to blend from.
void Playback::DropFramesBefore(double time_s) {
  for (; frames_.size() > 1 && frames_[1].time_s <= time_s; frames_.pop_front()) {
    CarryCuts(frames_[0], frames_[1]);
  }
}

void Playback::ReleaseEvents(WatchedScene& scene) {
  for (; overdue_events_ > 0; --overdue_events_, events_.pop_front()) {
    scene.events.push_back(events_.front());
  }
  for (; !events_.empty() && events_.front().time_s <= scene.time_s; events_.pop_front()) {
    scene.events.push_back(events_.front());
  }
  scene.missed_events = std::exchange(missed_events_, 0);
}

}  // namespace footfall
