// What a foot does between the ground and the air.
#pragma once

#include "absl/functional/function_ref.h"
#include "core/locomotion/walker.h"

namespace footfall {

Event StepEvent(EventType type, int leg, const Foothold& hold);

// A step of the gait, `ago_s` before the end of the substep. With nothing to land on, it dangles.
// Without an `aim`, it goes where the gait wants it.
void Lift(Walker& walker, int leg, float ago_s, const Substep& substep,
          const std::optional<Place>& aim = std::nullopt);
void Land(Walker& walker, int leg, float ago_s, const Substep& substep);

// Each starts a swing that has nowhere to go yet: from a stance, or from wherever the foot is.
void TakeOff(Walker& walker, int leg, float ago_s, const Substep& substep);
void StartCatch(Walker& walker, int leg, float duration_s, const Substep& substep);

// A foot loses its ground and hangs from the body, or reaches down at once for ground it found.
void LetGo(Walker& walker, int leg, const Substep& substep);
void Catch(Walker& walker, int leg, const Substep& substep);
StepTiming CatchTiming(const Walker& walker, const ScaledBody& body, int leg);

// The knees give under a body that has fallen, by at most a third of its height.
void AbsorbLanding(Walker& walker, float speed_mps, const ScaledBody& body);

// The whole body jumps, falls or lands.
void LeaveOrMeetGround(Walker& walker, bool airborne, const Substep& substep);

// Runs `change`, and has the foot go on from where it was and as fast as it was.
void ChangePlan(Walker& walker, int leg, const Substep& substep, absl::FunctionRef<void()> change);

}  // namespace footfall
