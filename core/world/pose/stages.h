// The stages of the Pose half, each over as many creatures as the instruction set has lanes.
#pragma once

#include "core/world/pose/posing.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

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
