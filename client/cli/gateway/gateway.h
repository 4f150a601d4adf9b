// A browser's way to a Footfall server: Play and Watch over WebSocket, and the viewer and its
// models over HTTP. See docs/viewer.md.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/gateway/access.h"
#include "client/cli/gateway/site.h"
#include "client/sdk/client.h"

namespace footfall {

inline constexpr size_t kMaxWebSocketMessageBytes = 1 << 20;
inline constexpr size_t kMaxHttpHeaderBytes = 64 << 10;  // Cookies are shared by all of localhost.

struct GatewayOptions {
  std::string host = "127.0.0.1";  // An IP address.
  int port = 0;                    // Zero for any that is free.
  Access access;
  int max_connections = 1000;
  std::string certificate_path;  // With the key, it turns TLS on.
  std::string key_path;
  bool allow_open = false;  // To listen beyond loopback without TLS or tokens.
};

class Gateway {
 public:
  // Returns once it is serving, on threads of its own.
  static absl::StatusOr<std::unique_ptr<Gateway>> Start(const Client& client, Site site,
                                                        const GatewayOptions& options);

  // Cuts every connection.
  ~Gateway();

  int port() const;
  std::string url() const;

 private:
  struct Parts;

  explicit Gateway(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
