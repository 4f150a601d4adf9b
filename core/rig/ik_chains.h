// What the solvers need to know about a chain of bones, measured once from its rest pose.
#pragma once

#include <array>

#include "core/math/rows.h"

namespace footfall {

struct AimLink {
  int joint = 0;
  int parent = 0;
  float share = 1;  // Of the turn that the links before it have left. The last takes 1.
};

inline constexpr int kMaxLimbSegments = 5;

// With two or more segments, one joint, the knee, is solved exactly. The others open and close in
// step with it, so that a zigzag stays a zigzag.
struct Limb {
  struct Segment {
    Float3 bone;
    // Of the joint at its start, as the axis times the tangent of a quarter of the angle.
    Float3 rest_bend;  // Zero for a joint that is straight at rest, like a horse's wrist,
    Float3 curl;       // which instead bends this way while its foot is in the air.
  };

  std::array<Segment, kMaxLimbSegments> segments;
  int segment_count = 0;
  int knee = 1;          // The segment that starts at the knee.
  bool curls = false;    // Whether any joint does.
  Float3 direction;      // From the first joint to the end.
  Float3 pole;           // Where the knee points, square to `direction`.
  float length = 0;      // Stretched out.
  float shortest = 0;    // Folded, short of one bone passing through the next.
  float rest_slack = 0;  // The share of `length` that the rest pose leaves unused.
};

}  // namespace footfall
