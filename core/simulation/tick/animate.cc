// A batch's task: its turns in Decide and in Pose.
#include "core/prefetch.h"
#include "core/simulation/decide.h"
#include "core/simulation/tick/gather_sights.h"
#include "core/simulation/tick/pose_batch.h"
#include "core/simulation/tick/tick.h"

namespace footfall {
namespace {

// A batch runs in the narrowest lanes that hold it, so that one creature does not pay for sixteen.
const LaneStages& LanesFor(const CreatureBatch& batch, const InstructionSet& widest) {
  const InstructionSet* set = &widest;
  while (set->narrower != nullptr && set->narrower->stages->lanes >= std::ssize(batch.creatures)) {
    set = set->narrower;
  }
  return *set->stages;
}

CreaturePose PoseIn(int lane, const CreatureBatch& batch) {
  const Creature& creature = batch.creatures[lane];
  const Block& block = batch.block;
  return {.id = creature.id,
          .rig = creature.rig,
          .root = creature.root,
          .scale = creature.scale,
          .joints = {&block.joints[0].rotation.x[lane], creature.rig->skeleton.size()},
          .gait = creature.walker.pace.gait,
          .planted_legs = creature.footsteps.PlantedLegs(creature.walker),
          .missed_by_m =
              creature.detail.motion.on() ? block.feedback.missed_by[lane] * creature.scale : 0,
          .cut = creature.cut};
}

// Done by the batch's own thread, which has its creatures in its cache.
void EndTick(const TickContext& tick, CreatureBatch& batch) {
  batch.with_results = 0;
  for (int lane = 0; lane < std::ssize(batch.creatures); ++lane) {
    Creature& creature = batch.creatures[lane];
    tick.outputs.poses[batch.ranks[lane]] = PoseIn(lane, batch);
    creature.cut = false;
    creature.given_velocity_mps.reset();
    if (!creature.controller->control_targets.empty() || !creature.animator->root_motions.empty()) {
      batch.with_results |= 1u << lane;
    }
  }
  TrimAfterSpawns(batch);
}

}  // namespace

void AnimateBatches(const TickContext& tick) {
  tick.outputs.poses.resize(tick.world.store.size());
  tick.ForEachBatch(TickStage::kWalk, [&](CreatureBatch& batch, const CreatureBatch* next) {
    const LaneStages& lanes = LanesFor(batch, tick.world.instruction_set);
    Goals& goals = batch.block.goals;
    std::array<LegGoals, kMaxLegs> legs;
    goals.legs = std::span(legs).first(batch.block.pose_rig->legs.size());
    DecideBatch({tick.inputs.dt_s, tick.world.time_s, tick.world.platforms, lanes}, batch, next);
    LookAbout(tick, batch);
    for (size_t lane = 0; lane < batch.creatures.size(); ++lane)
      PrefetchEach(tick.outputs.poses[batch.ranks[lane]]);
    lanes.turn_gazes(batch.creatures, static_cast<float>(tick.inputs.dt_s), goals);
    if (next != nullptr) {
      PrefetchBetween(*next, next->summaries);
      PrefetchBetween(next->block.goals.legs, next->block.joints);
    }
    PoseBatch(lanes, tick.watch, batch);
    goals.legs = {};
    EndTick(tick, batch);
  });
}

}  // namespace footfall
