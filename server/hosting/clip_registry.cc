#include "server/hosting/clip_registry.h"

#include <span>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

size_t StoredBytes(const Clip& clip) {
  size_t bytes = clip.bytes() + std::span(clip.times_s).size_bytes() +
                 std::span(clip.root).size_bytes() + std::span(clip.markers).size_bytes();
  for (const ClipMarker& marker : clip.markers) bytes += marker.name.size();
  return bytes;
}

}  // namespace

ClipRegistry::ClipRegistry(int max_clips, int max_mib, Metrics& metrics)
    : max_clips_(max_clips),
      max_mib_(max_mib),
      count_gauge_(metrics.AddGauge("footfall_clips", "Clips registered.")),
      bytes_gauge_(metrics.AddGauge("footfall_clip_bytes", "Memory that those clips hold.")) {}

absl::StatusOr<std::shared_ptr<const Clip>> ClipRegistry::Register(const std::string& tenant,
                                                                   const Rig& rig,
                                                                   const ClipSource& source) {
  FOOTFALL_ASSIGN_OR_RETURN(Clip clip, BuildClip(rig, source));
  const std::pair key(tenant, clip.hash);

  const std::lock_guard lock(mutex_);
  if (const auto found = clips_.find(key); found != clips_.end()) return found->second;
  if (clips_.size() >= max_clips_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the server holds its limit of ", max_clips_, " clips (--max-clips)"));
  }
  const size_t bytes = StoredBytes(clip);
  if (bytes_ + bytes > max_mib_ << 20) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the clip's ", bytes, " bytes would take the server past its limit of ",
                     max_mib_, " MiB of clips (--max-clip-mib)"));
  }
  bytes_ += bytes;
  count_gauge_.Increment();
  bytes_gauge_.Set(static_cast<double>(bytes_));
  return clips_[key] = std::make_shared<const Clip>(std::move(clip));
}

absl::StatusOr<std::shared_ptr<const Clip>> ClipRegistry::Find(const std::string& tenant,
                                                               uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto found = clips_.find({tenant, id});
  if (found != clips_.end()) return found->second;
  return absl::NotFoundError(absl::StrCat("no clip ", id, "; RegisterClip gives the id"));
}

}  // namespace footfall
