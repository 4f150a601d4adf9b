// A VRM's humanoid map, which names its bones and its facing.
#pragma once

#include "client/assets/import/joints.h"

namespace footfall {

// Fills in `model.humanoid`.
void ImportHumanoid(const Scene& scene, const SceneJoints& joints, Model& model);

// `given`, with the model's humanoid map in the fields that it leaves open. A part of the map that
// cannot be rigged together with the rest is left to auto-rigging, with a warning.
RigSpec WithHumanoid(const Model& model, const RigSpec& given, std::vector<std::string>& warnings);

}  // namespace footfall
