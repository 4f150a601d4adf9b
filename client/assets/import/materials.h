#pragma once

#include <assimp/scene.h>

#include <filesystem>

#include "client/assets/model.h"

namespace footfall {

// Adds an FBX file's materials in its order, with the textures that are in it or beside `path`. A
// texture that is missing, or neither PNG nor JPEG, is a warning.
void ImportMaterials(const aiScene& scene, const std::filesystem::path& path, Model& model);

}  // namespace footfall
