// Keys and tokens come from files, which unlike flags do not show in a list of processes.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace footfall {

// Without the byte order mark and the line end that an editor may add. An error names the path, and
// never holds any of the file.
absl::StatusOr<std::string> ReadSecret(const std::string& path);

}  // namespace footfall
