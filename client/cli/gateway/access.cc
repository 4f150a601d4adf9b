#include "client/cli/gateway/access.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/match.h"

namespace footfall {
namespace {

std::string WithoutPort(const std::string& host) {
  const size_t end = host.find_last_not_of("0123456789");
  return end != std::string::npos && host[end] == ':' ? host.substr(0, end) : host;
}

bool IsIpAddress(const std::string& name) {
  in6_addr address = {};
  if (name.starts_with('[') && name.ends_with(']')) {
    return inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
  }
  return inet_pton(AF_INET, name.c_str(), &address) == 1;
}

bool IsAmong(const std::string& text, const std::vector<std::string>& list) {
  return std::ranges::any_of(
      list, [&](const std::string& entry) { return absl::EqualsIgnoreCase(text, entry); });
}

}  // namespace

absl::Status Access::Check(const std::string& host, const std::string& origin) const {
  const std::string name = WithoutPort(host);
  if (!IsIpAddress(name) && !IsAmong(name, {"localhost"}) && !IsAmong(name, hosts)) {
    return absl::PermissionDeniedError(
        "the Host header is not a name of this gateway; --allow-host adds one");
  }
  const bool own = origin.empty() || IsAmong(origin, {"http://" + host, "https://" + host});
  if (!own && !IsAmong(origin, origins)) {
    return absl::PermissionDeniedError(
        "pages of this Origin may not call the gateway; --allow-origin lets them");
  }
  return absl::OkStatus();
}

}  // namespace footfall
