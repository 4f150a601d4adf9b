#include "server/rpc/forwarding/peers.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "grpcpp/create_channel.h"
#include "proto/wire/call.h"
#include "server/fleet/registry.h"
#include "server/telemetry/log.h"

namespace footfall {
namespace {

constexpr std::chrono::minutes kUnusedLinkLife{5};

// A call to a node that has frozen must fail in about the time that its lease takes to run out.
grpc::ChannelArguments PeerArguments(const std::string& name_in_certificates) {
  constexpr int kPingMs = 1500;
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kPingMs);  // It is the time to connect.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetMaxReceiveMessageSize(-1);
  if (!name_in_certificates.empty()) arguments.SetSslTargetNameOverride(name_in_certificates);
  return arguments;
}

}  // namespace

grpc::ByteBuffer BytesForPeer(const google::protobuf::Message& request) {
  grpc::ByteBuffer bytes;
  bool owned = false;
  grpc::SerializationTraits<google::protobuf::Message>::Serialize(request, &bytes, &owned);
  return bytes;
}

grpc::Status ParseFromPeer(grpc::ByteBuffer& bytes, google::protobuf::Message& response) {
  return grpc::SerializationTraits<google::protobuf::Message>::Deserialize(&bytes, &response);
}

absl::Status FromOwner(const grpc::Status& status) {
  static Pacer lines(1);
  if (status.error_code() != grpc::UNAVAILABLE) return FromGrpc(status);
  if (lines.Admit())
    Log(LogLevel::kInfo, "a world's owner is unavailable", {{"cause", status.error_message()}});
  return absl::UnavailableError("the node that owns the world is unavailable; try again");
}

Peers::Peers(std::shared_ptr<grpc::ChannelCredentials> credentials,
             std::string name_in_certificates)
    : credentials_(std::move(credentials)),
      name_in_certificates_(std::move(name_in_certificates)) {}

// gRPC aborts on a header that it cannot send, so each is one that the call guard has checked.
RelayTarget Peers::OwnerOf(const RpcMethod& method, const Caller& caller,
                           std::unique_ptr<grpc::ClientContext> context) {
  if (!caller.token.empty()) context->AddMetadata(kTokenHeader, kTokenPrefix + caller.token);
  context->AddMetadata(kTenantHeader, caller.tenant->name);
  context->AddMetadata(kWorldHeader, caller.world);
  context->AddMetadata(kConventionHeader, NameOf(caller.convention));
  context->AddMetadata(kForwardedHeader, caller.peer);
  return {ChannelTo(caller.place.owner),
          absl::StrCat("/footfall.v1.", method.service, "/", method.name), std::move(context)};
}

// By id, so that a node which has started again does not inherit the back-off of the one before.
std::shared_ptr<grpc::Channel> Peers::ChannelTo(const std::string& node) {
  const HostClock::time_point now = HostClock::now();
  const std::lock_guard lock(mutex_);
  if (!links_.contains(node)) {
    std::erase_if(links_,
                  [&](const auto& link) { return now - link.second.used > kUnusedLinkLife; });
    links_[node].channel = grpc::CreateCustomChannel(AddressOfNode(node), credentials_,
                                                     PeerArguments(name_in_certificates_));
  }
  links_[node].used = now;
  return links_[node].channel;
}

}  // namespace footfall
