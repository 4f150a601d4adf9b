#include "client/sdk/watcher.h"

#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/sdk/playback.h"
#include "core/status_macros.h"

namespace footfall {

struct Watcher::State {
  ~State() { Disconnect(); }

  void Disconnect() {
    if (!reader.joinable()) return;
    stream->Cancel();
    reader.join();
    options.resume = stream->cursor();
  }

  absl::Status Connect() {
    FOOTFALL_ASSIGN_OR_RETURN(stream, WatchStream::Open(client, world, options));
    if (!stream->resumed()) playback = Playback(delay_s);  // Another world has another clock.
    return ReceiveFrame();
  }

  absl::Status ReceiveFrame() {
    absl::StatusOr<WatchedFrame> frame = stream->Receive();
    const std::lock_guard lock(mutex);
    status = frame.status();
    if (status.ok()) playback.Add(*std::move(frame));
    return status;
  }

  const Client client;
  const std::string world;
  WatchOptions options;
  const double delay_s;
  std::optional<WatchStream> stream;

  std::mutex mutex;  // Guards the next two while there is a reader.
  Playback playback{delay_s};
  absl::Status status;
  std::thread reader;
};

absl::StatusOr<Watcher> Watcher::Join(const Client& client, const std::string& world,
                                      const WatchOptions& options, double delay_s) {
  constexpr double kMaxDelayS = 10;
  if (!(delay_s >= 0 && delay_s <= kMaxDelayS)) {
    return absl::InvalidArgumentError(absl::StrCat("delay_s: must be from 0 to ", kMaxDelayS));
  }
  Watcher watcher(std::unique_ptr<State>(new State{client, world, options, delay_s}));
  FOOTFALL_RETURN_IF_ERROR(watcher.Reconnect());
  return watcher;
}

Watcher::Watcher(std::unique_ptr<State> state) : state_(std::move(state)) {}
Watcher::Watcher(Watcher&& other) noexcept = default;
Watcher& Watcher::operator=(Watcher&& other) noexcept = default;
Watcher::~Watcher() = default;

WatchedScene Watcher::Advance(double elapsed_s) {
  const std::lock_guard lock(state_->mutex);
  return state_->playback.Advance(elapsed_s);
}

void Watcher::SetInterest(const Interest& interest) {
  state_->options.interest = interest;
  state_->stream->SetInterest(interest);
}

absl::Status Watcher::status() const {
  const std::lock_guard lock(state_->mutex);
  return state_->status;
}

absl::Status Watcher::Reconnect() {
  state_->Disconnect();
  FOOTFALL_RETURN_IF_ERROR(state_->status = state_->Connect());
  state_->reader = std::thread([state = state_.get()] {
    while (state->ReceiveFrame().ok()) continue;
  });
  return absl::OkStatus();
}

}  // namespace footfall
