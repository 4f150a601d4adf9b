#include "core/simulation/footprint.h"

#include "core/held_bytes.h"

namespace footfall {
namespace {

size_t FootprintOf(const Creature& creature) {
  size_t bytes =
      HeldByAll(creature.held_inputs.style.lameness, creature.prober.waits, creature.walker.feet,
                creature.touches) +
      HeldByAll(creature.physics, creature.physics->barriers.known,
                creature.physics->reactions.open) +
      HeldByAll(creature.controller, creature.controller->control_targets,
                creature.controller->settings, creature.controller->legs) +
      HeldByAll(creature.animator, creature.animator->base.clips, creature.animator->base.pose,
                creature.animator->actions, creature.animator->pose, creature.animator->added) +
      HeldByAll(creature.grounding, creature.grounding->feet, creature.grounding->legs) +
      HeldByAll(creature.drivers, creature.drivers->steps, creature.overrides,
                creature.overrides->bones) +
      HeldByAll(creature.given_plans, creature.given_plans->walk.steps);
  bytes += HeldByAll(creature.climber, creature.climber->feet(), creature.resting, creature.mouth,
                     creature.leap, creature.track, creature.walker.home_shifts_m);
  if (creature.track) bytes += Track::kPoints * sizeof(TrackPoint);
  if (creature.flinches) bytes += HeldBy(creature.flinches->bones);
  for (const Foot& foot : creature.walker.feet) {
    bytes += foot.ground_cache.ground_samples().borrowed_bytes() + HeldBy(foot.step_request);
  }
  for (const ClipFoot& foot : creature.grounding->feet) {
    bytes += foot.ground_cache.ground_samples().borrowed_bytes();
  }
  return bytes;
}

size_t FootprintOf(const Block& block) {
  const Goals& goals = block.goals;
  const Feedback& feedback = block.feedback;
  return HeldByAll(goals.base, goals.added, goals.handed, goals.flinches, goals.control_targets,
                   goals.target_of, goals.channels, goals.ground_contact.memory(),
                   goals.mouth.memory(), goals.gaze_off.memory(), goals.sag.memory(),
                   feedback.hip_shifts, feedback.effectors, feedback.control_targets,
                   feedback.bones, block.springs, block.joints);
}

}  // namespace

size_t FootprintOf(const WorldState& world) {
  size_t bytes = world.store.index_bytes() + world.sights.bytes() + HeldBy(world.queued_inputs);
  for (const CreatureBatch* batch : world.store.batches()) {
    bytes += sizeof(CreatureBatch) + FootprintOf(batch->block) +
             HeldByAll(batch->creatures, batch->events.items, batch->probes.items);
    for (const Creature& creature : batch->creatures) bytes += FootprintOf(creature);
  }
  return bytes;
}

}  // namespace footfall
