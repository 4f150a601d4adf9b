// What a foot does between the ground and the air, and where that puts it.
#pragma once

#include "absl/functional/function_ref.h"
#include "core/locomotion/schedule/stepping.h"
#include "core/locomotion/walker.h"

namespace footfall {

Event StepEvent(EventType type, int leg, const Foothold& hold);

// A step of the gait, `ago_s` before the end of the substep. With nothing to land on, it dangles.
void Lift(Walker& walker, int leg, float ago_s, const Substep& substep);
void Land(Walker& walker, int leg, float ago_s, const Substep& substep);

// Moves a swing on by `seconds` or until it lands, and returns the time left over.
float AdvanceSwing(Walker& walker, int leg, float seconds, const Substep& substep);

// A foot loses its ground and hangs from the body, or reaches down at once for ground it found.
void LetGo(Walker& walker, int leg, const Substep& substep);
void Catch(Walker& walker, int leg, const Substep& substep);
StepTiming CatchTiming(const Walker& walker, const BodyMetrics& body, int leg);

// The whole body jumps, falls or lands.
void LeaveOrMeetGround(Walker& walker, bool airborne, const Substep& substep);

// Runs `change`, and has the foot go on from where it was and as fast as it was.
void ChangePlan(Walker& walker, int leg, const Substep& substep, absl::FunctionRef<void()> change);

// The roll of a planted foot, `ahead_s` from now.
float StanceRoll(const Walker& walker, const BodyMetrics& body, int leg, float ahead_s);

// Sets each foot's placement for the end of the substep.
void PlaceFeet(Walker& walker, const Substep& substep);

}  // namespace footfall
