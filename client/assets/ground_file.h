#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/terrain/ground.h"

namespace footfall {

// Every triangle of an OBJ, glTF, GLB, VRM or FBX file, where the file places it. The origin is
// set near the triangles, so that ground far from the world's origin keeps its precision.
absl::StatusOr<TriangleMesh> LoadGroundMesh(const std::string& path);

}  // namespace footfall
