#include "core/simulation/tick/pose_batch.h"

#include <algorithm>
#include <utility>

#include "core/simulation/goals/control_goals.h"
#include "core/simulation/goals/flinch_goals.h"
#include "core/simulation/goals/goals.h"
#include "core/simulation/goals/layer_goals.h"
#include "core/simulation/goals/override_goals.h"
#include "core/simulation/moves/climbing_goals.h"
#include "core/simulation/moves/posture_goals.h"
#include "core/simulation/moves/track_goals.h"

namespace footfall {
namespace {

bool NeedsNoPosing(const Creature& creature) {
  return !creature.detail.motion.on() && creature.overrides->idle() && creature.controller->idle();
}

// Spare lanes ask for nothing, so that they keep no stage running.
void WriteDetail(std::span<const Creature> creatures, Goals& goals) {
  goals.dimmed = !std::ranges::all_of(creatures, &Detail::whole, &Creature::detail);
  if (!goals.dimmed) return;
  goals.secondary_motion = goals.motion = {};
  for (size_t lane = 0; lane < creatures.size(); ++lane) {
    goals.secondary_motion[lane] = creatures[lane].detail.secondary_motion.share();
    goals.motion[lane] = creatures[lane].detail.motion.share();
  }
}

void WriteOffRoot(const Quat& turn, const Vec3& shift_m, const Creature& creature, int lane,
                  Goals& goals) {
  if (!std::exchange(goals.lags, true)) {
    goals.off_root = {};
    goals.off_root.rotation.w.fill(1);
  }
  goals.off_root.rotation.Set(lane, Plain(turn));
  goals.off_root.position.Set(lane, creature.InSkeletonUnits(shift_m));
}

// A steered body's root is wherever the body is.
void WriteLag(const Creature& creature, int lane, Goals& goals) {
  const Travel& travel = creature.walker.travel;
  if (creature.climber && creature.held_inputs.mode == BodyMode::kPlaced) {
    const Place place = travel.root();
    const Anchor root = creature.climber->root().At(place.position_m);
    const Quat into_root = (root.turn * Yaw(place.yaw_rad)).conjugate();
    const BodyFrame body = creature.Frame();
    WriteOffRoot(into_root * body.rotation(), into_root * Offset(root.world_m, body.origin_m),
                 creature, lane, goals);
  } else if (travel.smoother.off_root()) {
    WriteOffRoot(Yaw(travel.smoother.turn_rad.value),
                 Heading(travel.root().yaw_rad).ToLocal(travel.smoother.off_root_m()), creature,
                 lane, goals);
  }
}

void WriteLane(const Creature& creature, int lane, Block& block) {
  if (creature.detail.motion.on()) {
    if (creature.resting) WriteResting(creature, lane, block.goals);
    if (creature.mouth) WriteMouth(creature, lane, block.goals);
    if (creature.leap) WriteLeap(creature, lane, block.goals);
    if (creature.climber) WriteClimbing(creature, lane, block.goals);
    OverrideLegGoals(creature, lane, block.goals);
    WriteLayers(creature, lane, block.goals);
    if (creature.track) WriteTrack(creature, lane, block.goals);
    if (creature.flinches) WriteFlinches(creature, lane, block.goals);
    WriteLag(creature, lane, block.goals);
  }
  WriteControlTargets(creature, lane, block.goals);
  if (!creature.overrides->idle()) WriteOverrides(creature, lane, block);
}

void ReadLane(const Block& block, int lane, Creature& creature) {
  if (creature.detail.motion.on()) ReadFeedback(block.feedback, lane, creature);
  if (creature.controller) ReadControlTargets(block, lane, creature);
  if (!creature.overrides->idle()) ReadOverrides(block.feedback, lane, creature);
}

}  // namespace

void PoseBatch(const LaneStages& lanes, const StageWatch& watch, CreatureBatch& batch) {
  watch.Enter(TickStage::kGoals);
  const bool at_ease = std::ranges::all_of(batch.creatures, NeedsNoPosing);
  if (std::exchange(batch.at_ease, at_ease) && at_ease) return;

  Block& block = batch.block;
  ClearLayers(block.goals);
  ClearControlTargets(block.goals);
  block.goals.flinches.clear();
  block.goals.handed.clear();
  block.goals.ground_contact.Clear();
  block.goals.mouth.Clear();
  block.goals.gaze_off.Clear();
  block.goals.sag.Clear();
  block.goals.lags = false;
  WriteDetail(batch.creatures, block.goals);
  for (int lane = 0; lane < std::ssize(batch.creatures); ++lane) {
    WriteLane(batch.creatures[lane], lane, block);
  }
  block.feedback.control_targets.resize(block.goals.control_targets.size());
  lanes.pose_block(block, static_cast<int>(batch.creatures.size()), watch);
  watch.Enter(TickStage::kGoals);
  for (int lane = 0; lane < std::ssize(batch.creatures); ++lane) {
    ReadLane(block, lane, batch.creatures[lane]);
  }
}

}  // namespace footfall
