#pragma once

#include <memory>
#include <vector>

#include "core/layers/clip.h"
#include "core/rig/rig.h"

namespace footfall {

// A rig, with clips that were built for it.
struct CreatureAssets {
  std::shared_ptr<const Rig> rig;
  std::vector<std::shared_ptr<const Clip>> clips;
};

}  // namespace footfall
