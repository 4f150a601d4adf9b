// The project's own creatures, made in code. Each is in metres, with +Y up and +Z forward, and
// stands on y = 0.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "client/assets/model.h"

namespace footfall {

// "quadruped", "biped", "hexapod", "duck", "walker", "spider" and "snake".
std::vector<std::string_view> BuiltinModelNames();

// The creature of that name, with its meshes, materials, skin points and spec, if there is one.
std::optional<Model> BuiltinModel(std::string_view name);

}  // namespace footfall
