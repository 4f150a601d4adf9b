// An animation clip as its owner has it: keys for joints by name, in the skeleton's own space.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/types.h"

namespace footfall {

inline constexpr int kMaxClipKeys = 2'000'000;     // Over all tracks.
inline constexpr int kMaxClipSamples = 2'000'000;  // Frames times the skeleton's joints.
inline constexpr float kMaxClipS = 3600;
inline constexpr int kMaxMarkers = 256;

// Local transforms, joined by straight lines. Times rise strictly. What has no key stays at rest.
struct ClipTrack {
  std::string joint;
  std::vector<float> rotation_times_s;
  std::vector<Quat> rotations;
  std::vector<float> translation_times_s;
  std::vector<Vec3> translations;
};

struct ClipMarker {
  std::string name;
  float time_s = 0;
};

struct ClipSource {
  std::string name;
  std::optional<float> duration_s;  // The time of the last key, if absent.
  std::vector<ClipTrack> tracks;
  std::vector<ClipMarker> markers;
};

}  // namespace footfall
