// footfall_clip_*, and the clips of a rig's creature file.
#include <algorithm>

#include "absl/strings/str_join.h"
#include "core/capi/assets.h"

namespace footfall::capi {
namespace {

absl::Status ReadTrack(const FootfallTrack& given, int& spare_keys, ClipTrack& track) {
  FOOTFALL_ASSIGN_OR_RETURN(track.joint, ReadText("joint", given.joint, kMaxJointNameBytes));
  const int turns = given.rotation_count;
  FOOTFALL_RETURN_IF_ERROR(
      CopyArray("rotations", given.rotations, turns, spare_keys, track.rotations));
  FOOTFALL_RETURN_IF_ERROR(
      CopyArray("rotation_times_s", given.rotation_times_s, turns, turns, track.rotation_times_s));
  spare_keys -= turns;
  const int moves = given.translation_count;
  FOOTFALL_RETURN_IF_ERROR(
      CopyArray("translations", given.translations, moves, spare_keys, track.translations));
  spare_keys -= moves;
  return CopyArray("translation_times_s", given.translation_times_s, moves, moves,
                   track.translation_times_s);
}

absl::StatusOr<ClipSource> ReadClipSource(const FootfallClipDef& def) {
  ClipSource source;
  FOOTFALL_ASSIGN_OR_RETURN(source.name,
                            ReadText("name", def.name ? def.name : "", kMaxJointNameBytes));
  if (def.duration_s != 0) source.duration_s = def.duration_s;
  int spare_keys = kMaxClipKeys;
  FOOTFALL_RETURN_IF_ERROR(ReadEach("tracks", def.tracks, def.track_count, kMaxJoints,
                                    footfall_default_track(), [&](const FootfallTrack& given) {
                                      return ReadTrack(given, spare_keys,
                                                       source.tracks.emplace_back());
                                    }));
  FOOTFALL_ASSIGN_OR_RETURN(const auto markers,
                            ReadArray("markers", def.markers, def.marker_count, kMaxMarkers));
  for (const FootfallMarker& marker : markers) {
    const absl::StatusOr<std::string> name = ReadText("name", marker.name, kMaxJointNameBytes);
    if (!name.ok()) return InItem("markers", source.markers.size(), name.status());
    source.markers.push_back({*name, marker.time_s});
  }
  return source;
}

absl::Status CreateClip(std::shared_ptr<const Clip> clip, const RigObject& rig, FootfallClip* out) {
  return Create("clip", std::make_unique<ClipObject>(std::move(clip), rig.convention), out);
}

}  // namespace

ClipObject::ClipObject(std::shared_ptr<const Clip> its_clip, Convention its_convention)
    : Object(kKind), clip(std::move(its_clip)), convention(its_convention) {
  for (const ClipMarker& marker : clip->markers)
    markers.push_back({marker.name.c_str(), marker.time_s});
}

absl::Status FindClips(const FootfallClip* handles, int32_t count, int most, Clips& clips) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadArray("clips", handles, count, most));
  for (size_t i = 0; i < given.size(); ++i) {
    FOOTFALL_ASSIGN_OR_RETURN(const ClipObject* found,
                              Find<ClipObject>(given[i], absl::StrCat("clips[", i, "]")));
    clips.push_back(found->clip);
  }
  return absl::OkStatus();
}

extern "C" {

FootfallStatus footfall_clip_create(FootfallRig rig, const FootfallClipDef* def,
                                    FootfallClip* clip) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("def", def, footfall_default_clip_def()));
    FOOTFALL_ASSIGN_OR_RETURN(const ClipSource source, ReadClipSource(given));
    FOOTFALL_ASSIGN_OR_RETURN(Clip built, BuildClip(*object.rig, source));
    return CreateClip(std::make_shared<const Clip>(std::move(built)), object, clip);
  });
}

FootfallStatus footfall_rig_get_clip(FootfallRig rig, int32_t index, FootfallClip* clip) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("index", index, object.clips.size()));
    return CreateClip(object.clips[index], object, clip);
  });
}

FootfallStatus footfall_rig_find_clip(FootfallRig rig, const char* name, FootfallClip* clip) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string wanted, ReadText("name", name, kMaxJointNameBytes));
    const auto found = std::ranges::find(object.clips, wanted, &Clip::name);
    if (found != object.clips.end()) return CreateClip(*found, object, clip);
    const std::string names = absl::StrJoin(
        object.clips, ", ", [](std::string* text, const auto& other) { *text += other->name; });
    return absl::NotFoundError(absl::StrCat("name: no clip \"", wanted, "\"; the rig has ",
                                            names.empty() ? "none" : names));
  });
}

FootfallStatus footfall_clip_get_info(FootfallClip clip, FootfallClipInfo* info) {
  return With<ClipObject>(clip, [&](const ClipObject& object) {
    return WriteStruct("info",
                       {.duration_s = object.clip->duration_s,
                        .id = object.clip->id,
                        .name = object.clip->name.c_str(),
                        .markers = object.markers.data(),
                        .marker_count = static_cast<int32_t>(object.markers.size()),
                        .speed = FromCore(object.convention, object.clip->Summary()).speed},
                       info);
  });
}

FootfallStatus footfall_clip_destroy(FootfallClip clip) { return Destroy<ClipObject>(clip); }

}  // extern "C"
}  // namespace footfall::capi
