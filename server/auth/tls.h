#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/security/server_credentials.h"
#include "server/options.h"

namespace footfall {

// Plain text if no certificate is named. An error names the file at fault.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> CredentialsFor(
    const AccessOptions& access);

// For calls to other nodes of a fleet, which are taken to be set up as this one is.
absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> PeerCredentialsFor(
    const ServerOptions& options);

}  // namespace footfall
