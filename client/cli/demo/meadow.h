// The demo's ground: a clearing among wooded hills, inside a wall. An oval trail runs round it,
// over a terrace with stairs at both ends, across fallen logs, and through stepping stones.
#pragma once

#include <vector>

#include "client/sdk/client.h"

namespace footfall {

// A place, by how far round the trail it is, and how far outside it.
struct TrailPlace {
  double angle_rad = 0;  // Zero on the terrace, and rising towards +X.
  double aside_m = 0;
};

// On the soil, which the terrace and the props stand above.
Point OnSoil(double x_m, double z_m);
Point OnTrail(const TrailPlace& place);

// The angle of a place on or near the lane that is `aside_m` outside the trail.
double TrailAngle(const Point& position_m, double aside_m);

std::vector<GroundPart> Meadow();

}  // namespace footfall
