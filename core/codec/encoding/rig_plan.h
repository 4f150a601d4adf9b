// A rig as the encoder's lanes read it. It has every track that any of its creatures could have.
#pragma once

#include <vector>

#include "core/math/rows.h"

namespace footfall {
struct Rig;
}

namespace footfall::codec {

inline constexpr int kNone = -1;

struct JointPlan {
  int joint = 0;
  int parent = kNone;
  Float4 rest_rotation;
  Float3 rest_translation;
  Float3 rest_scale;
  Float3 mirror;  // Takes the axis of a turn to under the rest scale.

  // A box in the joint's own space, around its skin and its origin.
  Float3 skin_corner;
  Float3 skin_size;

  int rotation_track = kNone;
  int translation_track = kNone;
  int scale_track = kNone;
  int scale_rows = kNone;  // Among a block's joints.
  int idler = kNone;       // Its place among the joints that idle.
};

struct RigPlan {
  explicit RigPlan(const Rig& rig);

  std::vector<JointPlan> joints;    // By depth, so that few have to wait for the one before.
  std::vector<int> idler_of_track;  // One for each track.
  std::vector<int> idle_joints;     // In rising order.
};

}  // namespace footfall::codec
