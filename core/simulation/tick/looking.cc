#include "core/simulation/tick/looking.h"

#include <algorithm>

#include "core/simulation/tick/prefetch.h"

namespace footfall {

void TakeGlimpses(Troop& troop) {
  for (size_t lane = 0; lane < troop.creatures.size(); ++lane) {
    const Creature& creature = troop.creatures[lane];
    const Place& place = creature.walker.travel.place;
    const Focus& focus = creature.gaze.attention.focus;
    const DetailLevel solved = creature.detail.solved();
    const bool watches = focus.reason == GazeReason::kCreature && solved == DetailLevel::kFull;
    const Vec3 head_m = Heading(place.yaw_rad).ToWorld(creature.gaze.head_m);
    troop.glimpses[lane] = {.head = {.position_m = Moved(place.position_m, head_m),
                                     .id = creature.id,
                                     .watches = watches ? focus.target : 0,
                                     .is_creature = true,
                                     .living = true},
                            .range_m = creature.gaze_settings.range_m,
                            .solved = solved,
                            .hidden = creature.orders.hidden};
  }
}

void GatherSights(const TickAtHand& tick) {
  tick.watch.Enter(TickStage::kSights);
  const std::span<const RosterSeat> seats = tick.world.roster.by_id();
  const auto looks = [](const RosterSeat& seat) {
    return seat.glimpse().solved == DetailLevel::kFull;
  };
  if (std::ranges::none_of(seats, looks)) return;
  Sights& sights = tick.world.sights;
  sights.Begin(tick.world.stimuli.all(), seats.size());
  for (const RosterSeat& seat : seats) {
    sights.ExpectRange(seat.glimpse().range_m);
    if (!seat.glimpse().hidden) sights.AddCreature(seat.glimpse().head);
  }
  sights.Index();
}

void LookAbout(const TickAtHand& tick, Troop& troop) {
  tick.watch.Enter(TickStage::kGaze);
  const WorldState& world = tick.world;
  if (troop.block.figure->gaze.empty()) return;
  for (const Creature& creature : troop.creatures) {
    Prefetch(world.sights.AtHint(creature.gaze.attention.hint));
  }
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    Creature& creature = troop.creatures[lane];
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
                            .dt_s = static_cast<float>(tick.inputs.dt_s),
                            .cut = creature.cut});
    if (!shift) continue;
    shift->time_s = world.time_s;
    troop.events.Append(lane, *shift);
  }
}

}  // namespace footfall
