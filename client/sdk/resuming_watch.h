// A world's frames, one by one, through cuts, handovers and restarts.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/resuming.h"
#include "client/sdk/watch_stream.h"

namespace footfall {

// One thread at a time may receive. The other calls are safe on any, and never wait.
class ResumingWatch {
 public:
  // Tries once.
  static absl::StatusOr<ResumingWatch> Open(const Client& client, const std::string& world,
                                            const WatchOptions& options = {},
                                            const ResumeOptions& resuming = {});
  ResumingWatch(ResumingWatch&& other) noexcept;
  ResumingWatch& operator=(ResumingWatch&& other) noexcept;
  ~ResumingWatch();

  // Waits for a frame, and opens new streams meanwhile if it must. Each event comes once. A tick
  // may come again, after a cut or while the world stands still. An error is final.
  absl::StatusOr<WatchedFrame> Receive();

  // It also holds for later streams. A bad interest is a final error.
  void SetInterest(const Interest& interest);

  // As `Receive` has found it.
  LinkState link() const;

  // `Receive` then gives CANCELLED.
  void Cancel();

 private:
  struct State;
  explicit ResumingWatch(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace footfall
