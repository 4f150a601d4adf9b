// Where a creature's root is, how it has been moving, and where that will take it.
#pragma once

#include "core/locomotion/root/root_smoother.h"
#include "core/locomotion/substep.h"
#include "core/math/rotation.h"
#include "core/math/spring.h"

namespace footfall {

// Level motion in the root's own frame, in which a steady arc is constant.
struct Motion {
  // How fast a point that rides with the root moves.
  Vec3 At(const Vec3& point_m) const {
    return velocity_mps + turn_radps * Vec3(point_m.z(), 0, -point_m.x());
  }

  Vec3 velocity_mps = Vec3::Zero();
  float turn_radps = 0;
};

// Where the root will be, in its present frame.
struct PredictedMove {
  Vec3 moved_m = Vec3::Zero();
  float turned_rad = 0;
};

// The half-life by which a root's motion is smoothed, since callers' roots are noisy.
inline constexpr float kRootSmoothingS = 0.035f;

// In the root's frame, and relative to its platform.
template <typename Real>
struct BasicTravel {
  Spring<BasicVec3<Real>> velocity_mps;
  Spring<Real> turn_radps;
  Real foresight = 1;  // The share of its acceleration that is expected to go on.
};

struct Travel : BasicTravel<float> {
  // `given` is the caller's own velocity, if it sent one.
  void MoveTo(const Place& next, const std::optional<Vec3>& given_mps, const Substep& substep);

  // The two halves of that, for a follower, which is told how it moves.
  void MoveAs(const Place& next, float climbing_mps);
  void Feel(const Motion& now, float dt_s);

  // `MoveTo` for a caller's root, which the body follows smoothly.
  void FollowRoot(const Place& next, std::optional<Vec3> given_mps, const Substep& substep);

  Place root() const { return smoother.RootOf(place); }
  Motion motion() const { return {velocity_mps.value, turn_radps.value}; }
  Vec3 WorldVelocity() const { return heading.ToWorld(velocity_mps.value); }
  Vec3 ToLocal(const Point& point_m) const {
    return heading.ToLocal(Offset(place.position_m, point_m));
  }
  Point ToWorld(const Vec3& point_m) const {
    return Moved(place.position_m, heading.ToWorld(point_m));
  }

  void Visit(auto& field) {
    field("position", place.position_m);
    field("yaw", place.yaw_rad);
    field("platform", platform);
    field("velocity", velocity_mps);
    field("turn", turn_radps);
    field("foresight", foresight, Within{0, 1});
    field("rise", rise_m);
    field("climb", climb_mps);
    field("smoother", smoother);
  }

  Place place;                     // The body's, which elsewhere is called the root.
  Heading heading{place.yaw_rad};  // As of the last `MoveTo`.
  PlatformId platform = kNoPlatform;
  float rise_m = 0;  // In the last step.
  float climb_mps = 0;
  Motion felt;  // In the last step, before smoothing. Only replication reads it.
  RootSmoother smoother;
};

}  // namespace footfall
