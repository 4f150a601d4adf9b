// The weight in a walk: the trunk bobs, sways, twists and leans, and the arms and tail answer.
// None of it decides where a foot goes.
#pragma once

#include "core/math/spring.h"
#include "core/math/types.h"

namespace footfall {

// Bends and leans are turns about the root's axes, in radians.
template <typename Real>
struct BasicTrunkMotion {
  void Visit(auto& field) {
    field("bob", bob);
    field("front_bob", front_bob_m);
    field("hind_bob", hind_bob_m);
    field("sway", sway_m);
    field("lean", lean_rad);
    field("pelvis", pelvis_rad);
    field("spine", spine_rad);
    field("neck", neck_rad);
    field("tail_base", tail_base_rad);
    field("tail_tip", tail_tip_rad);
    field("arm_swing", arm_swing_rad);
    field("elbow_flex", elbow_flex_rad);
  }

  Spring<Real> bob = {1};  // The style's, eased.
  Spring<Real> front_bob_m;
  Spring<Real> hind_bob_m;
  Spring<Real> sway_m;
  Spring<BasicVec3<Real>> lean_rad;    // Of the whole trunk.
  Spring<BasicVec3<Real>> pelvis_rad;  // Within that.
  Spring<BasicVec3<Real>> spine_rad;
  Spring<BasicVec3<Real>> neck_rad;
  Spring<BasicVec3<Real>> tail_base_rad;
  Spring<BasicVec3<Real>> tail_tip_rad;
  Spring<Real> arm_swing_rad;
  Spring<Real> elbow_flex_rad = {0.15f};
};
using TrunkMotion = BasicTrunkMotion<float>;

}  // namespace footfall
