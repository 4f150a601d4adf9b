#include "server/rpc/call_guard.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "server/auth/tokens.h"
#include "server/exhaustion.h"
#include "server/rpc/request_parser.h"
#include "server/telemetry/log.h"

namespace footfall {
namespace {

absl::StatusOr<std::string> ValueOfHeader(const CallGuard::Headers& headers, const char* header,
                                          const std::string& value_if_absent = "") {
  if (headers.count(header) > 1)
    return absl::InvalidArgumentError(absl::StrCat("header ", header, ": given more than once"));
  const auto found = headers.find(header);
  if (found == headers.end()) return value_if_absent;
  return std::string(found->second.begin(), found->second.end());
}

absl::StatusOr<std::string> NameInHeader(const CallGuard::Headers& headers, const char* header,
                                         const std::string& name_if_absent = "") {
  FOOTFALL_ASSIGN_OR_RETURN(std::string name, ValueOfHeader(headers, header, name_if_absent));
  FOOTFALL_RETURN_IF_ERROR(CheckNameInHeader(header, name));
  return name;
}

absl::Status CheckAllowed(const Grant& grant, const RpcMethod& method, const std::string& tenant,
                          const std::string& world) {
  if (tenant != grant.tenant) return absl::PermissionDeniedError("the token is for another tenant");
  if (!world.empty() && !grant.Covers(world))
    return absl::PermissionDeniedError("the token is for another world");
  if (grant.role >= method.least_role) return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrCat(method.name, " needs the role ",
                                                  NameOf(method.least_role), ", and the token has ",
                                                  NameOf(grant.role)));
}

}  // namespace

class CallGuard::Screen final : public grpc::AuthMetadataProcessor {
 public:
  explicit Screen(CallGuard& guard) : guard_(guard) {}

  bool IsBlocking() const override { return false; }

  grpc::Status Process(const InputMetadata& headers, grpc::AuthContext* /*context*/,
                       OutputMetadata* /*consumed*/, OutputMetadata* /*response*/) override {
    const std::string path = ValueOfHeader(headers, ":path").value_or("");
    if (path.starts_with("/grpc.health.v1.Health/")) return grpc::Status::OK;
    Caller caller;
    const absl::Status status = guard_.Identify(headers, caller);
    if (status.ok()) return grpc::Status::OK;
    for (const RpcMethod* method : rpc::kAll) {
      if (path.ends_with(absl::StrCat("/", method->name))) guard_.NoteEnd(*method, {}, status);
    }
    return ToGrpc(status);
  }

 private:
  CallGuard& guard_;
};

CallGuard::CallGuard(Tenants& tenants, WorldLocator& locator, Peers& peers, Host& host,
                     std::vector<TokenKey> token_keys)
    : tenants_(tenants),
      locator_(locator),
      peers_(peers),
      host_(host),
      token_keys_(std::move(token_keys)) {
  // An alert sees no rise in a series that starts with its first failure.
  using enum absl::StatusCode;
  for (const RpcMethod* method : rpc::kAll) {
    for (const absl::StatusCode code : {kOk, kUnauthenticated, kPermissionDenied})
      host_.metrics.Calls(method->name, code);
  }
  for (const RpcMethod* method : {&rpc::kTick, &rpc::kDrive, &rpc::kPlay, &rpc::kWatch}) {
    host_.metrics.BytesReceived(method->name);
    host_.metrics.BytesSent(method->name);
  }
}

grpc::Status CallGuard::Handle(const grpc::ServerContext& context, const RpcMethod& method,
                               absl::FunctionRef<absl::Status(const Caller&)> handler) {
  Caller caller;
  const absl::Status status = CatchExhaustion([&] {
    FOOTFALL_RETURN_IF_ERROR(Admit(context, method, caller));
    FOOTFALL_RETURN_IF_ERROR(TakeRequestRefusal());
    absl::Status handled = handler(caller);
    FOOTFALL_RETURN_IF_ERROR(TakeRequestRefusal());  // The handler saw only its stream end.
    return handled;
  });
  NoteEnd(method, caller, status);
  return ToGrpc(status);
}

grpc::Status CallGuard::Handle(const grpc::ServerContext& context, const RpcMethod& method,
                               const Carrier& carrier,
                               absl::FunctionRef<absl::Status(const Caller&)> handler) {
  return Handle(context, method, [&](const Caller& caller) {
    if (caller.place.owner.empty()) return handler(caller);
    Hop hop(peers_, context, method, caller);
    return carrier(hop);
  });
}

