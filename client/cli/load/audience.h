// Watchers that count what they are sent, each on a thread and a connection of its own.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/watch_stream.h"

namespace footfall {

class Audience {
 public:
  using Clock = std::chrono::steady_clock;

  struct Arrival {
    uint64_t tick = 0;
    Clock::time_point time;
  };

  struct Tally {
    std::vector<Arrival> frames;
    uint64_t bytes = 0;
    uint64_t compact_bytes = 0;
    uint64_t acknowledgement_bytes = 0;
    uint64_t missed_events = 0;
  };

  // Only the frames of these ticks count.
  Audience(WatchOptions options, uint64_t first_tick, uint64_t last_tick)
      : options_(std::move(options)), first_tick_(first_tick), last_tick_(last_tick) {}
  ~Audience();

  // The first watcher decodes or follows its frames. The others only read and acknowledge them,
  // since real watchers would decode on machines of their own.
  absl::Status AddWatcher(const Client& client, const std::string& world);

  // Waits until all have been sent the last tick.
  absl::StatusOr<Tally> Finish();

 private:
  struct Member {
    WatchStream stream;
    Tally tally;
    absl::Status status;
    std::jthread thread;
  };

  absl::Status Watch(Member& member, bool decode) const;

  const WatchOptions options_;
  const uint64_t first_tick_;
  const uint64_t last_tick_;
  std::deque<Member> members_;
};

}  // namespace footfall
