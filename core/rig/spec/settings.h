// The numbers of a rig spec: their ranges and their defaults.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// An error names the field. What is absent passes.
absl::Status CheckSettings(const RigSpec& spec);
absl::Status CheckRange(const std::string& field, std::optional<float> value, float low,
                        float high);
absl::Status CheckDirection(const std::string& field, const std::optional<Vec3>& direction);

void FillInSettings(RigSpec& spec);

}  // namespace footfall
