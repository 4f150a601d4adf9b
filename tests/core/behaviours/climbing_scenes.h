// Surfaces that bend, each with a way over it for a placed root.
#pragma once

#include <functional>
#include <string>

#include "tests/scenario/measures.h"
#include "tests/scenario/scenario.h"

namespace footfall::scenario {

struct Surface {
  std::string name;
  Terrain terrain;
  Distance distance;
  std::function<Root(double along_m)> root;  // From the origin, along +Z at first.
};

// Each comes 1.5 m along. The root turns through the corner over `rounding_m`, or at once.
Surface InsideCorner(double rounding_m);
Surface OutsideCorner(double rounding_m);

Surface InsideOfPipe(double radius_m);
Surface Sphere(double radius_m);

// These two have a wall 1.5 m along, and no way for a root.
Surface Box(double height_m, double length_m);
Surface Room(double height_m);

// A placed creature that clings, and goes along the surface at that speed.
Scenario Crossing(const Creature& creature, const Surface& surface, double speed_mps);

}  // namespace footfall::scenario
