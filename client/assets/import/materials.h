#pragma once

#include "client/assets/import/scene.h"
#include "client/assets/model.h"

namespace footfall {

// Adds the scene's materials in its order, with the textures that are in or beside the file. A
// texture that is missing, or neither PNG nor JPEG, is a warning.
void ImportMaterials(const Scene& scene, Model& model);

}  // namespace footfall
