// All that the game's thread and a link's thread share. Neither holds its lock over a wait.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "client/sdk/driver.h"
#include "client/sdk/internal/driving/unsent_tick.h"

namespace footfall {

// Each up to a second long. Past the first number, a tick merges whenever there is room for it.
inline constexpr int kManyUnsentTicks = 64;
inline constexpr int kMaxUnsentTicks = 128;
inline constexpr int kMaxUnpolledResults = 1024;

class Mailbox {
 public:
  explicit Mailbox(int ticks_in_flight) : window_(ticks_in_flight) {}

  // For the game's thread. `Post` gives the time that the tick adds to the world's clock.
  absl::Status CheckOpen();
  double Post(UnsentTick tick);
  void Collect(Update& update);
  bool WaitUntilAnswered(std::chrono::microseconds at_most);

  // For the link's thread, which answers the ticks that it takes in their order.
  std::optional<UnsentTick> Take();
  void Deliver(std::shared_ptr<const TickResult> result);
  void SetLimits(const TickLimits& limits);
  void ReportOutage(absl::Status why);
  void Fail(absl::Status why);

 private:
  const int window_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::deque<UnsentTick> unsent_;
  TickLimits limits_;
  int in_flight_ = 0;
  std::vector<std::shared_ptr<const TickResult>> results_;
  absl::Status outage_;
  absl::Status failure_;
};

}  // namespace footfall
