// footfall demo: a shared world, with creatures wandering in it, and the viewer.
#include <algorithm>
#include <iostream>
#include <limits>
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/cli/demo/meadow.h"
#include "client/cli/demo/scenes.h"
#include "client/cli/demo/wanderers.h"
#include "client/cli/endpoint.h"
#include "client/cli/serving.h"
#include "client/cli/terminal.h"
#include "client/sdk/watch_stream.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr char kDemoWorld[] = "demo";
constexpr double kDemoRateHz = 60;
constexpr size_t kLeastWanderers = 8;

struct DemoFlags {
  ServingFlags serving;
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
std::vector<Breed> CastOf(const std::vector<RiggedModel>& models) {
  std::vector<Breed> cast;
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

absl::Status FirstFailure(const absl::StatusOr<Receipt>& receipt) {
  if (!receipt.ok() || receipt->failures.empty()) return receipt.status();
  return receipt->failures.front().status;
}

absl::Status RunDemo(const DemoFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint());
  const Client& client = endpoint.client;
  FOOTFALL_ASSIGN_OR_RETURN(const auto models, LoadDemoModels(client, flags.serving));
  FOOTFALL_RETURN_IF_ERROR(client.CreateWorld(kDemoWorld, kDemoRateHz, {.allows_shoves = true}));
  const SceneCast scene_cast = SceneCastOf(models);
  std::vector<GroundPart> ground = Meadow();
  ground.emplace_back(Scenery(scene_cast));
  FOOTFALL_RETURN_IF_ERROR(client.UploadGround(kDemoWorld, ground));
  FOOTFALL_ASSIGN_OR_RETURN(Player player, Player::Join(client, kDemoWorld));
  const std::vector<Breed> cast = CastOf(models);
  PlayerCommand opening = SpawnWanderers(cast);
  SpawnScenes(scene_cast, opening);
  Marks marks(opening.spawns);
  FOOTFALL_RETURN_IF_ERROR(player.Send(opening).status());
  FOOTFALL_RETURN_IF_ERROR(FirstFailure(player.AwaitApplied()));
  FOOTFALL_ASSIGN_OR_RETURN(const auto gateway,
                            ServeViewer(client, kDemoWorld, models, flags.serving.gateway));
  FOOTFALL_ASSIGN_OR_RETURN(WatchStream frames, WatchStream::Open(client, kDemoWorld));

  const StopSignal stop;
  std::cout << "The world \"" << kDemoWorld << "\" is on gRPC at " << endpoint.embedded->address()
            << "\nThe viewer is at " << gateway->url() << "\nCtrl-C stops it." << std::endl;
  while (stop.status().ok()) {
    FOOTFALL_ASSIGN_OR_RETURN(const WatchedFrame frame, frames.Receive());
    if (frame.time_s >= flags.seconds) break;
    PlayerCommand command = SteerWanderers(frame, cast.size());
    DirectScenes(frame, marks, command);
    marks.RecallStuck(frame, command);
    FOOTFALL_RETURN_IF_ERROR(player.Send(command).status());
    FOOTFALL_RETURN_IF_ERROR(FirstFailure(player.Poll()));
  }
  return absl::OkStatus();
}

}  // namespace

Command DemoCommand(CLI::App& app) {
  const auto flags = std::make_shared<DemoFlags>();
  CLI::App* command = app.add_subcommand("demo", "Run a shared world, and serve its viewer");
  AddServingFlags(*command, flags->serving);
  command->add_option("--seconds", flags->seconds, "Stop by itself when the world is this old")
      ->check(Within(0, 1e9));
  return {command, [flags] { return RunDemo(*flags); }};
}

}  // namespace footfall
