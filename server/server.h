// The whole service, for footfalld and for a program that embeds it.
#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace footfall {

class Session;

struct ServerOptions {
  // Both are HOST:PORT, where port 0 means any that is free.
  std::string listen = "127.0.0.1:0";
  std::string metrics;  // Empty for no metrics page.
  int threads = 0;      // That share the work of ticks. Zero means one for each core.
  int max_worlds = 4096;
  int max_rigs = 4096;
  int max_clips = 65'536;
  int max_clip_mib = 1024;         // Of all clips together, as they are stored.
  int kept_events = 32'768;        // By each watched world, for watchers that are behind or resume.
  bool tick_hosted_worlds = true;  // If not, the embedding program calls `TickHostedWorld`.
};

class Server {
 public:
  // Returns once it is serving.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);

  // Reports NOT_SERVING, ends the worlds, gives calls a second to finish, and stops.
  ~Server();

  // With the ports that were bound.
  const std::string& address() const { return address_; }
  const std::string& metrics_address() const { return metrics_address_; }

  // Advances a hosted world of the default tenant by one tick, for a program with its own clock.
  absl::Status TickHostedWorld(const std::string& name);

  // Lets `step` change the session of a driven world of the default tenant, as a replay does.
  // Watchers see the result as a tick.
  absl::Status PuppetWorld(const std::string& name, absl::FunctionRef<absl::Status(Session&)> step);

 private:
  struct Parts;

  explicit Server(const ServerOptions& options);
  absl::Status ServeMetrics(const std::string& address);
  absl::Status ServeCalls(const std::string& address);

  std::unique_ptr<Parts> parts_;
  std::string address_;
  std::string metrics_address_;
};

}  // namespace footfall
