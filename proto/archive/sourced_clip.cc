#include "proto/archive/sourced_clip.h"

#include <span>
#include <utility>

#include "core/status_macros.h"

namespace footfall {

size_t SourcedClip::bytes() const {
  const auto sum = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
  size_t total = sum(clip->frames, clip->times_s, clip->root, clip->markers, source->markers);
  for (const ClipMarker& marker : clip->markers) total += 2 * marker.name.size();
  for (const ClipTrack& track : source->tracks) {
    total += sizeof track + sum(track.joint, track.rotation_times_s, track.rotations,
                                track.translation_times_s, track.translations);
  }
  return total;
}

absl::StatusOr<SourcedClip> BuildSourcedClip(const Rig& rig, const ClipSource& source,
                                             uint64_t id) {
  FOOTFALL_ASSIGN_OR_RETURN(Clip clip, BuildClip(rig, source));
  const uint64_t built_hash = clip.id;
  if (id != 0) clip.id = id;
  return SourcedClip{std::make_shared<const Clip>(std::move(clip)),
                     std::make_shared<const ClipSource>(source), built_hash};
}

}  // namespace footfall
