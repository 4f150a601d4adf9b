// What a creature does beyond walking on a floor, in each substep: it climbs, leaps, rests, reaches
// with its mouth, or follows its own track.
#pragma once

#include "core/simulation/creature.h"

namespace footfall {

// Without any, none of the rest need be called.
inline bool HasMoves(const Creature& creature) {
  return creature.climber || creature.resting || creature.mouth || creature.leap ||
         creature.body.unscaled->turn_radius_m > 0;
}

// Comes between the root's move and step 1.
void AdvanceMoves(Creature& creature, WalkJob& job);

// Step 2.
void PlanStepsOfMoves(Creature& creature, WalkJob& job, bool airborne);

// Whether a placed body is airborne for its leap, whatever its caller says.
bool IsLeapingByItself(const Creature& creature);

// Comes after the tick's last substep.
void StopClimbingIfSettled(Creature& creature);

}  // namespace footfall
