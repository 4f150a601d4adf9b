// How a player or a watcher gets through a cut, a handover or a restart.
#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/status.h"

namespace footfall {

// Each is from 1 ms to a day.
struct ResumeOptions {
  std::chrono::milliseconds give_up_after{30'000};  // Of one outage. It then ends, with the cause.
  std::chrono::milliseconds reply_timeout{2000};    // After it, the stream is opened again.
};

struct LinkState {
  absl::Status status;    // Why there is no stream just now.
  absl::Status last_cut;  // What began the last outage, even if that is over.
  uint64_t resumes = 0;   // How many outages are over.
};

}  // namespace footfall
