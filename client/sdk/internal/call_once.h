// A call of one request and one response.
#pragma once

#include <optional>
#include <string>

#include "client/sdk/internal/connection.h"
#include "core/status_macros.h"

namespace footfall {

template <typename Stub, typename Request, typename Response>
absl::StatusOr<Response> CallOnce(const Connection& connection,
                                  grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                               Response*),
                                  const std::optional<std::string>& world,
                                  const Request& request = {}) {
  FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection.ForCall(world));
  Stub stub(connection.channel());
  Response response;
  FOOTFALL_RETURN_IF_ERROR(connection.Explain((stub.*method)(context.get(), request, &response)));
  return response;
}

}  // namespace footfall
