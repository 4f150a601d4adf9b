#include "core/physics/reactions.h"

#include <algorithm>

#include "core/physics/barriers.h"

namespace footfall {
namespace {

void EmitReaction(const Reaction& reaction, const Travel& travel, const Substep& substep) {
  substep.Emit({.type = reaction.type,
                .position_m = Moved(travel.place.position_m, reaction.offset_m),
                .normal = reaction.normal,
                .yaw_rad = travel.place.yaw_rad,
                .surface = reaction.surface,
                .platform = travel.platform,
                .impact_speed_mps = reaction.speed_mps,
                .target = reaction.target,
                .impulse_ns = reaction.impulse_ns},
               0);
}

}  // namespace

void Reactions::Add(const Reaction& reaction) {
  const auto same = std::ranges::find_if(open, [&](const Reaction& other) {
    return other.type == reaction.type && other.target == reaction.target;
  });
  if (same == open.end()) {
    // Other creatures leave room for what the caller has to move.
    const size_t room = kMaxReactions - (reaction.moves ? 0 : kMaxBarriers);
    (open.size() < room ? open : overflow).push_back(reaction);
    return;
  }
  Reaction sum = reaction;
  sum.impulse_ns += same->impulse_ns;
  sum.speed_mps = std::max(sum.speed_mps, same->speed_mps);
  sum.due_in_s = same->due_in_s;
  *same = sum;
}

void Reactions::EmitEvents(const Travel& travel, const Substep& substep) {
  for (Reaction& reaction : open) {
    reaction.due_in_s -= substep.dt_s;
    if (reaction.due_in_s > 0 || reaction.impulse_ns.isZero(0)) continue;
    EmitReaction(reaction, travel, substep);
    reaction.impulse_ns.setZero();
    reaction.speed_mps = 0;
    reaction.due_in_s = reaction.moves ? 0 : kReactionPeriodS;
  }
  for (const Reaction& reaction : overflow) EmitReaction(reaction, travel, substep);
  overflow.clear();
  std::erase_if(open, [](const Reaction& reaction) { return reaction.due_in_s <= 0; });
}

}  // namespace footfall
