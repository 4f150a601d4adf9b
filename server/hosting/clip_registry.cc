#include "server/hosting/clip_registry.h"

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {

ClipRegistry::ClipRegistry(int max_clips, int max_mib, Metrics& metrics)
    : max_clips_(max_clips),
      max_mib_(max_mib),
      count_gauge_(metrics.AddGauge("footfall_clips", "Clips registered.")),
      bytes_gauge_(metrics.AddGauge("footfall_clip_bytes", "Memory that those clips hold.")) {}

absl::StatusOr<std::shared_ptr<const Clip>> ClipRegistry::Register(const std::string& tenant,
                                                                   const Rig& rig,
                                                                   const ClipSource& source) {
  FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip built, BuildSourcedClip(rig, source));

  const std::lock_guard lock(mutex_);
  const auto found = clips_.find({tenant, built.clip->hash});
  if (found != clips_.end()) return found->second.clip;
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor(1, built.bytes()));
  Keep(tenant, built);
  return built.clip;
}

absl::StatusOr<std::shared_ptr<const Clip>> ClipRegistry::Find(const std::string& tenant,
                                                               uint64_t id) const {
  FOOTFALL_ASSIGN_OR_RETURN(SourcedClip found, FindSourced(tenant, id));
  return std::move(found.clip);
}

absl::StatusOr<SourcedClip> ClipRegistry::FindSourced(const std::string& tenant,
                                                      uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto found = clips_.find({tenant, id});
  if (found != clips_.end()) return found->second;
  return absl::NotFoundError(absl::StrCat("no clip ", id, "; RegisterClip gives the id"));
}

absl::Status ClipRegistry::AdoptIf(const std::string& tenant, std::span<const SourcedClip> clips,
                                   absl::FunctionRef<absl::Status()> commit) {
  const std::lock_guard lock(mutex_);
  size_t count = 0;
  size_t bytes = 0;
  for (const SourcedClip& sourced : clips) {
    const auto held = clips_.find({tenant, sourced.clip->hash});
    if (held == clips_.end()) {
      ++count;
      bytes += sourced.bytes();
    } else if (held->second.built_hash != sourced.built_hash) {
      return absl::AlreadyExistsError(absl::StrCat("another clip has the id ", sourced.clip->hash));
    }
  }
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor(count, bytes));
  FOOTFALL_RETURN_IF_ERROR(commit());
  for (const SourcedClip& sourced : clips) Keep(tenant, sourced);
  return absl::OkStatus();
}

absl::Status ClipRegistry::CheckRoomFor(size_t count, size_t bytes) const {
  if (clips_.size() + count > max_clips_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server holds its limit of ", max_clips_, " clips (--max-clips)"));
  }
  if (bytes_ + bytes <= max_mib_ << 20) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(bytes, " more bytes would take the server past its limit of ", max_mib_,
                   " MiB of clips (--max-clip-mib)"));
}

void ClipRegistry::Keep(const std::string& tenant, const SourcedClip& sourced) {
  if (!clips_.try_emplace({tenant, sourced.clip->hash}, sourced).second) return;
  bytes_ += sourced.bytes();
  count_gauge_.Increment();
  bytes_gauge_.Set(static_cast<double>(bytes_));
}

}  // namespace footfall
