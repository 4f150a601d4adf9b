// A rig or a clip for a follower that lacks it: the ids that it goes by, and a creature file.
#pragma once

#include <string>
#include <string_view>

#include "core/local/asset_registry.h"

namespace footfall {

std::string WriteAsset(const Rig& rig);
std::string WriteAsset(const Clip& clip, const ClipSource& source);

// A clip's rig must be among `known`. All is in the core's convention.
absl::StatusOr<CreatureAssets> BuildAsset(std::string_view bytes, const AssetRegistry& known);

}  // namespace footfall
