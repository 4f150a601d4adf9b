#include "server/server.h"

#include <chrono>
#include <cmath>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "server/auth/listeners.h"
#include "server/auth/tls.h"
#include "server/auth/tokens.h"
#include "server/exhaustion.h"
#include "server/fleet/node.h"
#include "server/periodic_thread.h"
#include "server/rpc/rpc_server.h"
#include "server/store/idle_sweeper.h"
#include "server/store/single_server.h"
#include "server/telemetry/log.h"
#include "server/telemetry/status_site.h"

namespace footfall {
namespace {

absl::Status CannotListen(const std::string& address, absl::string_view purpose) {
  return absl::UnavailableError(absl::StrCat("cannot listen for ", purpose, " on ", address,
                                             ": the port is taken, or the host is not this one"));
}

std::unique_ptr<WorldLocator> NewLocator(Tenants& tenants, Checkpointer& checkpointer, Host& host) {
  if (host.options.fleet.store.empty())
    return std::make_unique<SingleServer>(tenants, checkpointer, host);
  return std::make_unique<Node>(tenants, checkpointer, host);
}

}  // namespace

// Each part uses only those above it.
struct Server::Parts {
  Parts(const ServerOptions& options, std::vector<TokenKey> token_keys,
        std::shared_ptr<grpc::ChannelCredentials> peer_credentials)
      : host(options),
        locator(NewLocator(tenants, checkpointer, host)),
        peers(std::move(peer_credentials), options.fleet.peer_name),
        guard(tenants, *locator, peers, host, std::move(token_keys)) {}

  absl::StatusOr<SharedWorld> DefaultWorld(const std::string& name) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants.Open(kDefaultTenant));
    FOOTFALL_ASSIGN_OR_RETURN(const WorldLocation location, locator->Find(*tenant, name));
    return location.world;
  }

  // Between the rounds of checkpoints it watches the store, and writes again what has failed.
  void StartMaintenance() {
    constexpr double kLongestBeatS = 0.5;
    const int beats_a_round =
        static_cast<int>(std::ceil(host.options.checkpoint_s / kLongestBeatS));
    const auto beat = [this, beats_a_round, beats = 0, last_round = absl::Status()]() mutable {
      beats = (beats + 1) % beats_a_round;
      if (absl::IsUnavailable(writer.CheckHealth(last_round))) return;
      if (beats != 0 && !checkpointer.owes_writes()) return;
      CatchExhaustion([&] {
        last_round = checkpointer.WriteRound();
        sweeper.Sweep();
        locator->EndUnusedLeases();
        return absl::OkStatus();
      }).IgnoreError();  // The store's age shows it, and the next round tries again.
    };
    maintenance = StartPeriodicThread(beats_a_round / host.options.checkpoint_s, beat, [] {});
  }

  // Their streams end by themselves, once they have sent the ticks that they hold.
  void AwaitRecorders() const {
    const HostClock::time_point deadline = HostClock::now() + std::chrono::seconds(2);
    while (host.metrics.recorders.Value() > 0 && HostClock::now() < deadline)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

  Host host;
  std::unique_ptr<StatusSite> status_site;
  StoreWriter writer{host};
  Tenants tenants{host};
  Checkpointer checkpointer{writer, tenants, host};
  std::unique_ptr<WorldLocator> locator;
  IdleSweeper sweeper{tenants, *locator, writer, host};
  Peers peers;
  CallGuard guard;
  RpcServer calls{guard};
  std::jthread maintenance;  // Runs for as long as it serves.
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  FOOTFALL_RETURN_IF_ERROR(CheckListeners(options));
  FOOTFALL_ASSIGN_OR_RETURN(const auto credentials, CredentialsFor(options.access));
  FOOTFALL_ASSIGN_OR_RETURN(const auto peer_credentials, PeerCredentialsFor(options));
  FOOTFALL_ASSIGN_OR_RETURN(const auto token_keys, ReadTokenKeys(options.access));
  std::unique_ptr<Server> server(
      new Server(std::make_unique<Parts>(options, token_keys, peer_credentials)));
  Parts& parts = *server->parts_;
  if (!token_keys.empty() && !options.access.certificate.empty())
    credentials->SetAuthMetadataProcessor(parts.guard.TokenScreen());

  FOOTFALL_RETURN_IF_ERROR(server->ServeMetrics());
  FOOTFALL_RETURN_IF_ERROR(parts.locator->OpenStore());
  const int port = parts.calls.Start(credentials);
  if (port == 0) return CannotListen(options.listen, "gRPC");
  server->address_ = absl::StrCat(HostOf(options.listen), ":", port);
  const std::string& advertised = options.fleet.advertise;
  FOOTFALL_RETURN_IF_ERROR(parts.locator->Join(advertised.empty() ? server->address_ : advertised));
  parts.writer.CheckHealth(absl::OkStatus()).IgnoreError();
  parts.StartMaintenance();
  parts.host.readiness.Set(Readiness::kNotServing, false);
  return server;
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  Drain().IgnoreError();
  parts_->calls.Stop();
}

absl::Status Server::Drain() {
  Parts& parts = *parts_;
  if (!parts.maintenance.joinable()) return absl::OkStatus();
  parts.host.readiness.Set(Readiness::kNotServing, true);
  parts.locator->StopAdopting();
  std::this_thread::sleep_for(std::chrono::duration<double>(parts.host.options.unready_s));

  parts.maintenance = {};
  // A node's call guard stays open for the worlds that have yet to go.
  if (parts.host.options.fleet.store.empty()) parts.guard.Close();
  absl::Status saved = parts.locator->Leave(ServerIsStopping());
  parts.guard.Close();
  parts.AwaitRecorders();
  return saved;
}

absl::Status Server::TickHostedWorld(const std::string& name) {
  FOOTFALL_ASSIGN_OR_RETURN(const SharedWorld world, parts_->DefaultWorld(name));
  return world->TickForPlayers();
}

absl::Status Server::PuppetWorld(const std::string& name,
                                 absl::FunctionRef<absl::Status(Session&)> step) {
  FOOTFALL_ASSIGN_OR_RETURN(const SharedWorld world, parts_->DefaultWorld(name));
  return world->Puppet(step);
}

absl::Status Server::ServeMetrics() {
  const std::string& address = parts_->host.options.metrics;
  if (address.empty()) return absl::OkStatus();
  parts_->status_site = StatusSite::Start(address, parts_->host);
  if (!parts_->status_site) return CannotListen(address, "metrics");
  metrics_address_ = absl::StrCat(HostOf(address), ":", parts_->status_site->port());
  Log(LogLevel::kInfo, "metrics at http://" + metrics_address_ + "/metrics",
      {{"metrics", metrics_address_}});
  return absl::OkStatus();
}

}  // namespace footfall
