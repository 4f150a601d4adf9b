// Whatever a creature has from the ground, from its sight or from chance. A creature of another
// world that is given these and the same inputs takes the same pose.
#pragma once

#include <optional>
#include <vector>

#include "core/gaze/gaze.h"
#include "core/locomotion/plan/walk_plan.h"

namespace footfall {

// A plan that is left out still holds.
struct Plans {
  std::vector<std::optional<FootPlan>> feet;
  std::vector<std::optional<Obstacle>> walls;  // The one that each hand has found.
  std::optional<TrunkPlan> trunk;
  std::optional<GazePlan> gaze;
};

struct Creature;

Plans PlansOf(const Creature& creature);

// Gives those of `now` that differ from `sent`, and brings `sent` up to date.
Plans TakeChanges(const Plans& now, Plans& sent);

// Makes a creature a follower, which takes these up in its next tick.
void GivePlans(const Plans& plans, Creature& creature);

// Step 2 of a follower's last substep. It takes up all but the gaze's plan.
void AdoptPlans(WalkJob& job, Creature& creature);

}  // namespace footfall
