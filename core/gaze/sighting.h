#pragma once

#include <cstdint>

#include "core/math/types.h"
#include "core/world/probe.h"

namespace footfall {

// Something that can be seen: a stimulus, or a creature's head.
struct Sighting {
  Point position_m = Point::Zero();
  uint64_t id = 0;
  CreatureId watches = 0;  // The creature that this one looks at, if any.
  uint32_t kind = 0;
  bool is_creature = false;
  bool living = false;
};

}  // namespace footfall
