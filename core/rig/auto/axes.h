// Finds which way a figure stands and faces.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/auto/stick_figure.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall::auto_rig {

// Keeps to what `given` says of the axes, the legs and the head.
absl::StatusOr<BodyAxes> FindAxes(const Skeleton& skeleton, const RigSpec& given,
                                  std::vector<std::string>& doubts);

}  // namespace footfall::auto_rig
