// When each foot lifts and lands. In a phased gait one clock runs the legs, and each leg's own
// phase is drawn towards its place in it while the foot is down, so a change of gait never adds or
// cuts a step. Reactive stepping and gliding take the clock's place.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Lifts and lands the feet that are due.
void TakeSteps(Walker& walker, const Substep& substep);

struct StepTiming {
  float lifts_in_s;  // Zero for a foot in the air.
  float lands_in_s;
  float swing_s;
  float stance_s;
};

// Of the step that a foot is taking, or will take next, if the tempo holds.
StepTiming TimingOf(const Walker& walker, const BodyMetrics& body, int leg);

}  // namespace footfall
