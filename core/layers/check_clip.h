#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/skeleton/clip_source.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

// Gives the joint of each track. An error names the field.
absl::StatusOr<std::vector<int>> CheckClip(const ClipSource& source, const Skeleton& skeleton);

// "a", "b" and 7 more.
std::string ListNames(const std::vector<std::string>& names);

}  // namespace footfall
