// Questions about where the creatures were, and their answers. Lengths are in the units of the
// caller's convention, places are in the world, and times are on the world's clock.
#pragma once

#include <vector>

#include "core/world/inputs.h"

namespace footfall {

inline constexpr float kMaxHitReachM = 1e6;  // Of a query's length, and of its radius.
inline constexpr int kMaxIgnored = 256;
inline constexpr int kMaxOverlapHits = 256;

// A ray, or with a radius a sphere that is swept along it.
struct HitCast {
  double time_s = 0;
  Point origin_m = Point::Zero();
  Vec3 direction = Vec3::Zero();  // Of any length from 1e-6 to 1e6.
  float length_m = 0;
  float radius_m = 0;
  std::vector<CreatureId> ignore;  // Such as the shooter.
};

// A sphere that stays where it is.
struct HitOverlap {
  double time_s = 0;
  Point centre_m = Point::Zero();
  float radius_m = 0;
  std::vector<CreatureId> ignore;
};

struct Hit {
  bool operator==(const Hit&) const = default;

  CreatureId creature = 0;
  int joint = kNoJoint;
  float distance_m = 0;           // How far a cast went, or from an overlap's centre to `point_m`.
  Point point_m = Point::Zero();  // On the capsule.
  Vec3 normal = Vec3::Zero();     // Out of it.
  // The cast began in touch with the capsule, or the overlap's centre is in it. The distance is
  // then zero, and the point is the nearest on the capsule's surface.
  bool inside = false;
};

// A `Hitbox` in the world.
struct Capsule {
  int joint = kNoJoint;
  Point start_m = Point::Zero();
  Point end_m = Point::Zero();
  float radius_m = 0;
};

// From a joint's own space to the world, with the creature's scale.
using JointToWorld = Eigen::Transform<double, 3, Eigen::AffineCompact, Eigen::DontAlign>;

}  // namespace footfall
