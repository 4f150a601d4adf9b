// A troop's task: its turns in Decide and in Pose.
#include "core/simulation/tick/looking.h"
#include "core/simulation/tick/pose_troop.h"
#include "core/simulation/tick/prefetch.h"
#include "core/simulation/tick/tick.h"

namespace footfall {
namespace {

// A lane's share of some rows, so that they arrive while Decide is busy.
template <typename Rows>
[[gnu::always_inline]] inline void PrefetchShare(std::span<const Rows> rows, int lane) {
  const std::span<const std::byte> bytes = std::as_bytes(rows);
  const size_t share = bytes.size() / kBlockSize;
  Prefetch(bytes.subspan(lane * share, share));
}

// A creature comes a turn before its feet and legs, since it says where those are.
[[gnu::always_inline]] inline void PrefetchAfter(int lane, const Troop& troop) {
  if (lane + 2 < std::ssize(troop.creatures)) PrefetchEach(troop.creatures[lane + 2]);
  if (lane + 1 == std::ssize(troop.creatures)) return;
  Prefetch<Foot>(troop.creatures[lane + 1].walker.feet);
  Prefetch<LegPhysique>(troop.creatures[lane + 1].body.legs);
}

void DecideTroop(const TickAtHand& tick, Troop& troop) {
  troop.events.items.clear();
  troop.probes.items.clear();
  const Occasion occasion = {tick.inputs.dt_s, tick.world.time_s, tick.world.platforms,
                             troop.events.items, troop.probes.items};
  PrefetchEach(troop.creatures.front());
  PrefetchAfter(-1, troop);
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    PrefetchAfter(lane, troop);
    PrefetchShare<Goals>({&troop.block.goals, 1}, lane);
    PrefetchShare<SpringRows>(troop.block.springs, lane);
    PrefetchEach(tick.outputs.poses[troop.ranks[lane]]);
    troop.creatures[lane].Decide(occasion);
    troop.events.EndLane(lane);
    troop.probes.EndLane(lane);
  }
}

CreaturePose PoseIn(int lane, const Troop& troop) {
  const Creature& creature = troop.creatures[lane];
  const Block& block = troop.block;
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

// Done by the troop's own thread, which has its creatures in its cache.
void EndTick(const TickAtHand& tick, Troop& troop) {
  troop.with_results = 0;
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    Creature& creature = troop.creatures[lane];
    tick.outputs.poses[troop.ranks[lane]] = PoseIn(lane, troop);
    creature.cut = false;
    creature.given_velocity_mps.reset();
    if (!creature.controller->grips.empty() || !creature.animator->root_motions.empty()) {
      troop.with_results |= 1u << lane;
    }
  }
  TrimAfterSpawns(troop);
}

}  // namespace

void AnimateTroops(const TickAtHand& tick) {
  tick.outputs.poses.resize(tick.world.roster.size());
  tick.ForEachTroop(TickStage::kWalk, [&](Troop& troop) {
    DecideTroop(tick, troop);
    LookAbout(tick, troop);
    PoseTroop(tick.world.instruction_set, tick.watch, troop);
    EndTick(tick, troop);
  });
}

}  // namespace footfall
