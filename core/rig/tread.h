#pragma once

#include <vector>

#include "core/math/types.h"

namespace footfall {

// The skin that a leg may stand on, however a clip turns it. It is in the root's axes at rest.
struct Tread {
  std::vector<Vec3> foot;  // From the ankle. There is at least one.
  std::vector<Vec3> toe;   // From the toe's joint.
};

}  // namespace footfall
