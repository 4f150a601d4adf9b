// One WebSocket, joined to one stream of the server.
#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <memory>
#include <optional>
#include <string>

#include "client/cli/gateway/browser_stream.h"
#include "client/cli/gateway/upstream.h"

namespace footfall {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

struct StreamMethod;

struct StreamRoute {
  const StreamMethod* method;
  std::string world;
};

// Reads /worlds/NAME/play and /worlds/NAME/watch.
std::optional<StreamRoute> FindStreamRoute(const std::string& path);

// From the Authorization header or, since a page cannot set that on a WebSocket, from a subprotocol
// named "bearer.TOKEN". Empty if there is none.
std::string TokenIn(const HttpRequest& request);

// Accepts the upgrade, and passes messages both ways until either side ends. It holds one message
// each way, so a slow reader slows only its own stream. `seat` is kept for as long as it lasts.
void StartBridge(BrowserStream stream, const HttpRequest& upgrade, const StreamRoute& route,
                 Upstream& upstream, std::shared_ptr<void> seat);

}  // namespace footfall
