#include "server/rpc/rpc_server.h"

#include <algorithm>
#include <chrono>

#include "grpc/health/v1/health.pb.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "server/rpc/request_parser.h"

namespace footfall {
namespace {

constexpr int kMaxCallThreads = 4096;  // An open stream holds one.
constexpr int kKeepaliveMs = 20'000;   // Frees the thread of a stream whose caller has vanished.
constexpr int kMaxSharingThreads = 8;
constexpr int kMinClientPingMs = 1000;
constexpr std::chrono::milliseconds kDrainTime{500};

void EnableHealthAndReflection() {
  grpc::EnableDefaultHealthCheckService(true);
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
}

// Each stream of reflection holds a thread, and does not come in through the call guard.
class WithoutReflection final : public grpc::ServerBuilderOption {
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    std::erase_if(*plugins,
                  [](const auto& plugin) { return plugin->name() == "proto_server_reflection"; });
  }
};

void SetTransportLimits(grpc::ServerBuilder& builder) {
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);  // Or two servers may share a port.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kMinClientPingMs);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxCallThreads));
}

}  // namespace

// The server is the synchronous one: gRPC 1.51's callback server stalls 70 ms after an idle second.
int RpcServer::Start(const std::shared_ptr<grpc::ServerCredentials>& credentials) {
  Host& host = guard_.host();
  EnableHealthAndReflection();
  grpc::ServerBuilder builder;
  SetTransportLimits(builder);
  CheckRequestsOf(builder, host.limiter);
  if (host.options.access.takes_tokens()) builder.SetOption(std::make_unique<WithoutReflection>());
  int port = 0;
  builder.AddListeningPort(host.options.listen, credentials, &port);
  builder.RegisterService(&rigs_).RegisterService(&worlds_).RegisterService(&hits_);
  builder.RegisterService(&archives_).RegisterService(&usage_);
  sharing_ = std::make_unique<SharingServices>(
      guard_, std::min(host.threads.all().threads(), kMaxSharingThreads), builder);
  server_ = builder.BuildAndStart();
  if (!server_) return 0;
  grpc::HealthCheckServiceInterface* health = server_->GetHealthCheckService();
  for (const RpcMethod* method : rpc::kAll)
    health->SetServingStatus(std::string("footfall.v1.") + method->service, false);
  host.readiness.SetListener([health](bool ready) { health->SetServingStatus(ready); });
  sharing_->AcceptCalls();
  return port;
}

void RpcServer::Stop() {
  if (!sharing_ || !server_) return;
  guard_.host().readiness.SetListener(nullptr);
  server_->Shutdown(std::chrono::system_clock::now() + kDrainTime);
  sharing_ = nullptr;  // Its calls must go before their server does.
}

}  // namespace footfall
