// Full-body IK. Each iteration is one damped Gauss-Newton step on the whole tree, solved exactly in
// a sweep from the tips and a sweep back, so its cost is linear in the bones. It changes only turns
// and the first link's place, so no bone can stretch.
#pragma once

#include <span>

#include "core/math/lane_geometry.h"
#include "core/rig/body_tree.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// A spring from a point of a bone to a target. A weight of zero lets go.
struct Effector {
  Vec3 point_local = {0, 0, 0};
  Frame target_model = {NoTurn(), {0, 0, 0}};
  Float position_weight = 0;
  Float rotation_weight = 0;
  Float max_force = 1;  // So that a target far out of reach cannot tear the feet off the ground.
  bool callers = false;
};

// How far each lane goes along the steps of some iterations. None run if no lane has a share.
struct BodyEffort {
  int iterations;
  Float share;
};

// `model` is the forward kinematics of `local`, and stays so for the tree's bones.
void SolveBody(const BodyTree& tree, const Effector* effectors, std::span<const BodyEffort> efforts,
               Frame* local, Frame* model);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
