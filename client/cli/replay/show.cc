#include "client/cli/replay/show.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>
#include <vector>

#include "client/cli/endpoint.h"
#include "client/cli/replay/check.h"
#include "client/cli/stop_signal.h"
#include "core/rig/spec/rig_hash.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr char kReplayWorld[] = "replay";
constexpr std::chrono::seconds kPauseAtEitherEnd{1};  // In which viewers find the new world.

absl::StatusOr<std::vector<RiggedModel>> ModelsFor(std::span<const std::shared_ptr<const Rig>> rigs,
                                                   const Client& client,
                                                   const ServingFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto known, LoadServedModels(client, WithBuiltinModels(flags)));
  std::vector<RiggedModel> models;
  for (const std::shared_ptr<const Rig>& rig : rigs) {
    const auto found = std::ranges::find(
        known, HashRig(rig->skeleton, rig->spec),
        [&](const RiggedModel& rigged) { return HashRig(rigged.model.skeleton, rig->spec); });
    if (found != known.end() && models.size() < kMaxServedModels) {
      models.push_back({found->model, rig});
    } else {
      std::cerr << "warning: rig " << rig->id << " has no model, and is drawn as capsules\n";
    }
  }
  return models;
}

absl::Status ShowOnce(std::istream& file, Server& server, const StopSignal& stop) {
  FOOTFALL_ASSIGN_OR_RETURN(Replay replay, RewoundReplay(file));
  FOOTFALL_ASSIGN_OR_RETURN(Session start, replay.Open());
  const double start_s = start.world().time_s();
  FOOTFALL_RETURN_IF_ERROR(server.PuppetWorld(kReplayWorld, [&](Session& session) {
    session = std::move(start);
    return absl::OkStatus();
  }));

  const auto began = std::chrono::steady_clock::now() + kPauseAtEitherEnd;
  std::chrono::duration<double> played{0};
  while (stop.status().ok()) {
    std::this_thread::sleep_until(began + played);
    const absl::Status status = server.PuppetWorld(kReplayWorld, [&](Session& session) {
      FOOTFALL_ASSIGN_OR_RETURN(const bool more, replay.Step(session));
      played = std::chrono::duration<double>(session.world().time_s() - start_s);
      return more ? absl::OkStatus() : absl::CancelledError();  // Or it shows the last tick twice.
    });
    if (absl::IsCancelled(status)) break;
    FOOTFALL_RETURN_IF_ERROR(status);
  }
  if (stop.status().ok()) std::this_thread::sleep_for(kPauseAtEitherEnd);
  return absl::OkStatus();
}

}  // namespace

absl::Status ShowReplay(std::istream& file, std::span<const std::shared_ptr<const Rig>> rigs,
                        const ServingFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint());
  const Client& client = endpoint.client;
  FOOTFALL_ASSIGN_OR_RETURN(const auto models, ModelsFor(rigs, client, flags));
  FOOTFALL_ASSIGN_OR_RETURN(const auto gateway,
                            ServeViewer(client, kReplayWorld, models, flags.gateway));
  const StopSignal stop;
  AnnounceViewer(endpoint, kReplayWorld, *gateway);

  // A world's clock never goes back, so each showing has a new one.
  while (stop.status().ok()) {
    FOOTFALL_RETURN_IF_ERROR(client.CreateWorld(kReplayWorld));
    FOOTFALL_RETURN_IF_ERROR(ShowOnce(file, *endpoint.embedded, stop));
    FOOTFALL_RETURN_IF_ERROR(client.DestroyWorld(kReplayWorld));
  }
  return absl::OkStatus();
}

}  // namespace footfall
