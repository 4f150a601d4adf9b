#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"

namespace footfall {

// The whole text of a file or a pipe, by `DecodeText`. An error starts with the path.
absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t most_bytes);

}  // namespace footfall
