// The parts of ground that a mirror reorders.
#pragma once

#include "core/convention/convention_change.h"
#include "footfall/v1/ground.pb.h"

namespace footfall {

// For a heightfield whose origin and cell have been converted. In an engine, columns lie along +X
// and rows along the other level axis. One of those runs against the core's +X, so the grid starts
// from another corner.
void ConvertHeights(const ConventionChange& change, v1::Heightfield& field);

// Keeps the cross product of a triangle's edges on the same side of it.
void ReverseWinding(v1::TriangleMesh& mesh);

}  // namespace footfall
