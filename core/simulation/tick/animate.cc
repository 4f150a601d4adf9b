// A batch's task: its turns in Decide and in Pose.
#include "core/compiler.h"
#include "core/simulation/tick/gather_sights.h"
#include "core/simulation/tick/pose_batch.h"
#include "core/simulation/tick/prefetch.h"
#include "core/simulation/tick/tick.h"

namespace footfall {
namespace {

// A lane's share of some rows, so that they arrive while Decide is busy.
template <typename Rows>
FOOTFALL_ALWAYS_INLINE inline void PrefetchShare(std::span<const Rows> rows, int lane) {
  const std::span<const std::byte> bytes = std::as_bytes(rows);
  const size_t share = bytes.size() / kBlockSize;
  Prefetch(bytes.subspan(lane * share, share));
}

// A creature comes a turn before its feet and legs, since it says where those are.
FOOTFALL_ALWAYS_INLINE inline void PrefetchAfter(int lane, const CreatureBatch& batch) {
  if (lane + 2 < std::ssize(batch.creatures)) PrefetchEach(batch.creatures[lane + 2]);
  if (lane + 1 == std::ssize(batch.creatures)) return;
  Prefetch<Foot>(batch.creatures[lane + 1].walker.feet);
  Prefetch<LegMetrics>(batch.creatures[lane + 1].body.legs);
}

void DecideBatch(const TickContext& tick, CreatureBatch& batch) {
  batch.events.items.clear();
  batch.probes.items.clear();
  const BatchContext context = {tick.inputs.dt_s, tick.world.time_s, tick.world.platforms,
                                batch.events.items, batch.probes.items};
  PrefetchEach(batch.creatures.front());
  PrefetchAfter(-1, batch);
  for (int lane = 0; lane < std::ssize(batch.creatures); ++lane) {
    PrefetchAfter(lane, batch);
    PrefetchShare<Goals>({&batch.block.goals, 1}, lane);
    PrefetchShare<SpringRows>(batch.block.springs, lane);
    PrefetchEach(tick.outputs.poses[batch.ranks[lane]]);
    batch.creatures[lane].Decide(context);
    batch.events.EndLane(lane);
    batch.probes.EndLane(lane);
  }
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
  tick.ForEachBatch(TickStage::kWalk, [&](CreatureBatch& batch) {
    DecideBatch(tick, batch);
    LookAbout(tick, batch);
    PoseBatch(tick.world.instruction_set, tick.watch, batch);
    EndTick(tick, batch);
  });
}

}  // namespace footfall
