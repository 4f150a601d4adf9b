// Turns a scene's animations into clips for the model's skeleton.
#pragma once

#include "client/assets/import/joints.h"

namespace footfall {

// Comes after the rest pose is settled. An animation that moves no joint is left out.
void ImportClips(const Scene& scene, const SceneJoints& joints, Model& model);

}  // namespace footfall
