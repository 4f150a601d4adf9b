#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/creature_file/creature_assets.h"

namespace footfall {

// Reads a creature file, and gives its bytes to `register_bytes`. An error starts with the path.
absl::StatusOr<CreatureAssets> RegisterFromDisk(
    const std::string& path,
    absl::FunctionRef<absl::StatusOr<CreatureAssets>(std::string_view)> register_bytes);

}  // namespace footfall
