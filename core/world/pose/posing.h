// The creatures being posed, as many as the instruction set has lanes, and their bones on the way.
#pragma once

#include "core/math/lane_geometry.h"
#include "core/world/block.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// `local` is the pose, and `model` is only ever its forward kinematics. So placing a bone again
// changes no bit, and one lane's work does not show in another.
struct Posing {
  // Brings `model` up to date from bone `from` up to bone `end`.
  void Place(int from, int end) {
    for (int bone = from; bone < end; ++bone) {
      const int carrier = figure->carriers[bone];
      model[bone] = carrier == kNoBone ? local[bone] : model[carrier] * local[bone];
    }
  }

  Quat CarrierTurn(int bone) const {
    const int carrier = figure->carriers[bone];
    return carrier == kNoBone ? NoTurn() : model[carrier].rotation;
  }

  const Figure* figure;
  Block* block;
  int first;     // The block's lane that is this one's first.
  Frame* local;  // Of each bone, against its carrier.
  Frame* model;  // The trunk's are kept up to date, and the legs' once they are planted.
};

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
