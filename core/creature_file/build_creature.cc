#include <span>
#include <utility>

#include "core/creature_file/creature_file.h"
#include "core/field_errors.h"
#include "core/rig/rebuild_rig.h"
#include "core/status_macros.h"

namespace footfall {

size_t FrameBytes(const Clip& clip) {
  return clip.bytes() + std::span(clip.times_s).size_bytes() + std::span(clip.root).size_bytes();
}

absl::StatusOr<CreatureAssets> BuildCreature(const CreatureSource& source) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, RebuildRig(source.skeleton, source.spec));
  rig.doubts = source.doubts;
  CreatureAssets built = {std::make_shared<const Rig>(std::move(rig))};

  size_t frame_bytes = 0;
  for (size_t i = 0; i < source.clips.size(); ++i) {
    absl::StatusOr<Clip> clip = BuildClip(*built.rig, source.clips[i]);
    FOOTFALL_RETURN_IF_ERROR(InItem("clips", i, clip.status()));
    frame_bytes += FrameBytes(*clip);
    if (frame_bytes > kMaxCreatureFrameBytes) {
      return FieldError("clips", "the frames of the first ", i + 1, " take ", frame_bytes,
                        " bytes, but the limit is ", kMaxCreatureFrameBytes);
    }
    built.clips.push_back(std::make_shared<const Clip>(*std::move(clip)));
  }
  return built;
}

absl::StatusOr<CreatureAssets> LoadCreatureFile(std::string_view bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureSource source, ReadCreatureFile(bytes));
  return BuildCreature(source);
}

}  // namespace footfall
