// A world, ready to draw: a thread receives and decodes its frames, and a `Playback` shows them.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/watch_stream.h"

namespace footfall {

// One thread at a time may use it.
class Watcher {
 public:
  // Returns once it has a scene to show. It shows the world `delay_s` in the past, from 0 to 10.
  static absl::StatusOr<Watcher> Join(const Client& client, const std::string& world,
                                      const WatchOptions& options = {}, double delay_s = 0.1);
  Watcher(Watcher&& other) noexcept;
  Watcher& operator=(Watcher&& other) noexcept;
  ~Watcher();

  // For each drawn frame, with the time since the last. It never waits for the network. The scene
  // has the events that it is the first to show. Without new frames, the last one holds.
  WatchedScene Advance(double elapsed_s);

  void SetInterest(const Interest& interest);

  // Why the stream has ended, if it has.
  absl::Status status() const;

  // Opens a new stream, which goes on from the last event. It may be tried again after a failure.
  absl::Status Reconnect();

 private:
  struct State;
  explicit Watcher(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace footfall
