// footfall load: what a driven world and its watchers cost, through the network.
#include <iostream>
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/cli/endpoint.h"
#include "client/cli/load/report.h"
#include "client/cli/rigged_model.h"
#include "client/cli/stop_signal.h"
#include "core/replication/replicator.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr int kMaxLoadWatchers = 4096;
constexpr int kGameRateHz = 60;
constexpr int kWatchedRateHz = 30;
constexpr std::chrono::seconds kLongestLoadTick{30};

struct LoadFlags {
  ServerFlags server;
  LoadPlan plan;
  double bytes_per_s = kMaxReplicationBytesPerS;
  bool json = false;
};

absl::Status RunLoad(const LoadFlags& flags) {
  LoadPlan plan = flags.plan;
  if (plan.rate_hz == 0) plan.rate_hz = plan.watchers > 0 ? kWatchedRateHz : kGameRateHz;
  if (plan.churn > plan.creatures) {
    return absl::InvalidArgumentError("--churn is more than --creatures");
  }
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint(flags.server));
  const Client& client = endpoint.client;
  FOOTFALL_ASSIGN_OR_RETURN(const RiggedModel quadruped, LoadAndRig(client, "quadruped", ""));
  Crowd crowd(quadruped.rig, plan.creatures);
  const StopSignal stop;
  FOOTFALL_ASSIGN_OR_RETURN(const auto world, ScratchWorld::Create(client, "load"));
  FOOTFALL_ASSIGN_OR_RETURN(
      Driver driver, Driver::Connect(client, world->name(), {.reply_timeout = kLongestLoadTick}));

  WatchOptions watching;
  if (plan.packets)
    watching.packets = {.bytes_per_s = flags.bytes_per_s, .lost_share = plan.lost_share};
  Audience audience(watching, plan.warm_up_ticks() + 1, plan.warm_up_ticks() + plan.ticks());
  for (int i = 0; i < plan.watchers; ++i) {
    FOOTFALL_RETURN_IF_ERROR(stop.status());
    FOOTFALL_RETURN_IF_ERROR(audience.AddWatcher(client.Reconnected(), world->name()));
  }
  FOOTFALL_ASSIGN_OR_RETURN(const GameLog log, PlayCrowd(plan, client, driver, crowd, stop));
  FOOTFALL_ASSIGN_OR_RETURN(const Audience::Tally tally, audience.Finish());
  std::cout << LoadReport(plan, log, tally, flags.json);
  return absl::OkStatus();
}

}  // namespace

Subcommand LoadCommand(CLI::App& app) {
  const auto flags = std::make_shared<LoadFlags>();
  LoadPlan& plan = flags->plan;
  CLI::App* command = app.add_subcommand("load", "Measure a driven world, through the network");
  AddServerFlags(*command, flags->server);
  command->add_option("--rate", plan.rate_hz, "Ticks a second: 60, or 30 with watchers")
      ->check(Within(1, 240));
  command->option_defaults()->always_capture_default();
  command->add_option("--creatures", plan.creatures, "Quadrupeds that walk over hills")
      ->check(Within(1, kMaxCreatures));
  command->add_option("--watchers", plan.watchers, "Each has a connection of its own")
      ->check(Within(0, kMaxLoadWatchers));
  command->add_option("--seconds", plan.seconds, "Of the world's time to measure")
      ->check(Within(1, 3600));
  command->add_option("--churn", plan.churn, "Creatures that are replaced in each tick")
      ->check(Within(0, kMaxCreatures));
  command->add_option("--idle-s", plan.idle_s, "Seconds to rest at the end, before one more tick")
      ->check(Within(0, 3600));
  CLI::Option* packets = command->add_flag("--packets", plan.packets,
                                           "Watchers follow by replication, and not by poses");
  command
      ->add_option("--loss", plan.lost_share, "Of the packets, the share that each watcher drops")
      ->type_name("SHARE")
      ->check(Within(0.0, 0.9))
      ->needs(packets);
  command->add_option("--bytes-per-s", flags->bytes_per_s, "The most that each watcher is sent")
      ->check(Within(kMinReplicationBytesPerS, kMaxReplicationBytesPerS))
      ->needs(packets);
  command->add_flag("--unpaced", plan.unpaced, "Start each tick as soon as the last is answered");
  command->add_flag("--json", flags->json, "Print the figures as JSON");
  return {command, [flags] { return RunLoad(*flags); }};
}

}  // namespace footfall
