// The weight in a walk: the trunk bobs, sways, twists and leans, and the arms and tail answer.
// None of it decides where a foot goes.
#pragma once

#include "core/locomotion/substep.h"

namespace footfall {

struct Walker;

// Bends and leans are turns about the root's axes, in radians.
struct TrunkMotion {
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

  Spring<float> bob = {1};  // The style's, eased.
  Spring<float> front_bob_m;
  Spring<float> hind_bob_m;
  Spring<float> sway_m;
  Spring<Vec3> lean_rad;    // Of the whole trunk.
  Spring<Vec3> pelvis_rad;  // Within that.
  Spring<Vec3> spine_rad;
  Spring<Vec3> neck_rad;
  Spring<Vec3> tail_base_rad;
  Spring<Vec3> tail_tip_rad;
  Spring<float> arm_swing_rad;
  Spring<float> elbow_flex_rad = {0.15f};
};

void MoveTrunk(Walker& walker, const Substep& substep);

}  // namespace footfall
