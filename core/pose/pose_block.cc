#include "core/pose/pose_block.h"

#include "core/pose/stages.h"
#include "core/world/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

void PoseOwnMotion(Posing& posing, const StageWatch& watch) {
  watch.Enter(TickStage::kTrunk);
  BendTrunk(posing);
  PlaceHips(posing);
  BaseTrunk(posing);
  RunAsSecondaryMotion(AimHead, posing);
  AddToTrunk(posing);
  GiveToBlows(posing);
  watch.Enter(TickStage::kFullBody);
  RunAsSecondaryMotion(SolveFullBody, posing);
  watch.Enter(TickStage::kControls);
  RestTrunkOnGround(posing);
  HoldTrunk(posing);
  ReachWithMouth(posing);
  watch.Enter(TickStage::kFeet);
  PlantFeet(posing);
  FoldLegsOverGround(posing);
  LayerLegs(posing);
  HoldLegsAndExtras(posing);
  FinishLegs(posing);
  watch.Enter(TickStage::kEyes);
  AimEyes(posing);
  watch.Enter(TickStage::kSprings);
  SwingSprings(posing);
  ClearGround(posing);
  LayLooseParts(posing);
  watch.Enter(TickStage::kControls);
  KeepLimits(posing);
  RunConstraints(posing);
}

}  // namespace

void PoseBlock(Block& block, int count, const StageWatch& watch) {
  Posing posing = {.pose_rig = block.pose_rig, .block = &block};
  posing.local = FOOTFALL_ON_STACK(Frame, block.pose_rig->size());
  posing.model = FOOTFALL_ON_STACK(Frame, block.pose_rig->size());
  posing.aims = FOOTFALL_ON_STACK(LegAim, block.pose_rig->legs.size());
  for (posing.first = 0; posing.first < count; posing.first += kLanes) {
    if (Any(0 < posing.Motion())) PoseOwnMotion(posing, watch);
    watch.Enter(TickStage::kControls);
    FadeToEase(posing);
    YieldToGame(posing);
    ReportControlTargets(posing);
    watch.Enter(TickStage::kJoints);
    MoveOffRoot(posing);
    WriteJoints(posing);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
