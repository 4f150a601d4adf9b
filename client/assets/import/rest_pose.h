// Finds a standing pose in files whose nodes do not hold one.
#pragma once

#include "client/assets/import/joints.h"

namespace footfall {

// Takes the pose in which the skin was bound, if that is symmetric and the nodes' pose is not.
void PreferBindPose(const Scene& scene, const SceneJoints& joints, Model& model);

// For motion capture: takes the zero pose or a frame of the first clip, whichever stands most
// squarely, and sets it on the ground at the origin. The clip is moved and turned to match. It
// keeps the axes of its file, which may have Y or Z up.
void PoseFromMotion(Model& model);

}  // namespace footfall
