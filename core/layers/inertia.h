// Inertialisation: when a pose changes at a stroke, the difference from the old one, and the speed
// of that, die away by a deadline. Nothing old has to go on playing.
#pragma once

#include <optional>

#include "core/layers/clip.h"
#include "core/math/inertializer.h"

namespace footfall {

// A bone's frame, and from 0 to 1 how far it counts.
struct LayerBone {
  void Visit(auto& field) {
    field("frame", frame);
    field("weight", weight);
  }

  BoneFrame frame;
  float weight = 0;
};

struct InertialBone {
  // Call this first in a substep that starts with `jump_s` set. The new source was at `start` when
  // the substep began, and is at `end`.
  void Absorb(const LayerBone& start, const LayerBone& end, float dt_s);

  void Follow(const LayerBone& source, float dt_s);

  void Visit(auto& field) {
    field("source", source_frame);
    field("shown", shown);
    field("rate", rate);
    field("blend", blend);
  }

  BoneFrame source_frame;  // The last that had any weight.
  LayerBone shown;
  Displacement rate = Displacement::Zero();
  Inertializer blend;
  std::optional<float> jump_s;  // Its source has jumped, and has this long to be caught up with.
};

}  // namespace footfall
