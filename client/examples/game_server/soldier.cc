#include "soldier.h"

#include <string>

namespace example {

// In metres, with +Y up, +Z forward and +X to the soldier's left.
footfall::Skeleton SoldierSkeleton() {
  footfall::Skeleton skeleton;
  const auto add = [&](const std::string& name, int parent, const footfall::Vec3& offset_m) {
    skeleton.joints.push_back({.name = name, .parent = parent, .rest_local = {offset_m}});
    return skeleton.size() - 1;
  };
  const int pelvis = add("pelvis", footfall::kNoJoint, {0, 0.95f, 0});
  const int chest = add("chest", pelvis, {0, 0.3f, 0});
  const int neck = add("neck", chest, {0, 0.25f, 0});
  add("head", neck, {0, 0.1f, 0});
  for (const float left : {1.0f, -1.0f}) {
    const std::string side = left > 0 ? "_l" : "_r";
    const int hip = add("hip" + side, pelvis, {0.1f * left, -0.05f, 0});
    const int knee = add("knee" + side, hip, {0, -0.41f, 0.03f});
    const int ankle = add("ankle" + side, knee, {0, -0.41f, -0.03f});
    add("toe" + side, ankle, {0, -0.08f, 0.15f});
    const int shoulder = add("shoulder" + side, chest, {0.19f * left, 0.18f, 0});
    const int elbow = add("elbow" + side, shoulder, {0.28f * left, 0, -0.02f});
    add("wrist" + side, elbow, {0.26f * left, 0, 0.02f});
  }
  return skeleton;
}

// Every other bone gets a capsule that is fitted to it.
footfall::RigSpec SoldierSpec() {
  return {.head = "head",
          .hitboxes = {{.joint = "head",
                        .start = footfall::Vec3(0, 0.05f, 0),
                        .end = footfall::Vec3(0, 0.1f, 0),
                        .radius = 0.1f}}};
}

}  // namespace example
