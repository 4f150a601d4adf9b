#include "core/skeleton/skin_points.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>
#include <span>

#include "core/check_numbers.h"
#include "core/status_macros.h"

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

using RestVertex = SkinMeter::RestVertex;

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

absl::Status NormalizeVertex(Skin& skin, size_t v) {
  if (!skin.positions[v].allFinite()) return FieldError("position", "not finite");
  float sum = 0;
  for (size_t i = 0; i < skin.weights[v].size(); ++i) {
    const float weight = skin.weights[v][i];
    FOOTFALL_RETURN_IF_ERROR(InRange("weights", weight, 0.0f, 1e6f));
    if (weight > 0 && skin.slots[v][i] >= skin.bindings.size()) {
      return FieldError("slots", skin.slots[v][i], ", but there are ", skin.bindings.size());
    }
    sum += weight;
  }
  if (sum == 0) return absl::OkStatus();
  if (std::abs(sum - 1) < 1e-4f) return absl::OkStatus();  // So that it gives its model's rig id.
  for (float& weight : skin.weights[v]) weight /= sum;
  return absl::OkStatus();
}

}  // namespace

absl::Status NormalizeSkin(Skin& skin, const Skeleton& skeleton) {
  for (size_t i = 0; i < skin.bindings.size(); ++i) {
    const auto& [joint, inverse_bind] = skin.bindings[i];
    FOOTFALL_RETURN_IF_ERROR(
        InRange(absl::StrCat("joints[", i, "]"), joint, 0, skeleton.size() - 1));
    if (!inverse_bind.matrix().allFinite())
      return FieldError(absl::StrCat("inverse_binds[", i, "]"), "not finite");
  }
  for (size_t v = 0; v < skin.positions.size(); ++v) {
    FOOTFALL_RETURN_IF_ERROR(InItem("vertices", v, NormalizeVertex(skin, v)));
  }
  return absl::OkStatus();
}

SkinMeter::SkinMeter(Skeleton& skeleton)
    : skeleton_(skeleton), rest_model_(RestModel(skeleton)), by_joint_(rest_model_.size()) {}

void SkinMeter::Add(const Skin& skin) {
  for (size_t v = 0; v < skin.positions.size(); ++v) {
    const std::array<float, 4>& weights = skin.weights[v];
    const auto heaviest = std::ranges::max_element(weights) - weights.begin();
    if (weights[heaviest] == 0) continue;
    const int owner = skin.bindings[skin.slots[v][heaviest]].joint;
    RestVertex vertex = {Vec3::Zero(), 0};
    for (size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      const Skin::Binding& binding = skin.bindings[skin.slots[v][i]];
      const Vec3 local = binding.inverse_bind * skin.positions[v];
      vertex.position += weights[i] * (rest_model_[binding.joint] * local);
      if (!IsUnder(skeleton_, binding.joint, owner)) vertex.give += weights[i];
    }
    by_joint_[owner].push_back(vertex);
  }
}

void SkinMeter::Finish() {
  const std::vector<Vec3> directions = LatticeDirections();
  for (size_t j = 0; j < by_joint_.size(); ++j) {
    const std::vector<RestVertex>& points = by_joint_[j];
    Joint& joint = skeleton_.joints[j];
    joint.skin_local.clear();
    joint.skin_give.clear();
    if (points.empty()) continue;
    const Affine to_local = rest_model_[j].inverse();
    for (const size_t index : Outermost(points, directions)) {
      joint.skin_local.push_back(to_local * points[index].position);
      joint.skin_give.push_back(std::clamp(points[index].give, 0.0f, 1.0f));
    }
  }
}

}  // namespace footfall
