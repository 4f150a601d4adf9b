#include "core/layers/clip.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/check_numbers.h"
#include "core/layers/bone_pose.h"
#include "core/layers/check_clip.h"
#include "core/layers/clip_contacts.h"
#include "core/layers/clip_pace.h"
#include "core/math/hash.h"
#include "core/math/sort.h"
#include "core/world/outputs.h"

namespace footfall {
namespace {

constexpr float kLongestGapS = 1 / 23.0f;  // Bones are joined by straight lines, as joints were.
constexpr float kSameTimeS = 1e-4f;
constexpr float kUnseenShiftLegs = 0.001f;

float LastKeyTime(const ClipSource& source) {
  float last_s = 0;
  for (const ClipTrack& track : source.tracks) {
    for (const auto* times_s : {&track.rotation_times_s, &track.translation_times_s}) {
      if (!times_s->empty()) last_s = std::max(last_s, times_s->back());
    }
  }
  return last_s;
}

// Every key's time, and more where those are far apart.
std::vector<float> FrameTimes(const ClipSource& source, float duration_s) {
  std::vector<float> keys_s = {duration_s};
  for (const ClipTrack& track : source.tracks) {
    for (const auto* times_s : {&track.rotation_times_s, &track.translation_times_s}) {
      keys_s.insert(keys_s.end(), times_s->begin(), std::ranges::lower_bound(*times_s, duration_s));
    }
  }
  StableSort(keys_s);
  std::vector<float> times_s = {0};
  for (const float key_s : keys_s) {
    const float from_s = times_s.back();
    if (key_s - from_s < kSameTimeS) continue;
    const float parts = std::ceil((key_s - from_s) / kLongestGapS);
    for (int part = 1; static_cast<float>(part) < parts; ++part) {
      times_s.push_back(Mix(from_s, key_s, static_cast<float>(part) / parts));
    }
    times_s.push_back(key_s);
  }
  return times_s;
}

Vec3 Between(const Vec3& from, const Vec3& to, float share) { return Mix(from, to, share); }

// At an even rate, which `Mix` is not.
Quat Between(const Quat& from, const Quat& to, float share) {
  Quat turn = to.normalized() * from.normalized().conjugate();
  if (turn.w() < 0) turn.coeffs() = -turn.coeffs();
  return About(turn.vec().normalized(), 2 * share * Atan2(turn.vec().norm(), turn.w())) * from;
}

template <typename Value>
Value ValueAt(const std::vector<float>& times_s, const std::vector<Value>& values, float time_s,
              const Value& otherwise) {
  if (values.empty()) return otherwise;
  const size_t next = std::ranges::upper_bound(times_s, time_s) - times_s.begin();
  if (next == 0 || next == values.size()) return next == 0 ? values.front() : values.back();
  return Between(values[next - 1], values[next],
                 (time_s - times_s[next - 1]) / (times_s[next] - times_s[next - 1]));
}

void SampleFrames(const Rig& rig, const std::vector<const ClipTrack*>& tracks, Clip& clip) {
  const size_t joints = tracks.size();
  std::vector<float> pose(joints * kFloatsPerJoint);
  clip.frames.resize(clip.times_s.size() * joints);
  for (size_t frame = 0; frame < clip.times_s.size(); ++frame) {
    for (size_t joint = 0; joint < joints; ++joint) {
      const Transform& rest = rig.skeleton.joints[joint].rest_local;
      const ClipTrack& track = *tracks[joint];
      const float time_s = clip.times_s[frame];
      const Quat rotation = ValueAt(track.rotation_times_s, track.rotations, time_s, rest.rotation);
      const Vec3 translation =
          ValueAt(track.translation_times_s, track.translations, time_s, rest.translation);
      std::ranges::copy(translation,
                        std::ranges::copy(rotation.coeffs(), &pose[joint * kFloatsPerJoint]).out);
    }
    RootTravel travel = ReadJoints(*rig.anatomy, pose, {&clip.frames[frame * joints], joints});
    if (frame > 0)
      travel.yaw_rad =
          clip.root.back().yaw_rad + WrapAngle(travel.yaw_rad - clip.root.back().yaw_rad);
    clip.root.push_back(travel);
  }
  clip.drift =
      Horizontal(clip.frames[clip.frames.size() - joints].offset - clip.frames.front().offset);
}

// Of the source, so that a release that builds clips in another way still finds them.
uint64_t HashOf(const ClipSource& source, const Clip& clip) {
  uint64_t hash = clip.rig;
  const auto add = [&](const auto&... lists) {
    for (const auto bytes : {std::as_bytes(std::span(lists.data(), lists.size()))...}) {
      const uint64_t size = bytes.size();
      hash = HashBytes({reinterpret_cast<const char*>(&size), sizeof size}, hash);
      hash = HashBytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, hash);
    }
  };
  add(source.name, std::array{clip.duration_s});
  for (const ClipMarker& marker : source.markers) add(marker.name, std::array{marker.time_s});
  for (const ClipTrack& track : source.tracks) {
    add(track.joint, track.rotation_times_s, track.rotations, track.translation_times_s,
        track.translations);
  }
  return hash;
}

}  // namespace

