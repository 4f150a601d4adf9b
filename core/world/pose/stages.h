// The stages of the Pose half, each over as many creatures as the instruction set has lanes.
#pragma once

#include <array>

#include "core/math/lane_geometry.h"
#include "core/world/block.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// The creatures being posed, and their bones on the way. It lives on the stack.
struct Posing {
  const Figure* figure;
  Block* block;
  int first;  // The block's lane that is this one's first.
  std::array<Frame, kMaxBones> local;
  std::array<Frame, kMaxBones> model;
};

// Poses the trunk: the body, spine, neck, tails and arms.
void BendTrunk(Posing& posing);

// Moves the trunk to put the hips at their goal, or lower if a planted foot would be out of reach.
void PlaceHips(Posing& posing);

// Turns the neck and the head to the gaze's target.
void AimHead(Posing& posing);

// Solves each leg to its ankle, and lays its foot and toes.
void PlantFeet(Posing& posing);

// Writes each bone's joint, in the caller's axes.
void WriteJoints(Posing& posing);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
