// The weight in a walk: the trunk bobs, sways, twists and leans, and the arms and tail answer.
// None of it decides where a foot goes.
#pragma once

#include "core/math/field_limits.h"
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
    field("arm_raise", arm_raise_rad);
    field("arm_spread", arm_spread_rad);
    field("surge", surge_m);
    field("momentum", momentum, kLooseShare);
    field("exertion", exertion, Within{0, 1});
    field("panting", panting, Within{-1, 1});
    field("slope_behind", slope_behind, kLooseShare);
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
  Spring<Real> elbow_flex_rad = {0.27f};
  Spring<Real> arm_raise_rad;  // Of both, forwards.
  Spring<Real> arm_spread_rad;
  Spring<Real> surge_m;   // Forwards.
  Spring<Real> momentum;  // Follows the body's acceleration in g. Its velocity is for each radian.
  Real exertion = 0;      // From 0 at rest to 1 after a long run.
  Real panting = 0;       // The cycles by which that has put the breath ahead.
  Real slope_behind = 0;  // How the ground under the tail rises.
};
using TrunkMotion = BasicTrunkMotion<float>;

}  // namespace footfall
