// The server's side of a two-way stream, without its transport.
#pragma once

#include <deque>
#include <memory>

#include "absl/status/status.h"
#include "server/bell.h"

namespace footfall {

// One thread at a time may use it. An error from either half ends the stream. It rings its `Bell`
// to ask for a call of `Speak`, and never once it has been destroyed.
template <typename RequestType, typename ResponseType>
class Conversation {
 public:
  using Request = RequestType;
  using Response = ResponseType;
  using Outbox = std::deque<std::shared_ptr<const Response>>;

  virtual ~Conversation() = default;

  virtual absl::Status Hear(const Request& request) = 0;

  // Adds what there is to say by now. It is called only when all that was said has been written,
  // so a slow reader causes no backlog.
  virtual absl::Status Speak(Outbox& outbox) = 0;

  // Whether the stream has done its work.
  virtual bool over() const { return false; }
};

}  // namespace footfall