absl::Status CallGuard::Admit(const grpc::ServerContext& context, const RpcMethod& method,
                              Caller& caller) {
  if (closed_) return ServerIsStopping();
  caller.peer = context.peer();
  const Headers& headers = context.client_metadata();
  FOOTFALL_RETURN_IF_ERROR(Identify(headers, caller));
  FOOTFALL_ASSIGN_OR_RETURN(const std::string tenant,
                            NameInHeader(headers, kTenantHeader, caller.grant.tenant));
  if (method.subject != rpc::kTenant) {
    FOOTFALL_ASSIGN_OR_RETURN(caller.world, NameInHeader(headers, kWorldHeader));
  }
  FOOTFALL_RETURN_IF_ERROR(CheckAllowed(caller.grant, method, tenant, caller.world));
  FOOTFALL_ASSIGN_OR_RETURN(const std::string convention,
                            ValueOfHeader(headers, kConventionHeader, NameOf(Convention::kGltf)));
  FOOTFALL_ASSIGN_OR_RETURN(caller.convention, ConventionNamed(convention));

  FOOTFALL_ASSIGN_OR_RETURN(caller.tenant, tenants_.Open(tenant));
  CallAllowances& allowances =
      caller.grant.role >= Role::kWriter ? caller.tenant->writers : caller.tenant->audience;
  if (!allowances.rate.Admit()) return host_.limiter.Refuse(&Limits::calls_per_s);
  FOOTFALL_ASSIGN_OR_RETURN(
      caller.seat,
      (method.subject == rpc::kSharedWorld ? allowances.streams : allowances.calls).Take(1));
  return method.subject == rpc::kTenant ? absl::OkStatus() : FindWorld(headers, caller);
}

// The header of a hop grants nothing: its only effect is that there is no second.
absl::Status CallGuard::FindWorld(const Headers& headers, Caller& caller) {
  constexpr size_t kMaxPeerBytes = 100;
  FOOTFALL_ASSIGN_OR_RETURN(const std::string origin, ValueOfHeader(headers, kForwardedHeader));
  if (!origin.empty()) absl::StrAppend(&caller.peer, " for ", origin.substr(0, kMaxPeerBytes));
  FOOTFALL_ASSIGN_OR_RETURN(caller.place, locator_.Find(*caller.tenant, caller.world));
  if (caller.place.owner.empty()) return absl::OkStatus();
  if (!origin.empty())
    return absl::UnavailableError("the world has just moved to another node; try again");
  host_.metrics.forwarded_calls.Increment();
  return absl::OkStatus();
}

void CallGuard::NoteEnd(const RpcMethod& method, const Caller& caller, const absl::Status& status) {
  host_.metrics.Calls(method.name, status.code()).Increment();
  if (status.ok()) return;
  const bool for_the_operator = absl::IsUnauthenticated(status) ||
                                absl::IsPermissionDenied(status) ||
                                absl::IsResourceExhausted(status) || absl::IsInternal(status);
  Log(for_the_operator && warnings_.Admit() ? LogLevel::kWarning : LogLevel::kDebug,
      "refused a call",
      {{"method", method.name},
       {"code", absl::StatusCodeToString(status.code())},
       {"cause", ToGrpc(status).error_message()},
       {"tenant", caller.grant.tenant},
       {"world", caller.world},
       {"peer", caller.peer}});
}

std::shared_ptr<grpc::AuthMetadataProcessor> CallGuard::TokenScreen() {
  return std::make_shared<Screen>(*this);
}

absl::Status CallGuard::Identify(const Headers& headers, Caller& caller) const {
  if (token_keys_.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(caller.grant.tenant,
                              NameInHeader(headers, kTenantHeader, kDefaultTenant));
    return absl::OkStatus();
  }
  FOOTFALL_ASSIGN_OR_RETURN(const std::string header, ValueOfHeader(headers, kTokenHeader));
  if (!absl::StartsWithIgnoreCase(header, kTokenPrefix)) {
    return absl::UnauthenticatedError(
        "this server needs a token, in the header \"authorization: Bearer TOKEN\"");
  }
  caller.token = header.substr(sizeof kTokenPrefix - 1);
  FOOTFALL_RETURN_IF_ERROR(CheckTokenForm(caller.token));
  FOOTFALL_ASSIGN_OR_RETURN(caller.grant, VerifyToken(caller.token, token_keys_));
  return absl::OkStatus();
}

}  // namespace footfall
