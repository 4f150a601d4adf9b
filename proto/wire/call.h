// What both ends of a gRPC call agree on, beside its messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "grpcpp/support/status.h"

namespace footfall {

enum class Convention : uint8_t;

inline constexpr char kWorldHeader[] = "footfall-world";
inline constexpr char kTenantHeader[] = "footfall-tenant";
inline constexpr char kConventionHeader[] = "footfall-convention";
inline constexpr char kTokenHeader[] = "authorization";
inline constexpr char kTokenPrefix[] = "Bearer ";

// Headers of a two-way stream's reply, which give the server's limits on one request.
inline constexpr char kMaxMessageHeader[] = "footfall-max-message-bytes";
inline constexpr char kMaxSamplesHeader[] = "footfall-max-samples";
inline constexpr char kMaxStimuliHeader[] = "footfall-max-stimuli";

inline constexpr char kDefaultTenant[] = "default";
inline constexpr char kDefaultAddress[] = "127.0.0.1:50051";

inline constexpr size_t kMaxNameBytes = 64;
inline constexpr size_t kMaxTokenBytes = 4096;

// Checks the name of a world or a tenant. The error starts with `field`, and omits the name.
absl::Status CheckName(absl::string_view field, absl::string_view name);
absl::Status CheckNameInHeader(absl::string_view header, absl::string_view name);

// As `kConventionHeader` spells them.
const char* NameOf(Convention convention);
absl::StatusOr<Convention> ConventionNamed(absl::string_view name);

// Whether it could be a token, and is safe to put in a header.
absl::Status CheckTokenForm(absl::string_view token);

// "localhost", or an address of loopback. One of IPv6 may be in brackets.
bool IsLoopback(const std::string& host);

// Debian's Abseil checks each of gRPC's locks for deadlocks, under one lock for the whole process.
// A program calls this first, to turn that off.
void SkipDeadlockChecks();

// For a refusal that the same request would always meet, though its code allows a retry. The mark
// is part of the message, so it passes through nodes, proxies and the gateway.
absl::Status MarkFinal(const absl::Status& refusal);
bool IsMarkedFinal(const absl::Status& refusal);

// Long messages are cut short, since a status travels in headers, which gRPC limits to 8 KiB.
grpc::Status ToGrpc(const absl::Status& status);
absl::Status FromGrpc(const grpc::Status& status);

}  // namespace footfall
