#include "server/server.h"

#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "server/access/listeners.h"
#include "server/access/tls.h"
#include "server/access/tokens.h"
#include "server/fleet/node.h"
#include "server/metronome.h"
#include "server/observing/log.h"
#include "server/observing/status_site.h"
#include "server/rpc/rpc_server.h"

namespace footfall {
namespace {

absl::Status CannotListen(const std::string& address, absl::string_view purpose) {
  return absl::UnavailableError(absl::StrCat("cannot listen for ", purpose, " on ", address,
                                             ": the port is taken, or the host is not this one"));
}

}  // namespace

// Each part uses only those above it.
struct Server::Parts {
  Parts(const ServerOptions& options, std::vector<TokenKey> token_keys,
        std::shared_ptr<grpc::ChannelCredentials> peer_credentials)
      : host(options),
        node(options.fleet.store.empty() ? nullptr : std::make_unique<Node>(tenants, keeper, host)),
        peers(std::move(peer_credentials), options.fleet.peer_name),
        gate(tenants, node ? *node : alone, peers, host, std::move(token_keys)) {}

  void ForEachWorld(void (ServedWorld::*act)(const absl::Status&)) const {
    for (const std::shared_ptr<Tenant>& tenant : tenants.All()) {
      for (const SharedWorld& world : tenant->worlds.List()) (*world.*act)(ServerIsStopping());
    }
  }

  absl::StatusOr<SharedWorld> DefaultWorld(const std::string& name) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants.Open(kDefaultTenant));
    return tenant->worlds.Find(name);
  }

  // One thread does both, since a world that the keeper holds would seem to be in use.
  void KeepHouse() {
    tenants.Expire();
    keeper.KeepAll().IgnoreError();  // It has been logged.
    if (node) node->KeepHouse();
  }

  absl::Status SaveAndClose() {
    gate.Close();
    ForEachWorld(&ServedWorld::Stop);
    absl::Status saved = keeper.KeepAll();
    if (!saved.ok()) saved = keeper.KeepAll();  // This time world by world.
    ForEachWorld(&ServedWorld::Close);
    return saved;
  }

  // The gate stays open for the worlds that have yet to go.
  absl::Status HandOverAndClose() {
    absl::Status handed_over = node->Leave();
    gate.Close();
    return handed_over;
  }

  Host host;
  std::unique_ptr<StatusSite> status_site;
  Tenants tenants{host};
  Keeper keeper{tenants, host};
  Placement alone;
  std::unique_ptr<Node> node;  // Only in a fleet.
  Peers peers;
  Gate gate;
  RpcServer calls{gate, keeper};
  std::jthread housekeeper;  // Runs for as long as it serves.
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
    credentials->SetAuthMetadataProcessor(parts.gate.TokenScreen());

  FOOTFALL_RETURN_IF_ERROR(server->ServeMetrics());
  FOOTFALL_RETURN_IF_ERROR(server->OpenStore());
  const int port = parts.calls.Start(credentials);
  if (port == 0) return CannotListen(options.listen, "gRPC");
  server->address_ = absl::StrCat(HostOf(options.listen), ":", port);
  if (const absl::Status joined = server->JoinFleet(); !joined.ok()) {
    parts.calls.Stop();
    return joined;
  }
  parts.housekeeper = StartMetronome(
      1 / options.checkpoint_s, [&parts] { parts.KeepHouse(); }, [] {});
  parts.host.metrics.ready.Set(1);
  return server;
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() { Drain().IgnoreError(); }

absl::Status Server::Drain() {
  Parts& parts = *parts_;
  if (!parts.housekeeper.joinable()) return absl::OkStatus();
  parts.host.metrics.ready.Set(0);
  parts.calls.ReportUnready();
  if (parts.node) parts.node->StopAdopting();
  std::this_thread::sleep_for(std::chrono::duration<double>(parts.host.options.unready_s));

  parts.housekeeper = {};
  absl::Status saved = parts.node ? parts.HandOverAndClose() : parts.SaveAndClose();
  parts.calls.Stop();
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
  parts_->status_site = StatusSite::Start(address, parts_->host.metrics);
  if (!parts_->status_site) return CannotListen(address, "metrics");
  metrics_address_ = absl::StrCat(HostOf(address), ":", parts_->status_site->port());
  Log(LogLevel::kInfo, "metrics at http://" + metrics_address_ + "/metrics",
      {{"metrics", metrics_address_}});
  return absl::OkStatus();
}

absl::Status Server::JoinFleet() {
  const std::string& advertised = parts_->host.options.fleet.advertise;
  if (!parts_->node) return absl::OkStatus();
  return parts_->node->Join(advertised.empty() ? address_ : advertised);
}

absl::Status Server::OpenStore() {
  if (parts_->node) return parts_->node->OpenStore();
  const std::string& folder = parts_->host.options.data;
  if (folder.empty()) {
    Log(LogLevel::kWarning,
        "nothing is kept: rigs and worlds end with this process. --data DIR keeps them");
    return absl::OkStatus();
  }
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenSqliteStore(folder));
  return parts_->keeper.Open(std::move(store));
}

}  // namespace footfall
