// Decides which of a scene's nodes are joints.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/import/scene.h"
#include "client/assets/model.h"

namespace footfall {

struct SceneJoints {
  std::vector<int> joint_of_node;  // kNoJoint for a node that is left out.
  std::vector<int> node_of_joint;
};

// Sets the model's skeleton, in the pose of the nodes and with parents first.
absl::StatusOr<SceneJoints> ImportJoints(const Scene& scene, Model& model);

}  // namespace footfall
