// The stages of the Pose half, each over as many creatures as the instruction set has lanes.
#pragma once

#include "core/pose/posing.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Puts every bone as it is at ease.
void StandAtEase(Posing& posing);

// Poses the trunk: the body, spine, neck, tails and arms.
void BendTrunk(Posing& posing);

// Moves the trunk to put the hips at their goal, and reads what each leg aims at.
void PlaceHips(Posing& posing);

// Puts the clips' pose in the place of the trunk's own, and of the extras'.
void BaseTrunk(Posing& posing);

// Turns the neck and the head to the gaze's target.
void AimHead(Posing& posing);

// Adds the additive layers to the same bones.
void AddToTrunk(Posing& posing);

// Bends the trunk where it has been struck.
void GiveToBlows(Posing& posing);

// Draws the trunk and the legs to their effectors.
void SolveFullBody(Posing& posing);

// Lets a body that sits or lies come down until its hitboxes touch the ground, and no further.
void RestTrunkOnGround(Posing& posing);

// Applies the trunk's controls and limits. On the way it lowers the body, if a planted foot would
// be out of reach.
void HoldTrunk(Posing& posing);

// Bends the neck and the head to bring the mouth to its target.
void ReachWithMouth(Posing& posing);

// Solves each leg to its ankle, and lays its foot and toes.
void PlantFeet(Posing& posing);

// Keeps the knees and hocks of a resting body out of the ground.
void FoldLegsOverGround(Posing& posing);

// Gives the legs their clips' pose and their additive layers.
void LayerLegs(Posing& posing);

// Applies the controls and limits of all the other bones.
void HoldLegsAndExtras(Posing& posing);

// Turns the twist bones, scales the stretchy ones, and measures each foot's miss.
void FinishLegs(Posing& posing);

// Turns each eye to the gaze's target, within its cone.
void AimEyes(Posing& posing);

// Lets the bones of ears and tails lag, overshoot and settle.
void SwingSprings(Posing& posing);

// Keeps tails and folded wings out of the ground.
void ClearGround(Posing& posing);

// Lays limp necks and arms on the ground, and keeps them and tails out of it and of walls.
void LayLooseParts(Posing& posing);

// Holds each bone within the limit that the spec declares.
void KeepLimits(Posing& posing);

// Runs the rules that the spec declares.
void RunConstraints(Posing& posing);

// Runs a stage for the creatures at full detail, and in part for those on their way to or from it.
void RunAsSecondaryMotion(void (*stage)(Posing&), Posing& posing);

// Stands the creatures that only step at ease. If none moves, it needs no stage before it.
void FadeToEase(Posing& posing);

// Puts the bones that the game has where it has them, and bends the other legs back to their feet.
void YieldToGame(Posing& posing);

// Says where each held control has ended up.
void ReportControlTargets(Posing& posing);

// Takes the pose from the body's frame to that of the caller's root, where the two differ.
void MoveOffRoot(Posing& posing);

// Writes each bone's joint, in the skeleton's own joint frames and order.
void WriteJoints(Posing& posing);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
