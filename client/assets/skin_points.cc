#include "client/assets/skin_points.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace footfall {
namespace {

// 290 directions that include the axes, since a model's floor is square to one of them.
std::vector<Vec3> LatticeDirections() {
  constexpr int kReach = 3;
  std::vector<Vec3> directions;
  for (int x = -kReach; x <= kReach; ++x) {
    for (int y = -kReach; y <= kReach; ++y) {
      for (int z = -kReach; z <= kReach; ++z) {
        if (std::gcd(x, std::gcd(y, z)) != 1) continue;
        directions.emplace_back(Eigen::Vector3i(x, y, z).cast<float>());
      }
    }
  }
  return directions;
}

struct RestVertex {
  Vec3 position;
  float give;
};

// Adds each vertex, at its rest place, to the joint that weighs most on it.
void AddVertices(const Mesh& mesh, const Skeleton& skeleton, const std::vector<Affine>& rest_model,
                 std::vector<std::vector<RestVertex>>& by_joint) {
  for (size_t v = 0; v < mesh.positions.size(); ++v) {
    const std::array<float, 4>& weights = mesh.weights[v];
    const auto heaviest = std::ranges::max_element(weights) - weights.begin();
    const int owner = mesh.bindings[mesh.slots[v][heaviest]].joint;
    RestVertex vertex = {Vec3::Zero(), 0};
    for (size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      const Mesh::Binding& binding = mesh.bindings[mesh.slots[v][i]];
      const Vec3 local = binding.inverse_bind * mesh.positions[v];
      vertex.position += weights[i] * (rest_model[binding.joint] * local);
      if (!IsUnder(skeleton, binding.joint, owner)) vertex.give += weights[i];
    }
    by_joint[owner].push_back(vertex);
  }
}

}  // namespace

void MeasureSkin(Model& model) {
  const std::vector<Affine> rest_model = RestModel(model.skeleton);
  std::vector<std::vector<RestVertex>> by_joint(rest_model.size());
  for (const Mesh& mesh : model.meshes) {
    if (!mesh.is_scenery) AddVertices(mesh, model.skeleton, rest_model, by_joint);
  }

  const std::vector<Vec3> directions = LatticeDirections();
  for (size_t j = 0; j < by_joint.size(); ++j) {
    const std::vector<RestVertex>& points = by_joint[j];
    Joint& joint = model.skeleton.joints[j];
    joint.skin_local.clear();
    joint.skin_give.clear();
    if (points.empty()) continue;
    std::set<const RestVertex*> outermost;
    for (const Vec3& direction : directions) {
      outermost.insert(&*std::ranges::max_element(
          points, {}, [&](const RestVertex& p) { return p.position.dot(direction); }));
    }
    const Affine to_local = rest_model[j].inverse();
    for (const RestVertex* point : outermost) {
      joint.skin_local.push_back(to_local * point->position);
      joint.skin_give.push_back(std::clamp(point->give, 0.0f, 1.0f));
    }
  }
}

}  // namespace footfall
