// Which addresses the server will listen on.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "server/options.h"

namespace footfall {

absl::Status CheckHostAndPort(const std::string& address);

// Each must be HOST:PORT and, beyond loopback, be protected or have the operator's consent.
absl::Status CheckListeners(const ServerOptions& options);

inline std::string HostOf(const std::string& address) {
  return address.substr(0, address.rfind(':'));
}

}  // namespace footfall
