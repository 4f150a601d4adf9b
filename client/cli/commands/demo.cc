// footfall demo: a shared world, with creatures wandering in it, and the viewer.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <thread>
#include <utility>

#include "client/cli/commands/commands.h"
#include "client/cli/demo/demo_player.h"
#include "client/cli/demo/demo_world.h"
#include "client/cli/demo/meadow.h"
#include "client/cli/demo/scenes.h"
#include "client/cli/demo/wanderers.h"
#include "client/cli/demo/yard_scenes.h"
#include "client/cli/endpoint.h"
#include "client/cli/serving.h"
#include "client/cli/stop_signal.h"
#include "client/cli/terminal.h"
#include "client/sdk/resuming_watch.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr size_t kLeastWanderers = 8;

struct DemoFlags {
  ServingFlags serving;
  ServerFlags server;
  bool replace = false;
  double seconds = std::numeric_limits<double>::infinity();
};

// The user's models come first, so that the camera starts on one of them.
absl::StatusOr<std::vector<RiggedModel>> LoadDemoModels(const Client& client,
                                                        const ServingFlags& given) {
  const ServingFlags flags = WithBuiltinModels(given);
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<RiggedModel> models, LoadServedModels(client, flags));
  for (size_t i = 0; i < models.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(CheckCanWalk(flags.models[i], *models[i].rig));
  }
  return models;
}

// Every model once, and then again, a little smaller, until the meadow is lively.
std::vector<RigVariant> CastOf(const std::vector<RiggedModel>& models) {
  std::vector<RigVariant> cast;
  for (size_t i = 0; i < std::max(models.size(), kLeastWanderers); ++i) {
    const std::shared_ptr<const Rig>& rig = models[i % models.size()].rig;
    const size_t generation = i / models.size();
    cast.push_back({rig, PresentableScale(*rig) * (1 - 0.15f * generation)});
  }
  return cast;
}

// The first model with four legs, the built-in biped, whose arms are known to reach the wall, and
// the first model that tucks its feet as it falls.
SceneCast SceneCastOf(const std::vector<RiggedModel>& models) {
  SceneCast cast;
  for (const auto& [model, rig] : models) {
    if (!cast.quadruped && rig->soles.size() == 4) cast.quadruped = rig;
    if (model.name == "biped") cast.biped = rig;
    if (!cast.diver && rig->spec.stepping.loose_feet == LooseFeet::kTuck) cast.diver = rig;
  }
  return cast;
}

// The yard is made to fit the built-in creatures, which come after any model of the same name.
YardCast YardCastOf(const std::vector<RiggedModel>& models) {
  std::map<std::string, std::shared_ptr<const Rig>> rigs;
  for (const auto& [model, rig] : models) rigs[model.name] = rig;
  return {rigs["spider"], rigs["quadruped"], rigs["biped"], rigs["snake"]};
}

// Until a stop is asked for, which may be in the middle of an outage.
absl::Status Animate(ResumingWatch& frames, DemoPlayer& demo_player, Marks marks, size_t wanderers,
                     double until_s, const StopSignal& stop) {
  const std::jthread interrupter = stop.OnStop([&] { frames.Cancel(); });
  YardDirector yard;
  for (uint64_t resumes = 0;;) {
    const absl::StatusOr<WatchedFrame> frame = frames.Receive();
    if (!stop.status().ok()) return absl::OkStatus();
    if (!frame.ok() || frame->time_s >= until_s) return frame.status();
    if (const LinkState link = frames.link(); std::exchange(resumes, link.resumes) < link.resumes) {
      std::cerr << "warning: resumed after a cut: " << Printable(link.last_cut.ToString()) << "\n";
    }
    PlayerCommand command = SteerWanderers(*frame, wanderers);
    DirectScenes(*frame, marks, command);
    yard.Direct(*frame, marks, command);
    marks.RecallStuck(*frame, command);
    FOOTFALL_RETURN_IF_ERROR(demo_player.Direct(command));
  }
}

absl::Status RunDemo(const DemoFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint(flags.server));
  const Client& client = endpoint.client;
  FOOTFALL_ASSIGN_OR_RETURN(const auto models, LoadDemoModels(client, flags.serving));
  const StopSignal stop;
  FOOTFALL_ASSIGN_OR_RETURN(const auto world, DemoWorld::Create(client, flags.replace));
  const SceneCast scene_cast = SceneCastOf(models);
  std::vector<GroundPart> ground = Meadow();
  ground.emplace_back(Scenery(scene_cast));
  FOOTFALL_RETURN_IF_ERROR(client.UploadGround(world->name(), ground));
  const std::vector<RigVariant> cast = CastOf(models);
  PlayerCommand opening = SpawnWanderers(cast);
  SpawnScenes(scene_cast, opening);
  SpawnYard(YardCastOf(models), opening);
  DemoPlayer demo_player(client, world->name(), opening.spawns);
  FOOTFALL_RETURN_IF_ERROR(demo_player.Enter());
  FOOTFALL_ASSIGN_OR_RETURN(const auto gateway,
                            ServeViewer(client, world->name(), models, flags.serving.gateway));
  FOOTFALL_ASSIGN_OR_RETURN(ResumingWatch frames, ResumingWatch::Open(client, world->name()));

  AnnounceViewer(endpoint, world->name(), *gateway);
  absl::Status end = Animate(frames, demo_player, Marks(opening.spawns, kClimber), cast.size(),
                             flags.seconds, stop);
  if (absl::IsNotFound(end)) world->Disown();
  return end;
}

}  // namespace

Subcommand DemoCommand(CLI::App& app) {
  const auto flags = std::make_shared<DemoFlags>();
  CLI::App* command = app.add_subcommand("demo", "Run a shared world, and serve its viewer");
  AddServingFlags(*command, flags->serving);
  command->add_option("--seconds", flags->seconds, "Stop by itself when the world is this old")
      ->check(Within(0, 1e9));
  command->add_flag("--replace", flags->replace, "First destroy the server's world named demo");
  AddServerFlags(*command, flags->server);
  return {command, [flags] { return RunDemo(*flags); }};
}

}  // namespace footfall
