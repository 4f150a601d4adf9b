// Lifts and lands the feet that the gait's clock has marked, or that glide or step reactively.
#pragma once

#include <bit>

#include "core/locomotion/walker.h"

namespace footfall {

// Marks the plans that it leaves in need of a look.
void TakeSteps(Walker& walker, bool airborne, DueFeet& due, const Substep& substep);

// Whether a foot that is due should lift now. One that is content where it stands sits its turn
// out.
bool TakesItsTurn(Walker& walker, int leg, const DueFeet::Lift& lift, const Substep& substep);

// Calls `visit` with each leg whose bit is set.
void ForEachLeg(uint32_t legs, const auto& visit) {
  for (; legs != 0; legs &= legs - 1) visit(std::countr_zero(legs));
}

}  // namespace footfall
