// The whole service, for footfalld and for a program that embeds it.
#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "proto/session/session.h"
#include "server/options.h"

namespace footfall {

class Server {
 public:
  // Returns once it has restored what its store holds, and is serving.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);

  // Drains, unless that has been done, and ends every call. It waits for ticks that are under way.
  ~Server();

  // Reports that it is not ready, stops the worlds, and saves them or hands them over. Calls then
  // get UNAVAILABLE. An error means that the store lacks the worlds' last ticks.
  absl::Status Drain();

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

  explicit Server(std::unique_ptr<Parts> parts);
  absl::Status ServeMetrics();

  std::unique_ptr<Parts> parts_;
  std::string address_;
  std::string metrics_address_;
};

}  // namespace footfall
