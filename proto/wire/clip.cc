#include "proto/wire/clip.h"

#include <algorithm>
#include <span>
#include <string>

#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

using PackedFloats = google::protobuf::RepeatedField<float>;

// In the order of the wire.
const Vec3& NumbersOf(const Vec3& translation) { return translation; }
const auto& NumbersOf(const Quat& rotation) { return rotation.coeffs(); }

void WriteMarkers(const std::vector<ClipMarker>& markers, Repeated<v1::ClipMarker>& out) {
  for (const ClipMarker& marker : markers) {
    v1::ClipMarker& message = *out.Add();
    message.set_name(marker.name);
    message.set_time_s(marker.time_s);
  }
}

// Takes up to `room` items off the front of each list. The lists of a faulty track differ in
// length, and still do at the server, which says so.
template <typename Value>
void MoveKeys(std::span<const float>& times_s, std::span<const Value>& values, size_t& room,
              PackedFloats& out_times_s, PackedFloats& out_values) {
  const auto taken_times_s = times_s.first(std::min(room, times_s.size()));
  const auto taken_values = values.first(std::min(room, values.size()));
  out_times_s.Add(taken_times_s.begin(), taken_times_s.end());
  for (const Value& value : taken_values) {
    out_values.Add(NumbersOf(value).begin(), NumbersOf(value).end());
  }
  times_s = times_s.subspan(taken_times_s.size());
  values = values.subspan(taken_values.size());
  room -= std::max(taken_times_s.size(), taken_values.size());
}

template <typename Value>
absl::Status AppendKeys(absl::string_view field, int width, const PackedFloats& given_times_s,
                        const PackedFloats& numbers, std::vector<float>& times_s,
                        std::vector<Value>& values) {
  if (numbers.size() != width * given_times_s.size()) {
    return FieldError(field, numbers.size(), " numbers, but ", given_times_s.size(), " times take ",
                      width, " each");
  }
  times_s.insert(times_s.end(), given_times_s.begin(), given_times_s.end());
  for (int i = 0; i < numbers.size(); i += width) values.emplace_back(numbers.data() + i);
  return absl::OkStatus();
}

}  // namespace

void ToProto(const Clip& clip, v1::ClipSummary& out) {
  out.set_id(clip.id);
  out.set_rig(clip.rig);
  out.set_name(clip.name);
  out.set_duration_s(clip.duration_s);
  WriteMarkers(clip.markers, *out.mutable_markers());
  out.set_speed(clip.speed);
}

Clip FromProto(const v1::ClipSummary& summary) {
  Clip clip{.id = summary.id(),
            .rig = summary.rig(),
            .name = summary.name(),
            .duration_s = summary.duration_s(),
            .speed = summary.speed()};
  for (const v1::ClipMarker& marker : summary.markers()) {
    clip.markers.push_back({marker.name(), marker.time_s()});
  }
  return clip;
}

std::vector<v1::ClipSource> SplitClip(const ClipSource& source, size_t piece_keys) {
  std::vector<v1::ClipSource> pieces(1);
  pieces[0].set_name(source.name);
  if (source.duration_s) pieces[0].set_duration_s(*source.duration_s);
  WriteMarkers(source.markers, *pieces[0].mutable_markers());
  size_t room = piece_keys;
  for (const ClipTrack& track : source.tracks) {
    std::span rotation_times_s(track.rotation_times_s);
    std::span rotations(track.rotations);
    std::span translation_times_s(track.translation_times_s);
    std::span translations(track.translations);
    while (true) {
      v1::ClipTrack& out = *pieces.back().add_tracks();
      out.set_joint(track.joint);
      MoveKeys(rotation_times_s, rotations, room, *out.mutable_rotation_times_s(),
               *out.mutable_rotations());
      MoveKeys(translation_times_s, translations, room, *out.mutable_translation_times_s(),
               *out.mutable_translations());
      if (rotation_times_s.empty() && rotations.empty() && translation_times_s.empty() &&
          translations.empty()) {
        break;
      }
      pieces.emplace_back();
      room = piece_keys;
    }
  }
  return pieces;
}

absl::Status ClipAssembler::Add(const v1::ClipSource& piece) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("pieces", ++pieces_, kMaxClipPieces));
  FOOTFALL_RETURN_IF_ERROR(CheckLength("name", piece.name(), kMaxJointNameBytes));
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("markers", source_.markers.size() + piece.markers_size(), kMaxMarkers));
  for (const v1::ClipTrack& track : piece.tracks()) {
    keys_ += track.rotation_times_s_size() + track.translation_times_s_size();
  }
  if (keys_ > kMaxClipKeys)
    return FieldError("tracks", "past the limit of ", kMaxClipKeys, " keys");

  if (!piece.name().empty()) source_.name = piece.name();
  if (piece.has_duration_s()) source_.duration_s = piece.duration_s();
  for (const v1::ClipMarker& marker : piece.markers()) {
    FOOTFALL_RETURN_IF_ERROR(InItem("markers", source_.markers.size(),
                                    CheckLength("name", marker.name(), kMaxJointNameBytes)));
    source_.markers.push_back({marker.name(), marker.time_s()});
  }
  for (int i = 0; i < piece.tracks_size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(AddTrack(piece.tracks(i), /*may_continue=*/i == 0));
  }
  return absl::OkStatus();
}

absl::Status ClipAssembler::AddTrack(const v1::ClipTrack& piece, bool may_continue) {
  std::vector<ClipTrack>& tracks = source_.tracks;
  if (!may_continue || tracks.empty() || tracks.back().joint != piece.joint()) {
    FOOTFALL_RETURN_IF_ERROR(CheckCount("tracks", tracks.size() + 1, kMaxJoints));
    FOOTFALL_RETURN_IF_ERROR(
        InItem("tracks", tracks.size(), CheckLength("joint", piece.joint(), kMaxJointNameBytes)));
    tracks.push_back({.joint = piece.joint()});
  }
  ClipTrack& track = tracks.back();
  absl::Status status = AppendKeys("rotations", 4, piece.rotation_times_s(), piece.rotations(),
                                   track.rotation_times_s, track.rotations);
  status.Update(AppendKeys("translations", 3, piece.translation_times_s(), piece.translations(),
                           track.translation_times_s, track.translations));
  return InItem("tracks", tracks.size() - 1, status);
}

}  // namespace footfall
