// /metrics, /healthz and /readyz, over HTTP and without a token.
#pragma once

#include <memory>
#include <string>

#include "server/host.h"

struct mg_context;

namespace footfall {

class StatusSite {
 public:
  // Null if it cannot listen on that HOST:PORT.
  static std::unique_ptr<StatusSite> Start(const std::string& address, Host& host);

  StatusSite(const StatusSite&) = delete;
  StatusSite& operator=(const StatusSite&) = delete;
  ~StatusSite();

  int port() const;

 private:
  explicit StatusSite(mg_context* context) : context_(context) {}

  mg_context* context_;
};

}  // namespace footfall
