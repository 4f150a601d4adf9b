// Where a foot is in its step, for a clip to follow. It goes by what the foot does, so it serves
// any way of stepping.
#pragma once

#include "core/locomotion/feet/foot.h"
#include "core/locomotion/substep.h"
#include "core/rig/procedures.h"

namespace footfall {

struct StepPhase {
  void Follow(const Foot& foot, const Substep& substep);

  // From 0 as the foot lifts, by 1 as it lands, towards 2. A foot at rest waits at 0.
  float value() const;

  void Visit(auto& field) {
    field("mode", mode, Foot::Mode::kLoose);
    field("due", due);
    field("lag", lag);
    field("stood", stood_s);
    field("stance", stance_s);
  }

  Foot::Mode mode = Foot::Mode::kPlanted;
  float due = kStepPhases;
  Spring<float> lag;  // What is left of a jump in `due`, as when a foot lifts early.
  float stood_s = 1e6;
  float stance_s = 1e6;  // How long the last one took, which this one is expected to.
};

// The track's turn at a phase from 0 to 2.
Vec3 TurnAt(const StepTrack& track, float phase);

}  // namespace footfall
