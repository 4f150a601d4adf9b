// How finely each track of a rig is written, from the error that it causes on the skin.
#pragma once

#include <span>
#include <vector>

#include "core/codec/records.h"
#include "core/rig/rig.h"

namespace footfall::codec {

inline constexpr float kMaxErrorM = 0.001f;
inline constexpr float kMaxErrorRad = Radians(0.5f);

struct Precision {
  float tolerance = 0;                    // For any joint or skin point, in the skeleton's units.
  std::vector<Track> tracks;              // With their steps alone.
  std::vector<Eigen::AlignedBox3f> skin;  // Per joint, in its own space, and around its origin too.
};

Precision MeasurePrecision(const Rig& rig, std::span<const JointMotion> tracked, float scale);

}  // namespace footfall::codec
