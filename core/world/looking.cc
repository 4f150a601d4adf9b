#include "core/world/looking.h"

#include <algorithm>

namespace footfall {

void GatherSights(WorldState& world) {
  const auto looks = [](const RosterSeat& seat) {
    return seat.creature().detail.solved() == DetailLevel::kFull;
  };
  if (std::ranges::none_of(world.roster.by_id(), looks)) return;
  Sights& sights = world.sights;
  sights.Begin(world.stimuli.all());
  for (const RosterSeat& seat : world.roster.by_id()) {
    const Creature& creature = seat.creature();
    sights.ExpectRange(creature.gaze_settings.range_m);
    if (creature.orders.hidden) continue;
    const Place& place = creature.walker.travel.place;
    const Focus& focus = creature.gaze.attention.focus;
    sights.AddCreature(
        {.position_m =
             Moved(place.position_m, Heading(place.yaw_rad).ToWorld(creature.gaze.head_m)),
         .id = creature.id,
         .watches = focus.reason == GazeReason::kCreature && looks(seat) ? focus.target : 0,
         .is_creature = true,
         .living = true});
  }
  sights.Index();
}

void LookAbout(const WorldState& world, double dt_s, Troop& troop) {
  troop.gaze_shifts.clear();
  if (troop.block.figure->gaze.empty()) return;
  for (Creature& creature : troop.creatures) {
    creature.gaze.lean_share = creature.detail.finery.share();
    if (!creature.detail.finery.on()) continue;
    std::optional<Event> shift =
        creature.gaze.Look({.id = creature.id,
                            .body = creature.body,
                            .settings = creature.gaze_settings,
                            .orders = creature.orders,
                            .travel = creature.walker.travel,
                            .gradient = creature.walker.posture.gradient.value,
                            .sights = world.sights,
                            .dt_s = static_cast<float>(dt_s),
                            .cut = creature.cut});
    if (!shift) continue;
    shift->time_s = world.time_s;
    troop.gaze_shifts.push_back(*shift);
  }
}

}  // namespace footfall
