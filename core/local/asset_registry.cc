#include "core/local/asset_registry.h"

#include <utility>

#include "core/convention/convert.h"
#include "core/field_errors.h"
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

absl::StatusOr<std::shared_ptr<const Rig>> AssetRegistry::RegisterRig(const Skeleton& skeleton,
                                                                      const RigSpec& spec) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig built,
                            BuildRig(ToCore(convention_, skeleton), ToCore(convention_, spec)));
  return Keep(std::make_shared<const Rig>(std::move(built)));
}

absl::StatusOr<std::shared_ptr<const Clip>> AssetRegistry::RegisterClip(const Rig& rig,
                                                                        const ClipSource& source) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto registered, Registered(rigs_, "rig", rig.id));
  FOOTFALL_ASSIGN_OR_RETURN(Clip built, BuildClip(*registered, source));
  return Keep(std::make_shared<const Clip>(std::move(built)));
}

CreatureAssets AssetRegistry::Register(const CreatureAssets& built) {
  CreatureAssets known = {Keep(built.rig)};
  for (const std::shared_ptr<const Clip>& clip : built.clips) known.clips.push_back(Keep(clip));
  return known;
}

std::shared_ptr<const Rig> AssetRegistry::Keep(std::shared_ptr<const Rig> rig) {
  const uint64_t id = rig->id;
  return rigs_.try_emplace(id, RigForCaller(std::move(rig), convention_)).first->second;
}

std::shared_ptr<const Clip> AssetRegistry::Keep(const std::shared_ptr<const Clip>& clip) {
  clips_.try_emplace(clip->id, clip);
  return std::make_shared<const Clip>(FromCore(convention_, clip->Summary()));
}

absl::StatusOr<std::shared_ptr<const Rig>> AssetRegistry::FindRig(uint64_t id) const {
  return Registered(rigs_, "rig", id);
}

absl::StatusOr<std::shared_ptr<const Clip>> AssetRegistry::FindClip(uint64_t id) const {
  return Registered(clips_, "clip", id);
}

absl::Status AssetRegistry::FindRig(Spawn& spawn) const {
  return Substitute(rigs_, "rig", spawn.rig);
}

absl::Status AssetRegistry::FindClips(CreatureInput& input) const {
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

std::vector<std::shared_ptr<const Rig>> AssetRegistry::rigs() const { return AllRegistered(rigs_); }
std::vector<std::shared_ptr<const Clip>> AssetRegistry::clips() const {
  return AllRegistered(clips_);
}

void AssetRegistry::Read(const TickOutputs& outputs, std::span<const Platform> platforms,
                         TickResult& result) const {
  const auto read = [this](const auto& items, auto& list) {
    list.clear();
    for (const auto& item : items) list.push_back(FromCore(convention_, item));
  };
  result.tick = outputs.tick;
  result.time_s = outputs.time_s;
  result.poses.resize(outputs.poses.size());
  for (size_t i = 0; i < outputs.poses.size(); ++i) {
    const CreaturePose& solved = outputs.poses[i];
    Pose& pose = result.poses[i];
    if (!pose.rig || pose.rig->id != solved.rig->id) pose.rig = rigs_.at(solved.rig->id);
    pose.Assign(solved);
    if (convention_ != Convention::kGltf) Convert({convention_, ConventionChange::kFromCore}, pose);
  }
  read(platforms, result.platforms);
  read(outputs.events, result.events);
  read(outputs.controls, result.controls);
  read(outputs.root_motions, result.root_motions);
  result.probes.clear();
  result.failures = outputs.failures;
}

}  // namespace footfall
