// Finds where a foot meets the ground, and the points that it rolls over.
#pragma once

#include "core/math/rows.h"
#include "core/rig/body_metrics.h"
#include "core/rig/build/parts.h"
#include "core/rig/build/rest.h"

namespace footfall {

struct MeasuredFoot {
  FootKind kind = FootKind::kPoint;  // The spec's, unless no skin follows the foot joint.
  Vec3 middle = Vec3::Zero();        // Of the sole, at rest.
  Sole sole;
};

MeasuredFoot MeasureFoot(const Rest& rest, const LegParts& leg, FootKind kind, float toe_break_rad);

// Widens `tip`, the point foot of a leg of one bone, to the flat end of that bone's skin.
MeasuredFoot MeasureStump(const Rest& rest, const LegParts& leg, const MeasuredFoot& tip);

// The skin round a point foot that would sink visibly as its bone leaned, from `end`.
std::vector<Float3> FindTipCorners(const Rest& rest, const LegParts& leg, const Vec3& end);

}  // namespace footfall
