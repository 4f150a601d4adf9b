#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "grpcpp/security/server_credentials.h"
#include "server/options.h"

namespace footfall {

// Plain text if no certificate is named. An error names the file at fault.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFor(
    const AccessOptions& access);

}  // namespace footfall
