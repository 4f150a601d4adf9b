#include "core/local/local_world.h"

#include <utility>
#include <vector>

#include "core/convention/convert.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

template <typename Asset>
using Registry = std::map<uint64_t, std::shared_ptr<const Asset>>;

template <typename Asset>
absl::StatusOr<std::shared_ptr<const Asset>> Registered(const Registry<Asset>& assets,
                                                        const char* kind, uint64_t id) {
  const auto found = assets.find(id);
  if (found != assets.end()) return found->second;
  return absl::NotFoundError(
      absl::StrCat(kind, ": no ", kind, " ", id, " has been registered here"));
}

// Puts the registered asset in the place of the caller's, which need only have its id.
template <typename Asset>
absl::Status Substitute(const Registry<Asset>& assets, const char* kind,
                        std::shared_ptr<const Asset>& asset) {
  FOOTFALL_ASSIGN_OR_RETURN(asset, Registered(assets, kind, asset ? asset->id : 0));
  return absl::OkStatus();
}

template <typename Asset>
std::vector<std::shared_ptr<const Asset>> AllRegistered(const Registry<Asset>& assets) {
  std::vector<std::shared_ptr<const Asset>> all;
  for (const auto& [id, asset] : assets) all.push_back(asset);
  return all;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Rig>> LocalWorld::RegisterRig(const Skeleton& skeleton,
                                                                   const RigSpec& spec) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig built,
                            BuildRig(ToCore(convention_, skeleton), ToCore(convention_, spec)));
  return Keep(std::make_shared<const Rig>(std::move(built)));
}

absl::StatusOr<std::shared_ptr<const Clip>> LocalWorld::RegisterClip(const Rig& rig,
                                                                     const ClipSource& source) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto registered, Registered(rigs_, "rig", rig.id));
  FOOTFALL_ASSIGN_OR_RETURN(Clip built, BuildClip(*registered, source));
  return Keep(std::make_shared<const Clip>(std::move(built)));
}

CreatureAssets LocalWorld::Register(const CreatureAssets& built) {
  CreatureAssets known = {Keep(built.rig)};
  for (const std::shared_ptr<const Clip>& clip : built.clips) known.clips.push_back(Keep(clip));
  return known;
}

std::shared_ptr<const Rig> LocalWorld::Keep(std::shared_ptr<const Rig> rig) {
  const uint64_t id = rig->id;
  return rigs_.try_emplace(id, RigForCaller(std::move(rig), convention_)).first->second;
}

std::shared_ptr<const Clip> LocalWorld::Keep(const std::shared_ptr<const Clip>& clip) {
  clips_.try_emplace(clip->id, clip);
  return std::make_shared<const Clip>(FromCore(convention_, clip->Summary()));
}

absl::Status LocalWorld::UploadGround(std::span<const GroundPart> parts) {
  FOOTFALL_ASSIGN_OR_RETURN(
      grounded_.ground, BuildGround(ToCore(convention_, std::vector(parts.begin(), parts.end()))));
  return absl::OkStatus();
}

absl::Status LocalWorld::Tick(TickInputs inputs, TickResult& result,
                              std::span<const CreatureId> wanted_states, ParallelFor parallel_for) {
  std::vector<Failure> refused;
  const auto find_rig = [this](Spawn& spawn) { return Substitute(rigs_, "rig", spawn.rig); };
  const auto find_clips = [this](CreatureInput& input) { return FindClips(input); };
  RefuseFailing("spawns", inputs.spawns, find_rig, refused);
  RefuseFailing("creatures", inputs.creatures, find_clips, refused);
  inputs = ToCore(convention_, std::move(inputs));
  FOOTFALL_RETURN_IF_ERROR(grounded_.Step(inputs, refused, parallel_for));

  const auto read = [this](const auto& items, auto& list) {
    list.clear();
    for (const auto& item : items) list.push_back(FromCore(convention_, item));
  };
  const TickOutputs& outputs = grounded_.outputs;
  result.tick = outputs.tick;
  result.time_s = outputs.time_s;
  result.poses.resize(outputs.poses.size());
  for (size_t i = 0; i < outputs.poses.size(); ++i) ReadPose(outputs.poses[i], result.poses[i]);
  read(world().platforms(), result.platforms);
  read(outputs.events, result.events);
  read(grounded_.open_probes(), result.probes);
  read(outputs.controls, result.controls);
  read(outputs.root_motions, result.root_motions);
  result.failures = outputs.failures;
  result.states = grounded_.States(wanted_states);
  for (CreatureState& state : result.states) state.probes = FromCore(convention_, state.probes);
  return absl::OkStatus();
}

absl::Status LocalWorld::Restore(std::string_view snapshot) {
  return grounded_.Restore(snapshot, AllRegistered(rigs_), AllRegistered(clips_)).status();
}

absl::Status LocalWorld::Check(const CreatureState& state) const {
  World trial;
  FOOTFALL_RETURN_IF_ERROR(
      trial.Restore(state.snapshot, AllRegistered(rigs_), AllRegistered(clips_)).status());
  if (trial.Inspect(state.creature)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the state is not of creature ", state.creature));
}

absl::Status LocalWorld::FindClips(CreatureInput& input) const {
  for (size_t i = 0; input.base && i < input.base->clips.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("base.clips", i, Substitute(clips_, "clip", input.base->clips[i].clip)));
  }
  for (size_t i = 0; i < input.actions.size(); ++i) {
    if (!input.actions[i].clip) continue;
    FOOTFALL_RETURN_IF_ERROR(
        InItem("actions", i, Substitute(clips_, "clip", input.actions[i].clip)));
  }
  return absl::OkStatus();
}

void LocalWorld::ReadPose(const CreaturePose& solved, Pose& pose) const {
  if (!pose.rig || pose.rig->id != solved.rig->id) pose.rig = rigs_.at(solved.rig->id);
  pose.Assign(solved);
  if (convention_ != Convention::kGltf) Convert({convention_, ConventionChange::kFromCore}, pose);
}

}  // namespace footfall
