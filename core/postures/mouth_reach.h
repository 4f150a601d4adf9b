// How a body helps its neck to bring the mouth to a point: it bows or stretches, leans and turns.
#pragma once

#include <optional>

#include "core/locomotion/root/body_frame.h"
#include "core/locomotion/walker.h"
#include "core/math/easing.h"
#include "core/rig/posture_shapes.h"

namespace footfall {

// In the root's frame.
class MouthReach {
 public:
  // Returns whether the head is still on its way anywhere.
  bool Advance(const BodyFrame& frame, const Walker& walker, const Substep& substep);

  // The trunk's change from standing, at a scale of 1.
  TrunkShape Help(const ScaledBody& body) const;
  float yaw_rad() const { return yaw_rad_.value * weight(); }

  float weight() const { return SmoothStep(weight_.value); }
  const Vec3& place_m() const { return place_m_.value; }

  void Visit(auto& field) {
    field("target", target_m);
    field("weight", weight_, kSprungShare);
    field("place", place_m_);
    field("planned_for", planned_for_m_);
    field("planned_bow", planned_bow_, Within{-1, 1});
    field("bow", bow_, kSprungShare);
    field("lean", lean_m_);
    field("yaw", yaw_rad_, kSprungShare);
  }

  std::optional<Point> target_m;  // In the world.

 private:
  void Aim(const Vec3& place_m, bool at_once, const Walker& walker, const Substep& substep);

  Spring<float> weight_;
  Spring<Vec3> place_m_;
  Vec3 planned_for_m_ = Vec3::Zero();
  float planned_bow_ = 0;  // From -1 at its highest stretch to 1 in its deepest bow.
  Spring<float> bow_;
  Spring<Vec3> lean_m_;
  Spring<float> yaw_rad_;
};

}  // namespace footfall
