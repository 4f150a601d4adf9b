// How much a planted foot wants to step, and how soon.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

struct Need {
  bool wants() const { return wants_in_s == 0; }

  int leg = 0;
  float wants_in_s = 0;  // Until it is too far from its preferred pose, if the body goes on.
  float can_wait_s = 0;  // Until its leg is stretched.
  float weighted = 0;    // The sum that SteppingSpec describes.
};

// `ahead` is where the root will be one step from now.
Need NeedOf(const Walker& walker, const ScaledBody& body, int leg, const Place& ahead);

}  // namespace footfall
