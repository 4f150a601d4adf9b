// Which requests may be answered. Any page that a user visits can make their browser call a
// gateway on loopback, and only these two headers tell such a call from the viewer's own.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace footfall {

struct Access {
  // Names by which the gateway is reached, beside "localhost" and IP addresses. A stranger's name
  // may have been pointed at this machine.
  std::vector<std::string> hosts;
  // Pages that may call, beside the gateway's own, as in "https://game.example:8443".
  std::vector<std::string> origins;

  // `origin` is empty from programs that are not browsers. The error says which flag would allow
  // the request, and never repeats a header.
  absl::Status Check(const std::string& host, const std::string& origin) const;
};

}  // namespace footfall
