#include "client/cli/gateway/upstream.h"

#include <chrono>
#include <utility>

#include "client/sdk/internal/call_once.h"
#include "core/status_macros.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

// All browsers share it, and none can get past it while it is dead without having closed.
Connection StreamingConnection(const Client& client) {
  constexpr std::chrono::seconds kPing{2};
  return {client.connection()->address(), client.connection()->options(), kPing};
}

}  // namespace

Upstream::Upstream(Client client, Post post)
    : client_(std::move(client)),
      post_(std::move(post)),
      streaming_(StreamingConnection(client_)) {}

absl::StatusOr<std::shared_ptr<Relay>> Upstream::Open(const char* method,
                                                      const std::optional<std::string>& world,
                                                      const std::string& token,
                                                      Callbacks callbacks) {
  // A channel that has failed refuses every call until its own back-off is over.
  if (streaming_.channel()->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_TRANSIENT_FAILURE)
    streaming_ = StreamingConnection(client_);
  const Connection connection =
      streaming_.WithToken(token.empty() ? TokenSource() : [&token] { return token; });
  FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, connection.ForStream(world));
  if (connection.options().tenant.empty()) context->AddMetadata(kTenantHeader, tenant_);
  const uint64_t id = ++last_id_;
  const std::shared_ptr<Relay> relay =
      Relay::Open({connection.channel(), method, std::move(context)}, queue_.Share(),
                  [this, id] { post_([this, id] { OnStep(id); }); });
  calls_[id] = {relay, std::move(callbacks)};
  return relay;
}

void Upstream::OnStep(uint64_t id) {
  const auto call = calls_.find(id);
  if (call == calls_.end()) return;  // An earlier wake has seen its end.
  const auto& [relay, callbacks] = call->second;
  const std::optional<grpc::Status> end = relay->end();
  if (!end) return callbacks.on_step(*relay);
  callbacks.on_end(client_.connection()->Explain(*end));
  calls_.erase(call);
}

absl::StatusOr<bool> Upstream::Greet() {
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::ListWorldsResponse own,
      CallOnce(*client_.connection(), &v1::WorldService::Stub::ListWorlds, std::nullopt));
  tenant_ = own.tenant();
  const absl::Status without_token = client_.WithToken(nullptr).ListWorlds().status();
  if (without_token.ok() || absl::IsUnauthenticated(without_token)) return !without_token.ok();
  return without_token;
}

void Upstream::CheckToken(const std::string& token, const std::function<void(absl::Status)>& done) {
  const auto drop_reply = [](Relay& relay) {
    while (relay.Take()) continue;
  };
  const auto relay =
      Open("/footfall.v1.WorldService/ListWorlds", std::nullopt, token, {drop_reply, done});
  if (!relay.ok()) return done(relay.status());
  const grpc::Slice empty;
  (*relay)->Send(grpc::ByteBuffer(&empty, 1));
  (*relay)->EndRequests();
}

void Upstream::Stop() {
  for (const auto& [id, call] : calls_) {
    call.relay->Cancel();
    call.relay->HangUp();
  }
  calls_.clear();
}

}  // namespace footfall
