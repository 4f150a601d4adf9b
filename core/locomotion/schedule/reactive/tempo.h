// How long a reactive step takes.
#pragma once

#include "core/locomotion/schedule/stepping.h"
#include "core/locomotion/walker.h"

namespace footfall {

// How many steps it takes, one after another, for every foot to have had one.
int TurnsPerRound(const BodyMetrics& body);

// The pause after a landing, before a foot that waited for it lifts.
float PauseAfter(float swing_s, const Pace& pace);

// Eases the pace towards steps that are quick enough for every foot to keep up with these speeds.
void FollowReactiveTempo(const Speeds& speeds, const Substep& substep, Pace& pace);

float ReactiveSwingS(const Walker& walker, const BodyMetrics& body, int leg);
StepTiming ReactiveTiming(const Walker& walker, const BodyMetrics& body, int leg);

}  // namespace footfall
