// The way from standing to lying where a blow has sent a body. It gets up along the same way.
#pragma once

#include "core/rig/body_metrics.h"
#include "core/rig/posture_shapes.h"

namespace footfall {

struct Collapse {
  TrunkShape shape;
  Quat turn;
};

// At a share of the way, for a fall `fall_rad` from the body's forward.
Collapse CollapseAt(float share, float fall_rad, const BodyMetrics& body);

}  // namespace footfall
