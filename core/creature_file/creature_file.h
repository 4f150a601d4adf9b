// A skeleton with its spec, hitboxes and clips, so that a game needs no model importer.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "core/creature_file/creature_assets.h"

namespace footfall {

// The rig and clips are in glTF's convention.
absl::StatusOr<CreatureAssets> LoadCreatureFile(std::string_view bytes);

}  // namespace footfall
