#pragma once

#include "absl/status/status.h"
#include "client/assets/import/joints.h"

namespace footfall {

// Adds every instance of every mesh, skinned to the model's joints. A vertex without weights
// follows the joint that its node hangs under.
absl::Status ImportMeshes(const Scene& scene, const SceneJoints& joints, Model& model);

// The three corners of each triangle. Refuses positions and indices that are out of range.
absl::StatusOr<std::vector<uint32_t>> TriangleIndices(const aiMesh& mesh);

}  // namespace footfall
