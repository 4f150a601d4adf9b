// The gateway's streams to the server, which carry messages as bytes. Nothing here blocks.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/internal/connection.h"
#include "server/rpc/forwarding/relay.h"

namespace footfall {

// Everything but `Stop` is called on one thread, to which `post` hands the callbacks.
class Upstream {
 public:
  using Post = std::function<void(std::function<void()>)>;

  // They are kept until the call has ended.
  struct Callbacks {
    std::function<void(Relay&)> on_step;  // Takes the responses, or the call would never end.
    std::function<void(absl::Status)> on_end;
  };

  Upstream(Client client, Post post);
  Upstream(const Upstream&) = delete;
  Upstream& operator=(const Upstream&) = delete;

  // The call carries this token or none, and never the gateway's own. Fails if `world` is no name.
  absl::StatusOr<std::shared_ptr<Relay>> Open(const char* method,
                                              const std::optional<std::string>& world,
                                              const std::string& token, Callbacks callbacks);

  // Blocks, and comes first. Gives whether the server takes tokens.
  absl::StatusOr<bool> Greet();

  // Asks the server whether the token is good, and is of the gateway's own tenant.
  void CheckToken(const std::string& token, const std::function<void(absl::Status)>& done);

  // For when that thread has ended. Cancels every call, and drops its callbacks.
  void Stop();

 private:
  struct Call {
    std::shared_ptr<Relay> relay;
    Callbacks callbacks;
  };

  void OnStep(uint64_t id);

  Client client_;
  Post post_;
  std::string tenant_;
  Connection streaming_;  // For the calls that are opened next.
  RelayQueue queue_;
  std::map<uint64_t, Call> calls_;
  uint64_t last_id_ = 0;
};

}  // namespace footfall
