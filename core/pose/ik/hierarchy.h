#pragma once

#include <cstddef>
#include <span>

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Forward kinematics. Joint 0 is the top, and every other joint comes after its parent.
inline void LocalToModel(std::span<const int> parents, const Frame* local, Frame* model) {
  model[0] = local[0];
  for (size_t joint = 1; joint < parents.size(); ++joint) {
    model[joint] = model[parents[joint]] * local[joint];
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
