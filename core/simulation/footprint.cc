#include "core/simulation/footprint.h"

#include "core/held_bytes.h"

namespace footfall {
namespace {

size_t FootprintOf(const Creature& creature) {
  const Physique& body = creature.body;
  size_t bytes =
      HeldByAll(body.legs, body.arms, body.steps.lift_curve.keys, creature.orders.style.lameness,
                creature.prober.waits, creature.walker.feet, creature.touches) +
      HeldByAll(creature.physics, creature.physics->barriers.known,
                creature.physics->reactions.open) +
      HeldByAll(creature.controller, creature.controller->grips, creature.controller->settings,
                creature.controller->legs) +
      HeldByAll(creature.animator, creature.animator->base.clips, creature.animator->base.pose,
                creature.animator->actions, creature.animator->pose, creature.animator->added) +
      HeldByAll(creature.grounding, creature.grounding->feet, creature.grounding->legs) +
      HeldByAll(creature.drivers, creature.drivers->steps, creature.custody,
                creature.custody->bones);
  for (const Foot& foot : creature.walker.feet) {
    bytes += foot.survey.soundings().borrowed_bytes() + HeldBy(foot.urge);
  }
  for (const ClipFoot& foot : creature.grounding->feet) {
    bytes += foot.survey.soundings().borrowed_bytes();
  }
  return bytes;
}

size_t FootprintOf(const Block& block) {
  const Goals& goals = block.goals;
  const Feedback& feedback = block.feedback;
  return HeldByAll(goals.base, goals.added, goals.handed, goals.grips, goals.grip_of,
                   goals.channels, feedback.hips, feedback.effectors, feedback.grips,
                   feedback.bones, block.springs, block.joints);
}

}  // namespace

size_t FootprintOf(const WorldState& world) {
  size_t bytes = world.roster.index_bytes() + world.sights.bytes() + HeldBy(world.next_mail);
  for (const Troop* troop : world.roster.troops()) {
    bytes += sizeof(Troop) + FootprintOf(troop->block) +
             HeldByAll(troop->creatures, troop->events.items, troop->probes.items);
    for (const Creature& creature : troop->creatures) bytes += FootprintOf(creature);
  }
  return bytes;
}

}  // namespace footfall
