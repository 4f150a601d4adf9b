#pragma once

#include "core/rig/body_metrics.h"

namespace footfall {

// The usual gaits of a body with such legs.
GaitTable BuildGaitTable(const BodyMetrics& body);

}  // namespace footfall
