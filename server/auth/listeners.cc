#include "server/auth/listeners.h"

#include <cstdint>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

absl::Status CheckAdvertised(const ServerOptions& options) {
  const std::string& address =
      options.fleet.advertise.empty() ? options.listen : options.fleet.advertise;
  FOOTFALL_RETURN_IF_ERROR(CheckHostAndPort(address));
  if (HostOf(address) != "0.0.0.0" && HostOf(address) != "[::]") return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("other nodes cannot reach this one at ",
                                                    address, "; give --advertise HOST:PORT"));
}

}  // namespace

// Left to themselves, both libraries take a bare port to mean every interface, and one of them
// takes a comma to start another address.
absl::Status CheckHostAndPort(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon != 0 && colon != std::string::npos &&
      address.find_first_of(", /#") == std::string::npos &&
      absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= UINT16_MAX) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("\"", address, "\" is not HOST:PORT, as in ", kDefaultAddress));
}

absl::Status CheckListeners(const ServerOptions& options) {
  const AccessOptions& access = options.access;
  FOOTFALL_RETURN_IF_ERROR(CheckHostAndPort(options.listen));
  const bool authenticates = access.takes_tokens() || !access.client_ca.empty();
  const bool guarded = authenticates && !access.certificate.empty();
  if (!IsLoopback(HostOf(options.listen)) && !guarded && !access.allow_open) {
    return absl::FailedPreconditionError(
        absl::StrCat(options.listen,
                     " is beyond loopback, which needs --tls-cert with --token-key, "
                     "--token-public-key or --tls-client-ca. On a network that you trust, "
                     "--allow-open does without"));
  }
  if (!options.fleet.store.empty()) FOOTFALL_RETURN_IF_ERROR(CheckAdvertised(options));
  if (options.metrics.empty()) return absl::OkStatus();
  FOOTFALL_RETURN_IF_ERROR(CheckHostAndPort(options.metrics));
  if (IsLoopback(HostOf(options.metrics)) || access.allow_open || access.allow_open_metrics)
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(options.metrics,
                   " is beyond loopback, and metrics have no TLS or token. --allow-open-metrics "
                   "serves them there"));
}

}  // namespace footfall
