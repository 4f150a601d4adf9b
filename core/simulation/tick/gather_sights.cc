#include "core/simulation/tick/gather_sights.h"

#include <algorithm>

#include "core/prefetch.h"

namespace footfall {

void TakeSummaries(CreatureBatch& batch) {
  for (size_t lane = 0; lane < batch.creatures.size(); ++lane) {
    const Creature& creature = batch.creatures[lane];
    const Focus& focus = creature.gaze.attention.focus;
    const DetailLevel solved = creature.detail.solved();
    const bool watches = focus.reason == GazeReason::kCreature && solved == DetailLevel::kFull;
    batch.summaries[lane] = {.head = {.position_m = creature.Frame().ToWorld(creature.gaze.head_m),
                                      .id = creature.id,
                                      .watches = watches ? focus.target : 0,
                                      .is_creature = true,
                                      .living = true},
                             .range_m = creature.gaze_settings.range_m,
                             .solved = solved,
                             .hidden = creature.held_inputs.hidden};
  }
}

void GatherSights(const TickContext& tick) {
  tick.watch.Enter(TickStage::kSights);
  const std::span<const CreatureSlot> slots = tick.world.store.by_id();
  const auto looks = [](const CreatureSlot& slot) {
    return slot.summary().solved == DetailLevel::kFull;
  };
  if (std::ranges::none_of(slots, looks)) return;
  Sights& sights = tick.world.sights;
  sights.Begin(tick.world.stimuli.all(), slots.size());
  for (const CreatureSlot& slot : slots) {
    sights.ExpectRange(slot.summary().range_m);
    if (!slot.summary().hidden) sights.AddCreature(slot.summary().head);
  }
  sights.Index();
}

void LookAbout(const TickContext& tick, CreatureBatch& batch) {
  tick.watch.Enter(TickStage::kGaze);
  const WorldState& world = tick.world;
  if (batch.block.pose_rig->gaze.empty()) return;
  for (const Creature& creature : batch.creatures) {
    Prefetch(world.sights.AtHint(creature.gaze.attention.hint));
  }
  for (int lane = 0; lane < std::ssize(batch.creatures); ++lane) {
    Creature& creature = batch.creatures[lane];
    if (!creature.detail.secondary_motion.on()) continue;
    std::optional<Event> shift =
        creature.gaze.Look({.id = creature.id,
                            .body = creature.body,
                            .settings = creature.gaze_settings,
                            .held_inputs = creature.held_inputs,
                            .travel = creature.walker.travel,
                            .frame = creature.Frame(creature.walker.travel.heading),
                            .gradient = creature.walker.posture.gradient.value,
                            .sights = world.sights,
                            .dt_s = static_cast<float>(tick.inputs.dt_s),
                            .cut = creature.cut},
                           creature.given_plans->gaze);
    if (!shift) continue;
    shift->time_s = world.time_s;
    batch.events.items.push_back(*shift);
    batch.events.EndTurn(lane);
  }
}

}  // namespace footfall
