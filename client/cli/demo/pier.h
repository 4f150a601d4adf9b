// A wooden pier on the knoll: a ramp up to a deck that ends in the air, and the beat of the
// creature that lives on it.
#pragma once

#include "core/terrain/ground.h"
#include "core/world/inputs.h"

namespace footfall {

void AddPier(TriangleMesh& mesh);

// Near the end of the deck.
Root PierMark();

// Stands at the mark, now and then walks off the end, and after any fall goes round to the ramp.
Intent PatrolPier(const Point& position_m, double time_s);

}  // namespace footfall
