#include <set>
#include <span>
#include <utility>

#include "core/creature_file/creature_file.h"
#include "core/field_errors.h"
#include "core/rig/rebuild_rig.h"
#include "core/skeleton/misspelt.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::Status CheckClipNames(const std::vector<ClipSource>& clips) {
  std::set<std::string_view> names;
  for (size_t i = 0; i < clips.size(); ++i) {
    if (names.insert(clips[i].name).second) continue;
    return InItem("clips", i, FieldError("name", "another clip is named \"", clips[i].name, "\""));
  }
  return absl::OkStatus();
}

}  // namespace

size_t FrameBytes(const Clip& clip) {
  return clip.bytes() + std::span(clip.times_s).size_bytes() + std::span(clip.root).size_bytes();
}

absl::StatusOr<CreatureAssets> BuildCreature(const CreatureSource& source,
                                             absl::FunctionRef<absl::Status(size_t bytes)> admit) {
  FOOTFALL_RETURN_IF_ERROR(CheckClipNames(source.clips));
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
    FOOTFALL_RETURN_IF_ERROR(admit(FrameBytes(*clip)));
    built.clips.push_back(std::make_shared<const Clip>(*std::move(clip)));
  }
  return built;
}

absl::StatusOr<CreatureAssets> LoadCreatureFile(std::string_view bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureSource source, ReadCreatureFile(bytes));
  return BuildCreature(source, [](size_t /*bytes*/) { return absl::OkStatus(); });
}

absl::StatusOr<std::shared_ptr<const Clip>> ClipNamed(const CreatureAssets& creature,
                                                      std::string_view name) {
  std::vector<std::string_view> names;
  for (const std::shared_ptr<const Clip>& clip : creature.clips) {
    if (clip->name == name) return clip;
    names.emplace_back(clip->name);
  }
  const std::string shown(name.substr(0, kMaxJointNameBytes));
  return Misspelt("name", absl::StrCat("no clip \"", shown, "\""), name, names);
}

}  // namespace footfall
