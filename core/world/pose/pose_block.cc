#include "core/world/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// The entry point that core/world/instruction_set.cc picks.
void PoseBlock(Block& block) {
  Posing posing;
  posing.figure = block.figure;
  posing.block = &block;
  for (posing.first = 0; posing.first < kRowWidth; posing.first += kLanes) {
    BendTrunk(posing);
    PlaceHips(posing);
    AimHead(posing);
    PlantFeet(posing);
    WriteJoints(posing);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
