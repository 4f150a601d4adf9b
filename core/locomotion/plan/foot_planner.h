// Where each foot will land: probes where the gait aims, and fits the sole to the answers.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// After this long without an answer, the root is the only guide.
inline constexpr float kSilentS = 2;

ProbeContext ProbeContextFor(const Walker& walker, int leg, const Substep& substep);

// Sets the next foothold of a foot that has just lifted, and the arch of its swing.
void PlanLift(Walker& walker, int leg, const StepTiming& timing, const std::optional<Place>& given,
              const Substep& substep);

// Sets the foothold that a loose foot would reach for.
void PlanCatch(Walker& walker, int leg, const StepTiming& timing, const Substep& substep);

// Brings the plans that are due, and all questions, up to date. Planted feet move onto late
// answers.
void PlanFootholds(Walker& walker, DueFeet& due, const Substep& substep);

// Moves a planted foot by its foothold's `creep_m`, as its shin leans.
void Creep(Walker& walker, int leg, const Substep& substep);

// Takes back a leg's probe that never went out.
void DeferFootProbe(Walker& walker, int leg, uint64_t probe);

}  // namespace footfall
