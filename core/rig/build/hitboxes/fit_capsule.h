#pragma once

#include <span>

#include "core/rig/hitbox.h"

namespace footfall {

// The capsule whose outline is nearest to that of the points from every side, in their space. It
// errs on the fat side, but lets corners stick out. There is at least one point.
Hitbox FitCapsule(std::span<const Vec3> points);

}  // namespace footfall
