// Whose steps are told. The gait goes on under a leg that a clip or a caller has, but unheard.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/controls/controller.h"
#include "core/layers/grounding.h"

namespace footfall {

struct Footsteps {
  // Hushes the gait's steps of such legs, and tells those that they do make. A leg in a caller's
  // hand, or handed over to it, counts as lifted.
  void EmitEvents(const Walker& walker, const Grounding& clips, const Controller& controller,
                  uint32_t handed_legs, Substep substep);

  uint32_t PlantedLegs(const Walker& walker) const;

  void Visit(auto& field) {
    field("hushed", hushed);
    field("planted", planted);
  }

  // Bit i is leg i.
  uint32_t hushed = 0;
  uint32_t planted = 0;  // Of those.
};

}  // namespace footfall
