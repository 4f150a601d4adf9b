// What can be measured of a loop of walking, whoever made it.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/layers/bone_pose.h"

namespace footfall {

// Each bone's frame against its carrier, at evenly spaced times of a loop, without its end.
using BoneLoop = std::vector<std::vector<BoneFrame>>;

// Lengths are in the skeleton's units and angles in radians. Most are ranges, from least to most.
struct GaitFigures {
  int cycles = 1;                // In the loop.
  float duty = 0;                // The legs' mean.
  std::vector<float> footfalls;  // In cycles after the first leg's.
  float lift = 0;
  float bob = 0;
  float sway = 0;
  float hips = 0;  // Their twist and roll.
  float tail = 0;
  float arm_swing = 0;
  // These are means.
  float height = 0;
  float lean = 0;
  float elbow = 0;
  std::vector<Quat> turns;  // Of each bone.
};

// The body goes `travel` forwards in the loop. It fails unless every leg steps equally often.
absl::StatusOr<GaitFigures> MeasureGait(const Anatomy& anatomy, const BoneLoop& loop, float travel);

}  // namespace footfall
