// The figures by which gaits are told apart. Each is a mean, so give it a trace at a steady speed.
#pragma once

#include "tests/scenario/creatures.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

// The speed at which v² / (g h) is `froude`, where h is the height of the hips at rest.
double SpeedAt(double froude, const Creature& creature);

// From one of a leg's landings to its next.
Seconds Cycle(const Trace& trace, int leg = 0);
double StrideM(const Trace& trace, int leg = 0);

// The share of the time for which a leg is planted.
double DutyFactor(const Trace& trace, int leg);

// The top of a swing, at the sole's lowest point.
double StepHeightM(const Trace& trace, int leg = 0);

// How far `leg` lands from `phase` of the way through each of `leader`'s cycles, at worst, in
// cycles.
double WorstPhaseError(const Trace& trace, int leader, int leg, double phase);

// From the lowest that a joint goes to the highest.
double HeightRangeM(const Trace& trace, int joint);

// The hips' mean height over the root.
double HipHeightM(const Trace& trace, const Frame& frame);

}  // namespace footfall::scenario
