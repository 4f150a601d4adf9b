// One viewer who follows a whole crowd over a simulated network, with the clock on each part.
#pragma once

#include <chrono>
#include <cstddef>

#include "client/cli/scene/network.h"
#include "core/replication/encoder.h"
#include "core/replication/follower.h"
#include "core/replication/replicator.h"

namespace footfall {

class TimedViewer {
 public:
  struct Totals {
    using Nanoseconds = std::chrono::duration<double, std::nano>;
    Nanoseconds encoding{};
    Nanoseconds writing{};    // With the reading of acknowledgements.
    Nanoseconds following{};  // With the reading of packets.
    size_t bytes = 0;         // Both ways, with the headers of UDP and IPv4.
  };

  // The round trip is 100 ms, and each way loses that share.
  TimedViewer(const World& world, double lost_share);

  // Follows a tick of the world with a frame as long.
  absl::Status Follow(const TickOutputs& outputs, double dt_s, ParallelFor threads);

  Totals totals;

 private:
  const World& world_;
  ReplicationEncoder encoder_ = ReplicationEncoder();
  Replicator replicator_;
  Follower follower_ = Follower();
  Network down_;
  Network up_;
};

}  // namespace footfall
