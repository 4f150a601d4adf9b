// The server's side of a two-way stream, without its transport.
#pragma once

#include <deque>
#include <memory>

#include "absl/status/status.h"
#include "server/wake_callback.h"

namespace footfall {

// One thread at a time may use it. An error from either half ends the stream. It calls its
// `WakeCallback` to ask for a call of `FillOutbox`, and never once it has been destroyed.
template <typename RequestType, typename ResponseType>
class StreamHandler {
 public:
  using Request = RequestType;
  using Response = ResponseType;
  using Outbox = std::deque<std::shared_ptr<const Response>>;

  virtual ~StreamHandler() = default;

  virtual absl::Status OnRequest(const Request& request) = 0;

  // Adds what there is to say by now. It is called only when all that was said has been written,
  // so a slow reader causes no backlog.
  virtual absl::Status FillOutbox(Outbox& outbox) = 0;

  // Whether the stream has done its work.
  virtual bool over() const { return false; }
};

}  // namespace footfall
