// How high the trunk rides and how it tilts. It follows the ground under the feet, not the
// caller's root, whose height jumps at every stair.
#pragma once

#include "core/locomotion/substep.h"
#include "core/locomotion/trunk/pelvis_drop.h"

namespace footfall {

struct Foot;
struct Walker;

struct Posture {
  void Visit(auto& field) {
    field("level", level_m);
    field("tilt", tilt);
    field("gradient", gradient, kSprungShare);
    field("crouch", crouch_m);
    field("front_sag", front_pelvis_drop);
    field("hind_sag", hind_pelvis_drop);
    field("tip", tip_rad);
    field("slump", slump_m);
  }

  Spring<float> level_m;  // Of the ground under the body, above the root.
  Spring<Vec3> tilt;      // That ground's rise along the root's x and z, where the feet span it.
  Spring<Vec3> gradient;  // The slope that the feet are climbing, in the world's frame.
  Spring<float> crouch_m;
  PelvisDrop front_pelvis_drop;
  PelvisDrop hind_pelvis_drop;

  // Of a steered body, whose root hovers, so that its level is always zero.
  Spring<Vec3> tip_rad;  // How shoves have turned it, about the root's level axes.
  float slump_m = 0;     // How far it has sunk without footing.
};

// The plane that the body rides over, in the world's frame.
struct GroundPlane {
  Point point_m;
  Vec3 gradient;
};
GroundPlane GroundUnderBody(const Walker& walker);

// The height of the ground under a leg's home, above the root, going by that leg's own footholds.
float GroundUnder(const Walker& walker, const Foot& foot);

// Keeps the trunk where it is when the root goes up or down, unless no foot is on anything.
void IgnoreRootHeight(Walker& walker, bool airborne);

void HoldUpTrunk(Walker& walker, const Substep& substep);

// In the root's frame.
struct TrunkPose {
  Vec3 HipOf(const LegMetrics& leg, const BodyMetrics& body) const {
    return hips_m + rotation * (leg.hip_m - body.hips_m);
  }

  Vec3 hips_m;
  Quat rotation;  // Of the line through the hips, about which the spine bends.
};
TrunkPose PoseTrunk(const Walker& walker, const BodyMetrics& body, float pelvis_drop_share = 1);

}  // namespace footfall
