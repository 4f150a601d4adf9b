// A world, ready to draw: a thread receives and decodes its frames, and a `Playback` shows them.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/resuming_watch.h"

namespace footfall {

// One thread at a time may use it. It resumes by itself, as a `ResumingWatch` does.
class Watcher {
 public:
  // Returns once it has a scene to show. It shows the world `delay_s` in the past, from 0 to 10.
  // With `options.packets` a `Follower` shows it, from 0 to 1 s behind, once that long has passed.
  static absl::StatusOr<Watcher> Join(const Client& client, const std::string& world,
                                      const WatchOptions& options = {}, double delay_s = 0.1,
                                      const ResumeOptions& resuming = {});
  Watcher(Watcher&& other) noexcept;
  Watcher& operator=(Watcher&& other) noexcept;
  ~Watcher();

  // For each drawn frame, with the time since the last. It never waits for the network. The scene
  // has the events that it is the first to show. Without new frames, the last one holds.
  WatchedScene Advance(double elapsed_s);

  void SetInterest(const Interest& interest);

  // An error is final: the world is gone, an interest was refused, or an outage lasted too long.
  absl::Status status() const;
  LinkState link() const;

 private:
  struct State;
  explicit Watcher(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace footfall
