// The channel, and what every call over it carries.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"

namespace footfall {

// For a stream that ended well while more was expected of it.
inline absl::Status StreamEnded() { return absl::UnavailableError("the server ended the stream"); }

class Connection {
 public:
  using Context = std::unique_ptr<grpc::ClientContext>;

  // A connection that has been silent for `ping` is pinged. Its calls fail if the answer takes
  // as long again, or if connecting takes twice as long.
  Connection(std::string address, ClientOptions options,
             std::chrono::milliseconds ping = std::chrono::seconds(10));

  // Both share the channel.
  Connection WithConvention(Convention convention) const;
  Connection WithToken(TokenSource token) const;

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  const std::string& address() const { return address_; }
  const ClientOptions& options() const { return options_; }

  // Both carry the token, the tenant, the convention and the world. A stream has no deadline.
  absl::StatusOr<Context> ForCall(const std::optional<std::string>& world = std::nullopt) const;
  absl::StatusOr<Context> ForStream(const std::optional<std::string>& world) const;

  // How a call ended, with the address added if the server is unavailable or late.
  absl::Status Explain(const grpc::Status& status) const;

 private:
  std::string address_;
  ClientOptions options_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace footfall
