#pragma once

#include "core/rig/body_metrics.h"

namespace footfall {

// The table for a body's number of legs and its build.
GaitTable BuildGaitTable(const BodyMetrics& body);

}  // namespace footfall
