// The rig spec as people edit it, which is Protobuf's JSON form of footfall.v1.RigSpec.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

inline constexpr size_t kMaxSpecJsonBytes = size_t{1} << 20;

// A vector may also be a list of its numbers. Values are checked later, by `BuildRig`. Errors name
// the line or the field: legs[0].joint: no such field; did you mean "joints"?
absl::StatusOr<RigSpec> ReadSpecJson(std::string_view text);

std::string WriteSpecJson(const RigSpec& spec);

}  // namespace footfall
