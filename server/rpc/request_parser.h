// Checks the bytes of each request against the limits before it is built. gRPC parses a request on
// the thread that goes on to handle it, and passes on no reason for a failure, so a refusal waits
// on that thread.
#pragma once

#include "absl/status/status.h"
#include "grpcpp/server_builder.h"
#include "server/limits/limiter.h"

namespace footfall {

// For the threads of gRPC's own. It also tells each two-way stream the limits, in its headers.
void CheckRequestsOf(grpc::ServerBuilder& builder, const Limiter& limiter);

// For a thread that runs a completion queue of streams.
void CheckRequestsOnThisThread(const Limiter& limiter);

// Why a call's only request must not be used, or why the last read of a stream failed, or else OK.
absl::Status TakeRequestRefusal();

}  // namespace footfall
