#include "client/sdk/watcher.h"

#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/followed_scene.h"
#include "client/sdk/playback.h"
#include "core/check_numbers.h"
#include "core/status_macros.h"

namespace footfall {

struct Watcher::State {
  ~State() { frames.Cancel(); }

  absl::Status ReceiveFrame() {
    absl::StatusOr<WatchedFrame> frame = frames.Receive();
    const std::lock_guard lock(mutex);
    FOOTFALL_RETURN_IF_ERROR(status = frame.status());
    if (followed) return status = followed->Add(*std::move(frame));
    if (frame->restarted) playback.Restart();
    playback.Add(*std::move(frame));
    return absl::OkStatus();
  }

  ResumingWatch frames;
  Playback playback;
  std::optional<FollowedScene> followed;  // Takes its place, with packets.
  absl::Status status;
  std::mutex mutex;  // Guards the last three.
  std::jthread reader;
};

absl::StatusOr<Watcher> Watcher::Join(const Client& client, const std::string& world,
                                      const WatchOptions& options, double delay_s,
                                      const ResumeOptions& resuming) {
  constexpr double kMaxDelayS = 10;
  FOOTFALL_RETURN_IF_ERROR(InRange("delay_s", delay_s, 0.0, options.packets ? 1 : kMaxDelayS));
  FOOTFALL_ASSIGN_OR_RETURN(ResumingWatch frames,
                            ResumingWatch::Open(client, world, options, resuming));
  std::unique_ptr<State> state(new State{std::move(frames), Playback(delay_s)});
  if (options.packets) {
    state->followed.emplace(
        FollowerOptions{client.connection()->options().convention, static_cast<float>(delay_s)});
  }
  FOOTFALL_RETURN_IF_ERROR(state->ReceiveFrame());
  state->reader = std::jthread([&shared = *state] {
    while (shared.ReceiveFrame().ok()) continue;
  });
  return Watcher(std::move(state));
}

Watcher::Watcher(std::unique_ptr<State> state) : state_(std::move(state)) {}
Watcher::Watcher(Watcher&& other) noexcept = default;
Watcher& Watcher::operator=(Watcher&& other) noexcept = default;
Watcher::~Watcher() = default;

WatchedScene Watcher::Advance(double elapsed_s) {
  const std::lock_guard lock(state_->mutex);
  return state_->followed ? state_->followed->Advance(elapsed_s)
                          : state_->playback.Advance(elapsed_s);
}

void Watcher::SetInterest(const Interest& interest) { state_->frames.SetInterest(interest); }

absl::Status Watcher::status() const {
  const std::lock_guard lock(state_->mutex);
  return state_->status;
}

LinkState Watcher::link() const { return state_->frames.link(); }

}  // namespace footfall
