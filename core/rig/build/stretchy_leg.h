// A leg of one bone, which points and scales to span to a free foot.
#pragma once

#include "absl/status/statusor.h"
#include "core/rig/build/leg.h"
#include "core/rig/pose_rig.h"

namespace footfall {

// `foot` is as measured for any leg. The bone spans to the foot's joint, even on a point foot.
absl::StatusOr<MeasuredLeg> MeasureStretchyLeg(const Rest& rest, const LegParts& leg,
                                               const MeasuredFoot& foot);

// The joint scales along that one of its own axes which is nearest to the bone. `row` is left open.
Stretch MeasureStretch(const Rest& rest, const LegParts& leg);

}  // namespace footfall
