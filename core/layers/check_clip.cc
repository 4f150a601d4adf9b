#include "core/layers/check_clip.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "core/check_numbers.h"

namespace footfall {
namespace {

constexpr size_t kMostNamesListed = 20;
constexpr double kLargestTranslation = 1e9;

absl::Status CheckTimes(const std::string& field, const std::vector<float>& times_s, size_t keys) {
  if (times_s.size() != keys)
    return FieldError(field, times_s.size(), " times for ", keys, " keys");
  for (size_t i = 0; i < keys; ++i) {
    const bool sorted = i == 0 || times_s[i] > times_s[i - 1];
    if (sorted && times_s[i] >= 0 && times_s[i] <= kMaxClipS) continue;
    const std::string key = absl::StrCat(field, "[", i, "]");
    FOOTFALL_RETURN_IF_ERROR(InRange(key, times_s[i], 0.0f, kMaxClipS));
    return FieldError(key, times_s[i], " is not after ", times_s[i - 1], "; keys must be sorted");
  }
  return absl::OkStatus();
}

absl::Status CheckTrack(const ClipTrack& track) {
  FOOTFALL_RETURN_IF_ERROR(
      CheckTimes("rotation_times_s", track.rotation_times_s, track.rotations.size()));
  FOOTFALL_RETURN_IF_ERROR(
      CheckTimes("translation_times_s", track.translation_times_s, track.translations.size()));
  for (const Quat& rotation : track.rotations) {
    FOOTFALL_RETURN_IF_ERROR(CheckHasLength("rotations", rotation.coeffs()));
  }
  for (const Vec3& translation : track.translations) {
    FOOTFALL_RETURN_IF_ERROR(AllWithin("translations", translation, kLargestTranslation));
  }
  return absl::OkStatus();
}

absl::Status CheckSize(const ClipSource& source) {
  FOOTFALL_RETURN_IF_ERROR(CheckLength("name", source.name, kMaxJointNameBytes));
  FOOTFALL_RETURN_IF_ERROR(InRange("duration_s", source.duration_s.value_or(0), 0.0f, kMaxClipS));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("tracks", source.tracks.size(), kMaxJoints));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("markers", source.markers.size(), kMaxMarkers));
  size_t keys = 0;
  for (const ClipTrack& track : source.tracks)
    keys += track.rotations.size() + track.translations.size();
  if (keys == 0) return FieldError("tracks", "there is no key");
  if (keys > kMaxClipKeys)
    return FieldError("tracks", keys, " keys, but the limit is ", kMaxClipKeys);
  for (size_t i = 0; i < source.markers.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("markers", i, CheckLength("name", source.markers[i].name, kMaxJointNameBytes)));
  }
  return absl::OkStatus();
}

}  // namespace

std::string ListNames(const std::vector<std::string>& names) {
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), kMostNamesListed); ++i) {
    absl::StrAppend(&list, i == 0 ? "\"" : ", \"", names[i].substr(0, kMaxJointNameBytes), "\"");
  }
  if (names.size() > kMostNamesListed)
    absl::StrAppend(&list, " and ", names.size() - kMostNamesListed, " more");
  return list;
}

absl::StatusOr<std::vector<int>> CheckClip(const ClipSource& source, const Skeleton& skeleton) {
  FOOTFALL_RETURN_IF_ERROR(CheckSize(source));
  std::map<std::string_view, int> by_name;
  for (int joint = 0; joint < skeleton.size(); ++joint)
    by_name[skeleton.joints[joint].name] = joint;
  std::vector<std::string> strangers;
  for (const ClipTrack& track : source.tracks) {
    if (!by_name.contains(track.joint)) strangers.push_back(track.joint);
  }
  if (!strangers.empty()) {
    return FieldError("tracks", "the clip is for another skeleton: this one has no ",
                      ListNames(strangers));
  }

  std::vector<int> joints;
  for (size_t i = 0; i < source.tracks.size(); ++i) {
    const ClipTrack& track = source.tracks[i];
    const int joint = by_name.at(track.joint);
    if (std::ranges::count(joints, joint) > 0) {
      return InItem("tracks", i, FieldError("joint", "\"", track.joint, "\" has a track already"));
    }
    FOOTFALL_RETURN_IF_ERROR(InItem("tracks", i, CheckTrack(track)));
    joints.push_back(joint);
  }
  return joints;
}

}  // namespace footfall
