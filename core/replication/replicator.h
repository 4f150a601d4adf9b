// Sends one viewer the creatures that it can see, over a network that may lose, delay, double and
// reorder packets. It knows no socket: the game carries its packets to the viewer's `Follower`, and
// that one's acknowledgements back.
//
//   for (const std::string& packet : replicator.Write(*result.replication)) Send(viewer, packet);
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/codec/interest.h"
#include "core/local/tick_result.h"

namespace footfall {
namespace replication {
class Sender;
}

inline constexpr size_t kMaxPacketBytes = 1200;
inline constexpr double kMinReplicationBytesPerS = 4000;
inline constexpr double kMaxReplicationBytesPerS = 1e6;

struct ReplicatorOptions {
  Interest interest = {.max_rate_hz = 30};  // In the driver's convention. Overlays are not sent.
  // The most in any second of the world's clock. If that is too little, the far creatures get only
  // their roots, and step by themselves.
  double bytes_per_s = 125'000;
};

absl::Status CheckOptions(const ReplicatorOptions& options);

// One thread at a time may use a replicator. Many may read one frame at once.
class Replicator {
 public:
  Replicator();
  Replicator(Replicator&& other) noexcept;
  Replicator& operator=(Replicator&& other) noexcept;
  ~Replicator();

  // At any time. An error changes nothing.
  absl::Status SetOptions(ReplicatorOptions options);

  // The packets that are due, which last until the next call. Frames may be skipped.
  std::span<const std::string> Write(const ReplicationFrame& frame);

  // Takes what the follower's `Acknowledge` gave. An error changes nothing.
  absl::Status Receive(std::string_view acknowledgement);

  // Sends a state for the viewer's `Predictor`, in pieces, with up to half of the rate. One that is
  // on its way is finished first, and then only the newest follows.
  absl::Status SendState(const CreatureState& state);

 private:
  std::unique_ptr<replication::Sender> sender_;
};

}  // namespace footfall
