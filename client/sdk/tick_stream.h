#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "core/local/tick_result.h"
#include "core/world/inputs.h"

namespace footfall {

class Client;

struct TickStreamOptions {
  uint64_t first_tick = 1;  // To take a world over: one more than its last tick.
  uint64_t epoch = 0;       // To take a world over: more than its last writer's.
  bool want_joints = true;
  bool want_state_hash = false;
};

// Drives one world and waits for it, as a tool may; a game uses a `Driver`. One thread at a time
// may use it. After an error the stream is over, and every call gives that error again. Its end
// leaves the world as it is.
class TickStream {
 public:
  TickStream(TickStream&& other) noexcept;
  TickStream& operator=(TickStream&& other) noexcept;
  ~TickStream();

  // Sends a tick and waits for its result, whose memory is reused.
  absl::Status Tick(const TickInputs& inputs, TickResult& result);

  // The two halves of `Tick`, so that the caller can work while the server does. A few ticks may be
  // sent ahead; results come in their order.
  absl::Status Send(const TickInputs& inputs);
  absl::Status Receive(TickResult& result);

 private:
  friend class Client;
  struct Call;

  static absl::StatusOr<TickStream> Open(const Client& client, const std::string& world,
                                         const TickStreamOptions& options);
  explicit TickStream(std::unique_ptr<Call> call);

  std::unique_ptr<Call> call_;
};

}  // namespace footfall
