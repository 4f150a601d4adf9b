// What a creature does beyond walking. A follower works out the pose from these as its authority
// does, and its feet go by their plans.
#pragma once

#include <optional>

#include "core/physics/leap.h"
#include "core/replication/format/coder.h"

namespace footfall::replication {

struct PostureRecord {
  void Code(Coder& coder);

  Posture posture = Posture::kStand;
  bool busy = false;  // It has got up for a while.
  float fall_rad = 0;
  Vec3 plane = Vec3::Zero();  // As in `RestingGround`.
};

struct MouthRecord {
  void Code(Coder& coder);

  std::optional<Point> target_m;
};

struct LeapRecord {
  void Code(Coder& coder);

  Obstacle landing;  // Local to its platform.
  LeapTimes times = {0, 0};
  float time_s = 0;
};

}  // namespace footfall::replication
