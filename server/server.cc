#include "server/server.h"

#include <prometheus/exposer.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "grpc/health/v1/health.pb.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "proto/wire/call.h"
#include "server/rpc/archive_service.h"
#include "server/rpc/hit_service.h"
#include "server/rpc/rig_service.h"
#include "server/rpc/sharing_services.h"
#include "server/rpc/usage_service.h"
#include "server/rpc/world_service.h"

namespace footfall {
namespace {

constexpr int kMaxCallThreads = 4096;  // An open stream holds one.
constexpr int kKeepaliveMs = 20'000;   // Frees the thread of a stream whose caller has vanished.
constexpr int kMaxSharingThreads = 8;
constexpr int kMinClientPingMs = 1000;
constexpr std::chrono::seconds kDrainTime{1};

// Left to themselves, both libraries take a bare port to mean every interface.
absl::StatusOr<std::string> HostOf(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon == 0 || colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > UINT16_MAX) {
    return absl::InvalidArgumentError(
        absl::StrCat("\"", address, "\" is not HOST:PORT, as in ", kDefaultAddress));
  }
  return address.substr(0, colon);
}

absl::Status CannotListen(const std::string& address, absl::string_view purpose) {
  return absl::UnavailableError(absl::StrCat("cannot listen for ", purpose, " on ", address,
                                             ": the port is taken, or the host is not this one"));
}

void EnableHealthAndReflection() {
  grpc::EnableDefaultHealthCheckService(true);
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
}

void SetTransportLimits(grpc::ServerBuilder& builder) {
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);  // Or two servers may share a port.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kMinClientPingMs);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxCallThreads));
}

}  // namespace

// Each part uses only those above it.
struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : threads(options.threads),
        rigs(options.max_rigs, metrics),
        clips(options.max_clips, options.max_clip_mib, metrics),
        worlds(options.max_worlds,
               {rigs, clips, threads, metrics, static_cast<size_t>(options.kept_events),
                options.tick_hosted_worlds}) {}

  Metrics metrics;
  ThreadPool threads;
  RigRegistry rigs;
  ClipRegistry clips;
  WorldDirectory worlds;
  RigService rig_service{rigs, clips, metrics};
  WorldService world_service{worlds, metrics};
  HitService hit_service{worlds, metrics};
  ArchiveService archive_service{worlds, rigs, clips, metrics};
  UsageService usage_service;
  std::unique_ptr<SharingServices> sharing_services;
  std::unique_ptr<prometheus::Exposer> metrics_page;
  std::unique_ptr<grpc::Server> calls;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  std::unique_ptr<Server> server(new Server(options));
  if (!options.metrics.empty()) FOOTFALL_RETURN_IF_ERROR(server->ServeMetrics(options.metrics));
  FOOTFALL_RETURN_IF_ERROR(server->ServeCalls(options.listen));
  return server;
}

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>(options)) {}

Server::~Server() {
  if (!parts_->calls) return;
  parts_->calls->GetHealthCheckService()->Shutdown();
  parts_->worlds.DestroyAll();
  parts_->calls->Shutdown(std::chrono::system_clock::now() + kDrainTime);
  parts_->sharing_services = nullptr;  // Its calls must go before their server does.
}

absl::Status Server::TickHostedWorld(const std::string& name) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto world, parts_->worlds.Find({kDefaultTenant, name}));
  return world->TickForPlayers();
}

absl::Status Server::PuppetWorld(const std::string& name,
                                 absl::FunctionRef<absl::Status(Session&)> step) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto world, parts_->worlds.Find({kDefaultTenant, name}));
  return world->Puppet(step);
}

absl::Status Server::ServeMetrics(const std::string& address) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string host, HostOf(address));
  try {
    parts_->metrics_page = std::make_unique<prometheus::Exposer>(address);
  } catch (const std::exception&) {
    return CannotListen(address, "metrics");
  }
  parts_->metrics_page->RegisterCollectable(parts_->metrics.registry());
  metrics_address_ = absl::StrCat(host, ":", parts_->metrics_page->GetListeningPorts().front());
  return absl::OkStatus();
}

// The server is the synchronous one: gRPC 1.51's callback server stalls 70 ms after an idle second.
absl::Status Server::ServeCalls(const std::string& address) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string host, HostOf(address));
  EnableHealthAndReflection();
  grpc::ServerBuilder builder;
  SetTransportLimits(builder);
  int port = 0;
  builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&parts_->rig_service);
  builder.RegisterService(&parts_->world_service);
  builder.RegisterService(&parts_->hit_service);
  builder.RegisterService(&parts_->archive_service);
  builder.RegisterService(&parts_->usage_service);
  parts_->sharing_services = std::make_unique<SharingServices>(
      parts_->worlds, parts_->metrics, std::min(parts_->threads.threads(), kMaxSharingThreads),
      builder);
  parts_->calls = builder.BuildAndStart();
  if (!parts_->calls) return CannotListen(address, "gRPC");
  parts_->sharing_services->AcceptCalls();
  address_ = absl::StrCat(host, ":", port);
  return absl::OkStatus();
}

}  // namespace footfall
