#pragma once

#include <vector>

#include "client/assets/gltf/document.h"
#include "client/assets/import/scene.h"

namespace footfall::gltf {

// `scene_nodes` has the scene's number for each of the file's nodes, or -1.
absl::Status ReadAnimations(Document& document, const std::vector<int>& scene_nodes, Scene& scene);

}  // namespace footfall::gltf