std::vector<std::string> JointsToTranslate(const Rig& rig, const ClipSource& source) {
  if (!rig.anatomy) return {};
  if (const auto& core_rig = rig.anatomy->core_rig) {
    return JointsToTranslate(*core_rig, rig.anatomy->clip_to_core(source));
  }
  const JointMap& map = rig.anatomy->joints;
  std::vector<std::string> names;
  for (const JointMap::Entry& entry : map.entries) {
    const Joint& joint = rig.skeleton.joints[entry.joint];
    const auto track = std::ranges::find(source.tracks, joint.name, &ClipTrack::joint);
    if (track == source.tracks.end() || rig.motion[entry.joint].translates) continue;
    if (map.between[entry.bone]) continue;
    const bool moves = std::ranges::any_of(track->translations, [&](const Vec3& translation) {
      return (entry.to_offset.linear() * (translation - joint.rest_local.translation)).norm() >
             kUnseenShiftLegs * rig.leg_length;
    });
    if (moves) names.push_back(joint.name);
  }
  return names;
}

absl::StatusOr<Clip> BuildClip(const Rig& rig, const ClipSource& source) {
  FOOTFALL_RETURN_IF_ERROR(CheckBuilt(rig));
  if (const auto& core_rig = rig.anatomy->core_rig) {
    return BuildClip(*core_rig, rig.anatomy->clip_to_core(source));
  }
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<int> joints, CheckClip(source, rig.skeleton));
  if (const std::vector<std::string> moved = JointsToTranslate(rig, source); !moved.empty()) {
    return FieldError(
        "tracks", "the clip moves ", ListNames(moved),
        ", which the rig only turns; list them in its spec's layers.translating_joints");
  }
  Clip clip = {.rig = rig.id,
               .name = source.name,
               .duration_s = source.duration_s.value_or(LastKeyTime(source)),
               .markers = source.markers};
  for (size_t i = 0; i < clip.markers.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("markers", i, InRange("time_s", clip.markers[i].time_s, 0.0f, clip.duration_s)));
  }
  clip.times_s = FrameTimes(source, clip.duration_s);
  if (clip.times_s.size() * rig.skeleton.size() > kMaxClipSamples) {
    return FieldError("tracks", clip.times_s.size(), " frames of ", rig.skeleton.size(),
                      " joints, but the limit on their product is ", kMaxClipSamples);
  }

  const ClipTrack at_rest;
  std::vector<const ClipTrack*> tracks(rig.skeleton.joints.size(), &at_rest);
  for (size_t i = 0; i < joints.size(); ++i) tracks[joints[i]] = &source.tracks[i];
  clip.id = HashOf(source, clip);
  SampleFrames(rig, tracks, clip);
  MeasurePace(*rig.anatomy, clip);
  FindContacts(*rig.anatomy, clip);
  return clip;
}

}  // namespace footfall
