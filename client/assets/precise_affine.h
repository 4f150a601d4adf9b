#pragma once

#include "core/skeleton/skeleton.h"

namespace footfall {

using PreciseAffine = Eigen::Transform<double, 3, Eigen::AffineCompact, Eigen::DontAlign>;

// The nearest transform without shear.
Transform ToTransform(const PreciseAffine& affine);

}  // namespace footfall
