// footfall gateway: a server's worlds, for browsers.
#include <chrono>
#include <iostream>
#include <memory>
#include <thread>

#include "client/cli/commands/commands.h"
#include "client/cli/endpoint.h"
#include "client/cli/serving.h"
#include "client/cli/terminal.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kNap{50};
constexpr std::chrono::minutes kRegisterEvery{1};

struct GatewayFlags {
  ServingFlags serving;
  ServerFlags server;
  std::string world;
};

absl::Status RunGateway(const GatewayFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint(flags.server));
  const Client& client = endpoint.client;
  FOOTFALL_RETURN_IF_ERROR(client.ListWorlds().status());  // A wrong address shows now.
  FOOTFALL_ASSIGN_OR_RETURN(const auto models, LoadServedModels(client, flags.serving));
  FOOTFALL_ASSIGN_OR_RETURN(const auto gateway,
                            ServeViewer(client, flags.world, models, flags.serving.gateway));

  const StopSignal stop;
  if (endpoint.embedded) std::cout << "Serving gRPC at " << endpoint.embedded->address() << "\n";
  std::cout << "The viewer is at " << gateway->url() << (flags.world.empty() ? "?world=NAME" : "")
            << "\nCtrl-C stops it." << std::endl;
  for (int naps = 1; stop.status().ok(); ++naps) {
    std::this_thread::sleep_for(kNap);
    if (naps % (kRegisterEvery / kNap) != 0) continue;
    // They may have expired, or gone with a restart. If the server is away, browsers are told.
    for (const auto& [model, rig] : models)
      client.RegisterRig(model.skeleton, rig->spec).IgnoreError();
  }
  return absl::OkStatus();
}

}  // namespace

Command GatewayCommand(CLI::App& app) {
  const auto flags = std::make_shared<GatewayFlags>();
  CLI::App* command = app.add_subcommand("gateway", "Serve the viewer, and worlds over WebSocket");
  AddServingFlags(*command, flags->serving);
  command->add_option("--world", flags->world, "The one to show if the page's address names none")
      ->type_name("NAME");
  AddServerFlags(*command, flags->server);
  return {command, [flags] { return RunGateway(*flags); }};
}

}  // namespace footfall
