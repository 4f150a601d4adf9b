#pragma once

#include <span>

#include "core/math/lane_geometry.h"
#include "core/rig/ik_chains.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// The turn that points `forward` along `towards`, then twists about it to bring `up` nearest to
// `pole`. `forward` and `towards` have unit length.
Quat Aim(const Vec3& forward, const Vec3& up, const Vec3& towards, const Vec3& pole);

// A joint, its parent and so on, which turn together so that the first looks at a target.
struct AimChain {
  std::span<const AimLink> links;
  Float3 forward_local;  // Of the first joint.
  Float3 up_local;       // Of every joint.
};

// Reads `model` and writes the chain's rotations in `local`.
void SolveAimChain(const AimChain& chain, const Vec3& target_model, const Frame* model,
                   Frame* local);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
