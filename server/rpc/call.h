// What every handler does before and after its work.
#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "grpcpp/server_context.h"
#include "server/hosting/world_directory.h"
#include "server/metrics.h"

namespace footfall {

// From the call's headers.
absl::StatusOr<std::string> TenantOf(const grpc::ServerContext& context);
absl::StatusOr<Convention> ConventionOf(const grpc::ServerContext& context);
absl::StatusOr<WorldKey> WorldKeyOf(const grpc::ServerContext& context);
absl::StatusOr<std::shared_ptr<ServedWorld>> WorldOf(const grpc::ServerContext& context,
                                                     const WorldDirectory& worlds);

// gRPC ends a cut stream just as it does a whole one, so only `last` tells them apart.
inline absl::Status UploadCutShort() {
  return absl::InvalidArgumentError("last: the stream ended before a message that sets it");
}

// Runs a handler, and counts its error.
grpc::Status Handle(Metrics& metrics, const char* method,
                    absl::FunctionRef<absl::Status()> handler);

}  // namespace footfall
