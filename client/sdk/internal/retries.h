// Whether and when a stream that has ended is opened again.
#pragma once

#include <chrono>
#include <optional>
#include <random>

#include "absl/status/statusor.h"
#include "client/sdk/resuming.h"

namespace footfall {

// Whether the same call may succeed later.
bool MayPass(const absl::Status& status);

absl::Status CheckResumeOptions(const ResumeOptions& options);

void NoteCut(const absl::Status& why, LinkState& link);
void NoteStream(LinkState& link);

// Each try should have a connection of its own: the last may be dead without having closed, and a
// channel that has failed to connect waits out a back-off of its own.
class Retries {
 public:
  using Clock = std::chrono::steady_clock;

  // A handover is over within tens of milliseconds, and a dead node is replaced within seconds.
  static constexpr std::chrono::milliseconds kFirstPause{10};
  static constexpr std::chrono::milliseconds kLongestPause{500};

  explicit Retries(std::optional<std::chrono::milliseconds> give_up_after = std::nullopt)
      : give_up_after_(give_up_after) {}

  // The stream has got somewhere, so its end will begin another outage.
  void Reset() { began_.reset(); }

  // Gives the pause before the next try, or the error to end with.
  absl::StatusOr<Clock::duration> After(const absl::Status& end);

 private:
  std::optional<std::chrono::milliseconds> give_up_after_;
  std::optional<Clock::time_point> began_;
  Clock::duration pause_{};
  std::minstd_rand random_{std::random_device{}()};
};

}  // namespace footfall
