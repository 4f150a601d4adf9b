// The rig spec as people edit it: Protobuf's JSON form of footfall.v1.RigSpec.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

inline constexpr size_t kMaxSpecJsonBytes = size_t{1} << 20;

std::string SpecToJson(const RigSpec& spec);

// Errors name the field: legs[0].joint: no such field; did you mean "joints"?
absl::StatusOr<RigSpec> SpecFromJson(absl::string_view json);

}  // namespace footfall
