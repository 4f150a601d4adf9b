#include "client/assets/import/meshes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace footfall {
namespace {

// Makes each vertex's weights sum to 1, and gives those that have none to `carrier`.
void CompleteWeights(const Mesh::Binding& carrier, Mesh& mesh) {
  const size_t carrier_slot = mesh.bindings.size();
  for (size_t v = 0; v < mesh.weights.size(); ++v) {
    std::array<float, 4>& weights = mesh.weights[v];
    if (const float sum = std::accumulate(weights.begin(), weights.end(), 0.0f); sum > 0) {
      for (float& weight : weights) weight /= sum;
      continue;
    }
    mesh.bindings.resize(carrier_slot + 1, carrier);
    mesh.slots[v][0] = static_cast<uint16_t>(carrier_slot);
    weights[0] = 1;
  }
}

// The node of the joint at or above `node`, or -1.
int JointNodeOver(const Scene& scene, const SceneJoints& joints, int node) {
  while (node >= 0 && joints.joint_of_node[node] == kNoJoint) node = scene.nodes[node].parent;
  return node;
}

// It takes no inverse under the carrier, which has none if it is hidden by a scale of zero.
PreciseAffine RelativeTo(const Scene& scene, int carrier, int node) {
  PreciseAffine relative = PreciseAffine::Identity();
  for (int n = node; n != carrier; n = scene.nodes[n].parent) {
    if (n < 0) return scene.nodes[carrier].to_scene.inverse() * scene.nodes[node].to_scene;
    relative = scene.nodes[n].local * relative;
  }
  return relative;
}

}  // namespace

void AddInfluence(size_t vertex, size_t slot, float weight, Mesh& mesh) {
  std::array<float, 4>& weights = mesh.weights[vertex];
  const auto lightest = std::ranges::min_element(weights) - weights.begin();
  if (!std::isfinite(weight) || weight <= weights[lightest]) return;
  weights[lightest] = weight;
  mesh.slots[vertex][lightest] = static_cast<uint16_t>(slot);
}

void ReverseWinding(Mesh& mesh) {
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  }
}

void ImportMeshes(Scene& scene, const SceneJoints& joints, Model& model) {
  for (auto& [node, mesh] : scene.meshes) {
    if (mesh.indices.empty()) continue;
    const PreciseAffine& to_scene = scene.nodes[node].to_scene;
    int carrier = JointNodeOver(scene, joints, node);
    mesh.is_scenery = carrier < 0 && mesh.bindings.empty();
    if (carrier < 0) carrier = joints.node_of_joint.front();
    if (mesh.bindings.empty() && to_scene.linear().determinant() < 0) ReverseWinding(mesh);
    for (Mesh::Binding& binding : mesh.bindings)
      binding.joint = joints.joint_of_node[binding.joint];
    const PreciseAffine in_place = RelativeTo(scene, carrier, node);
    CompleteWeights({joints.joint_of_node[carrier], in_place.cast<float>()}, mesh);
    model.meshes.push_back(std::move(mesh));
  }
  scene.meshes.clear();
}

}  // namespace footfall
