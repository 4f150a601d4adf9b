#include "server/worlds/library.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/rig/spec/rig_hash.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

// It ends at a cycle or a bad parent, which building the rig reports.
int DepthOf(const Skeleton& skeleton) {
  int deepest = 0;
  for (int tip = 0; tip < skeleton.size(); ++tip) {
    int depth = 0;
    for (int joint = tip; joint >= 0 && joint < skeleton.size() && depth < skeleton.size();
         joint = skeleton.joints[joint].parent)
      ++depth;
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

size_t EstimateBytes(const Rig& rig) {
  constexpr size_t kBytesPerJoint = 2048;
  size_t bytes = 0;
  for (const Joint& joint : rig.skeleton.joints)
    bytes += kBytesPerJoint + joint.skin_local.size() * (sizeof(Vec3) + sizeof(float));
  for (const std::string& doubt : rig.doubts) bytes += doubt.size();
  return bytes;
}

}  // namespace

absl::Status Library::Add(const Assets& assets, Admission admission,
                          absl::FunctionRef<absl::Status()> commit) {
  Entries new_rigs;
  Entries new_clips;
  std::unique_lock lock(mutex_);
  for (const SharedRig& rig : assets.rigs)
    FOOTFALL_RETURN_IF_ERROR(StageRig(rig, admission, new_rigs));
  for (const SourcedClip& clip : assets.clips)
    FOOTFALL_RETURN_IF_ERROR(StageClip(clip, admission, new_clips));
  for (auto& [id, entry] : new_clips) {
    const uint64_t rig = entry.clip.clip->rig;
    entry.rig = (rigs_.contains(rig) ? rigs_ : new_rigs).at(rig).rig;
  }
  lock.unlock();  // The commit waits for the store, and ticks look for rigs.
  FOOTFALL_RETURN_IF_ERROR(commit());

  lock.lock();
  rigs_.merge(new_rigs);
  clips_.merge(new_clips);
  return absl::OkStatus();
}

bool Library::has_room() const {
  return allowances_.rigs.room() > 0 && allowances_.clips.room() > 0 &&
         allowances_.bytes.room() > 0;
}

absl::StatusOr<SharedRig> Library::FindRig(uint64_t id, Pacer* loads) {
  if (absl::StatusOr<SharedRig> rig = HeldRig(id); rig.ok()) return rig;
  FOOTFALL_RETURN_IF_ERROR(Borrow(&AssetLoader::LoadRig, id, loads));
  return HeldRig(id);
}

absl::StatusOr<SharedClip> Library::FindClip(uint64_t id, Pacer* loads) {
  FOOTFALL_ASSIGN_OR_RETURN(SourcedClip found, FindSourcedClip(id, loads));
  return std::move(found.clip);
}

absl::StatusOr<SourcedClip> Library::FindSourcedClip(uint64_t id, Pacer* loads) {
  if (absl::StatusOr<SourcedClip> clip = HeldClip(id); clip.ok()) return clip;
  FOOTFALL_RETURN_IF_ERROR(Borrow(&AssetLoader::LoadClip, id, loads));
  return HeldClip(id);
}

absl::StatusOr<SharedRig> Library::HeldRig(uint64_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = rigs_.find(id);
  if (found == rigs_.end())
    return absl::NotFoundError(absl::StrCat("no rig ", id, "; RegisterRig gives the id"));
  found->second.used = HostClock::now();
  return found->second.rig;
}

absl::StatusOr<SourcedClip> Library::HeldClip(uint64_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = clips_.find(id);
  if (found == clips_.end())
    return absl::NotFoundError(absl::StrCat("no clip ", id, "; RegisterClip gives the id"));
  found->second.used = HostClock::now();
  return found->second.clip;
}

// It leaves out what is not here. A clip brings its rig.
Assets Library::Held(std::span<const uint64_t> rigs, std::span<const uint64_t> clips) const {
  const std::lock_guard lock(mutex_);
  Assets assets = {tenant_};
  for (const uint64_t id : rigs) {
    if (const auto found = rigs_.find(id); found != rigs_.end())
      assets.rigs.push_back(found->second.rig);
  }
  for (const uint64_t id : clips) {
    const auto found = clips_.find(id);
    if (found == clips_.end()) continue;
    assets.rigs.push_back(found->second.rig);
    assets.clips.push_back(found->second.clip);
  }
  return assets;
}

Library::Ids Library::HeldIds() const {
  const std::lock_guard lock(mutex_);
  Ids ids;
  for (const auto& [id, entry] : rigs_) ids.rigs.push_back(id);
  for (const auto& [id, entry] : clips_) ids.clips.push_back(id);
  return ids;
}

Library::Ids Library::DropUnused(HostClock::time_point unused_since) {
  const auto drop = [&](Entries& entries, std::vector<uint64_t>& dropped) {
    for (auto next = entries.begin(); next != entries.end();) {
      const auto place = next++;
      if (place->second.IsHeldElsewhere()) place->second.used = HostClock::now();
      if (place->second.used < unused_since) dropped.push_back(entries.extract(place).key());
    }
  };
  const std::lock_guard lock(mutex_);
  Ids dropped;
  drop(clips_, dropped.clips);
  drop(rigs_, dropped.rigs);
  return dropped;
}

bool Library::empty() const {
  const std::lock_guard lock(mutex_);
  return rigs_.empty();
}

absl::Status Library::Borrow(absl::Status (AssetLoader::*load)(uint64_t, Library&), uint64_t id,
                             Pacer* loads) {
  if (host_.asset_loader == nullptr) return absl::OkStatus();
  if (loads != nullptr && !loads->Admit())
    return absl::UnavailableError("too many ids that are not loaded have been named; try again");
  const absl::Status status = (host_.asset_loader->*load)(id, *this);
  return absl::IsNotFound(status) ? absl::OkStatus() : status;
}

absl::Status Library::CheckSize(const Skeleton& skeleton) const {
  absl::Status status = host_.limiter.Check(&Limits::joints, skeleton.size());
  if (status.ok()) status = host_.limiter.Check(&Limits::depth, DepthOf(skeleton));
  return WithPrefix("joints: ", status);
}

absl::Status Library::StageRig(const SharedRig& rig, Admission admission, Entries& staged) {
  if (const auto held = rigs_.find(rig->id); held != rigs_.end()) {
    const auto content_of = [](const Rig& of) { return HashRig(of.skeleton, of.spec); };
    held->second.used = HostClock::now();
    if (content_of(*held->second.rig) == content_of(*rig)) return absl::OkStatus();
    return absl::AlreadyExistsError(absl::StrCat("another rig has the id ", rig->id));
  }
  if (admission == Admission::kWithinLimits) FOOTFALL_RETURN_IF_ERROR(CheckSize(rig->skeleton));
  Entry& entry = staged[rig->id];
  entry.rig = rig;
  FOOTFALL_ASSIGN_OR_RETURN(entry.seat, allowances_.rigs.Take(1, admission));
  FOOTFALL_ASSIGN_OR_RETURN(entry.bytes, allowances_.bytes.Take(EstimateBytes(*rig), admission));
  return absl::OkStatus();
}

absl::Status Library::StageClip(const SourcedClip& clip, Admission admission, Entries& staged) {
  const uint64_t id = clip.clip->id;
  if (const auto held = clips_.find(id); held != clips_.end()) {
    held->second.used = HostClock::now();
    if (held->second.clip.built_hash == clip.built_hash) return absl::OkStatus();
    return absl::AlreadyExistsError(absl::StrCat("another clip has the id ", id));
  }
  Entry& entry = staged[id];
  entry.clip = clip;
  FOOTFALL_ASSIGN_OR_RETURN(entry.seat, allowances_.clips.Take(1, admission));
  FOOTFALL_ASSIGN_OR_RETURN(entry.bytes, allowances_.bytes.Take(clip.bytes(), admission));
  return absl::OkStatus();
}

}  // namespace footfall
