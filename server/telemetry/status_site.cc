#include "server/telemetry/status_site.h"

#include <civetweb.h>

#include <string_view>

namespace footfall {
namespace {

int SendPage(mg_connection* connection, int status, const std::string& text) {
  mg_printf(connection,
            "HTTP/1.1 %d %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
            "Content-Length: %zu\r\nConnection: close\r\n\r\n",
            status, mg_get_response_code_text(connection, status), text.size());
  if (std::string_view(mg_get_request_info(connection)->request_method) != "HEAD") {
    mg_write(connection, text.data(), text.size());
  }
  return status;
}

int AnswerStatusRequest(mg_connection* connection) {
  const mg_request_info& request = *mg_get_request_info(connection);
  Host& host = *static_cast<Host*>(request.user_data);
  const std::string_view path = request.local_uri == nullptr ? "" : request.local_uri;
  if (path == "/metrics") return SendPage(connection, 200, host.metrics.Page());
  if (path == "/healthz") return SendPage(connection, 200, "alive\n");
  if (path != "/readyz") return SendPage(connection, 404, "try /metrics, /healthz or /readyz\n");
  const std::optional<std::string_view> why_not = host.readiness.WhyNot();
  return SendPage(connection, why_not ? 503 : 200, std::string(why_not.value_or("ready")) + "\n");
}

}  // namespace

std::unique_ptr<StatusSite> StatusSite::Start(const std::string& address, Host& host) {
  const char* options[] = {"listening_ports",    address.c_str(), "num_threads", "8",
                           "request_timeout_ms", "2000",          nullptr};
  mg_callbacks callbacks = {};
  callbacks.begin_request = AnswerStatusRequest;
  mg_context* context = mg_start(&callbacks, &host, options);
  return std::unique_ptr<StatusSite>(context == nullptr ? nullptr : new StatusSite(context));
}

StatusSite::~StatusSite() { mg_stop(context_); }

int StatusSite::port() const {
  mg_server_port bound = {};
  mg_get_server_ports(context_, 1, &bound);
  return bound.port;
}

}  // namespace footfall
