#pragma once

#include "core/rig/figure.h"
#include "core/rig/handles.h"
#include "core/rig/joint_map.h"
#include "core/rig/layers/procedures.h"
#include "core/rig/physique.h"
#include "core/rig/tread.h"

namespace footfall {

// What each half of the tick needs of a rig.
struct Anatomy {
  Physique physique;  // At a scale of 1.
  Handles handles;
  JointMap joints;
  std::vector<Tread> treads;
  Figure figure;
  Procedures procedures;
};

}  // namespace footfall
