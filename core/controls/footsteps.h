// A leg that a caller has in hand makes no footsteps, though the gait goes on under it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/controls/controller.h"
#include "core/locomotion/walker.h"

namespace footfall {

// Bit i is set while leg i is planted, and not in hand.
uint32_t PlantedLegs(const Walker& walker, const Controller& controller);

// Drops the steps of legs in hand, from `first_event` on. A leg lifts when it is taken, and lands
// if it is planted when it is given back.
void HushFootsteps(const Walker& walker, size_t first_event, const Moment& moment,
                   Controller& controller);

}  // namespace footfall
