// For commands/record.cc, until it includes client/sdk/internal/output_file.h, which defines this.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace footfall {

absl::Status CheckWritable(const std::string& path);

}  // namespace footfall
