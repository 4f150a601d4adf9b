// footfall gateway: a server's worlds, for browsers.
#include <chrono>
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/cli/endpoint.h"
#include "client/cli/serving.h"
#include "client/cli/stop_signal.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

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
  AnnounceViewer(endpoint, flags.world, *gateway);
  while (stop.SleepUntil(std::chrono::steady_clock::now() + kRegisterEvery).ok()) {
    // They may have expired, or gone with a restart. If the server is away, browsers are told.
    for (const auto& [model, rig] : models)
      client.RegisterRig(model.skeleton, rig->spec).IgnoreError();
  }
  return absl::OkStatus();
}

}  // namespace

Subcommand GatewayCommand(CLI::App& app) {
  const auto flags = std::make_shared<GatewayFlags>();
  CLI::App* command = app.add_subcommand("gateway", "Serve the viewer, and worlds over WebSocket");
  AddServingFlags(*command, flags->serving);
  command->add_option("--world", flags->world, "The one to show if the page's address names none")
      ->type_name("NAME");
  AddServerFlags(*command, flags->server);
  return {command, [flags] { return RunGateway(*flags); }};
}

}  // namespace footfall
