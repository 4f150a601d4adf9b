#include "client/sdk/internal/connection.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/retries.h"
#include "core/status_macros.h"
#include "grpcpp/create_channel.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

std::shared_ptr<grpc::ChannelCredentials> CredentialsFor(const std::optional<TlsOptions>& tls) {
  if (!tls) return grpc::InsecureChannelCredentials();
  // gRPC aborts the process on a key without its certificate.
  if (tls->certificate.empty() || tls->key.empty()) return grpc::SslCredentials({tls->authorities});
  return grpc::SslCredentials({tls->authorities, tls->key, tls->certificate});
}

std::shared_ptr<grpc::Channel> OpenChannel(const std::string& address,
                                           const std::optional<TlsOptions>& tls, int ping_ms) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, ping_ms);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, ping_ms);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 2 * ping_ms);  // The limit on connecting.
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);  // gRPC's own reaches two minutes.
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, Retries::kLongestPause.count());
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);  // A shell's web proxy is no way to the server.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);  // Or all clients share one connection.
  return grpc::CreateCustomChannel(address, CredentialsFor(tls), arguments);
}

// gRPC aborts the process on a header value that it cannot send.
absl::Status AddNameHeader(const char* header, const std::string& name,
                           grpc::ClientContext& context) {
  FOOTFALL_RETURN_IF_ERROR(CheckNameInHeader(header, name));
  context.AddMetadata(header, name);
  return absl::OkStatus();
}

}  // namespace

Connection::Connection(std::string address, ClientOptions options, std::chrono::milliseconds ping)
    : address_(std::move(address)),
      options_(std::move(options)),
      channel_(OpenChannel(address_, options_.tls, static_cast<int>(ping.count()))) {}

Connection Connection::WithConvention(Convention convention) const {
  Connection other = *this;
  other.options_.convention = convention;
  return other;
}

Connection Connection::WithToken(TokenSource token) const {
  Connection other = *this;
  other.options_.token = std::move(token);
  return other;
}

absl::StatusOr<Connection::Context> Connection::ForCall(
    const std::optional<std::string>& world) const {
  FOOTFALL_ASSIGN_OR_RETURN(Context context, ForStream(world));
  context->set_deadline(std::chrono::system_clock::now() + options_.timeout);
  return context;
}

absl::StatusOr<Connection::Context> Connection::ForStream(
    const std::optional<std::string>& world) const {
  auto context = std::make_unique<grpc::ClientContext>();
  if (options_.tls && options_.tls->certificate.empty() != options_.tls->key.empty()) {
    return absl::InvalidArgumentError("tls: a certificate and its key go together");
  }
  if (options_.token) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string token, options_.token());
    FOOTFALL_RETURN_IF_ERROR(CheckTokenForm(token));
    context->AddMetadata(kTokenHeader, kTokenPrefix + token);
  }
  if (!options_.tenant.empty()) {
    FOOTFALL_RETURN_IF_ERROR(AddNameHeader(kTenantHeader, options_.tenant, *context));
  }
  if (world) FOOTFALL_RETURN_IF_ERROR(AddNameHeader(kWorldHeader, *world, *context));
  if (options_.convention != Convention::kGltf) {
    context->AddMetadata(kConventionHeader, NameOf(options_.convention));
  }
  return context;
}

absl::Status Connection::Explain(const grpc::Status& status) const {
  absl::Status plain = FromGrpc(status);
  if (!absl::IsUnavailable(plain) && !absl::IsDeadlineExceeded(plain)) return plain;
  // gRPC does not tell a server's own UNAVAILABLE from a failure to reach it, so these fit both.
  return {
      plain.code(),
      absl::StrCat("the server at ", address_, options_.tls ? " (TLS)" : " (no TLS)",
                   absl::IsUnavailable(plain) ? " is unavailable: " : " did not answer in time: ",
                   plain.message())};
}

}  // namespace footfall
