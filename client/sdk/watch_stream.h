// A world's frames, one by one, from one stream. A `ResumingWatch` outlasts its streams, and a
// `Watcher` also draws smoothly.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "client/sdk/watched_frame.h"
#include "core/codec/interest.h"

namespace footfall {

// A place in one world's events.
struct EventCursor {
  uint64_t event_history = 0;
  uint64_t last_event = 0;
};

// For frames that carry packets for a `Follower`, in place of poses, events and platforms. The
// stream acknowledges them.
struct PacketOptions {
  double bytes_per_s = 0;  // From 4,000 to 1,000,000. Zero means 125,000.
  bool stimuli = false;    // Whether frames list them.
  double lost_share = 0;   // Of packets to drop on arrival, to try a bad network.
};

struct WatchOptions {
  Interest interest;
  bool packed_floats = false;         // Exact poses, in place of the compact codec.
  std::optional<EventCursor> resume;  // The first frame carries the events since here.
  int window = 8;                     // Frames that may be under way, up to 64.
  std::optional<PacketOptions> packets;
};

// One thread at a time may receive. `SetInterest` and `Cancel` are safe on any. After an error the
// stream is over, and receiving gives that error again.
class WatchStream {
 public:
  static absl::StatusOr<WatchStream> Open(const Client& client, const std::string& world,
                                          const WatchOptions& options = {});
  WatchStream(WatchStream&& other) noexcept;
  WatchStream& operator=(WatchStream&& other) noexcept;
  ~WatchStream();

  double rate_hz() const;  // Zero for a driven world.
  bool resumed() const;    // Whether the world had reached `WatchOptions::resume`.

  // After the last frame that was received, if there has been one or the stream resumed.
  std::optional<EventCursor> cursor() const;

  // Waits for a frame. The first shows the world as it was on joining.
  absl::StatusOr<WatchedFrame> Receive();

  // The same, but it gives only the frame's tick, time, counts and packets. No `Receive` may
  // follow.
  absl::StatusOr<WatchedFrame> Skim();

  // A frame follows even if the world does not tick. A bad interest ends the stream.
  void SetInterest(const Interest& interest);

  void Cancel();

 private:
  friend class ResumingWatch;
  struct Call;

  // A stop cancels it at any point. `on_message` is called for each piece of a frame too.
  static absl::StatusOr<WatchStream> Open(const Client& client, const std::string& world,
                                          const WatchOptions& options, const std::stop_token& stop,
                                          std::function<void()> on_message);
  explicit WatchStream(std::unique_ptr<Call> call);

  std::unique_ptr<Call> call_;
};

}  // namespace footfall
