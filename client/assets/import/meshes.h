#pragma once

#include <cstddef>

#include "client/assets/import/joints.h"

namespace footfall {

// Keeps the vertex's four heaviest influences.
void AddInfluence(size_t vertex, size_t slot, float weight, Mesh& mesh);

// Turns each triangle's front to its back.
void ReverseWinding(Mesh& mesh);

// Moves each of the scene's meshes that has triangles into the model, skinned to its joints. A
// vertex without weights follows the joint that its node hangs under.
void ImportMeshes(Scene& scene, const SceneJoints& joints, Model& model);

}  // namespace footfall
