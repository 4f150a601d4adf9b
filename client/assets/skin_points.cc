#include "client/assets/skin_points.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>
#include <span>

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

// The first of the points that lie furthest along each direction. Neighbours in a mesh lie close
// together, so the box around a run of them mostly shows that none is the one.
std::set<size_t> Outermost(std::span<const RestVertex> points, std::span<const Vec3> directions) {
  constexpr size_t kRun = 64;
  std::vector<float> furthest(directions.size(), std::numeric_limits<float>::lowest());
  std::vector<size_t> found(directions.size());
  for (size_t first = 0; first < points.size(); first += kRun) {
    const size_t end = std::min(first + kRun, points.size());
    Eigen::AlignedBox3f box;
    for (size_t i = first; i < end; ++i) box.extend(points[i].position);
    for (size_t d = 0; d < directions.size(); ++d) {
      const Vec3& direction = directions[d];
      const Vec3 corner = (direction.array() > 0).select(box.max(), box.min());
      if (corner.dot(direction) <= furthest[d]) continue;
      for (size_t i = first; i < end; ++i) {
        const float along = points[i].position.dot(direction);
        if (along > furthest[d]) furthest[d] = along, found[d] = i;
      }
    }
  }
  return {found.begin(), found.end()};
}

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
    const Affine to_local = rest_model[j].inverse();
    for (const size_t index : Outermost(points, directions)) {
      joint.skin_local.push_back(to_local * points[index].position);
      joint.skin_give.push_back(std::clamp(points[index].give, 0.0f, 1.0f));
    }
  }
}

}  // namespace footfall
