#include "client/assets/import/gltf_keys.h"

#include <algorithm>

#include "core/status_macros.h"

namespace footfall::gltf {
namespace {

constexpr double kStepTakesS = 1e-3;

// One column for each value.
template <int kWidth>
using Columns = Eigen::Map<const Eigen::Matrix<float, kWidth, Eigen::Dynamic>>;

// The cubic Hermite spline of glTF's appendix C. Each key has a tangent before and after its value.
template <int kWidth>
Eigen::Vector<float, kWidth> SplineAfter(const Columns<kWidth>& keys, size_t key, float span_s,
                                         float t) {
  const Eigen::Vector4f basis(1 + t * t * (2 * t - 3), span_s * t * (t - 1) * (t - 1),
                              span_s * t * t * (t - 1), t * t * (3 - 2 * t));
  return keys.template middleCols<4>(3 * key + 1) * basis;
}

void AddKey(double time_s, const Vec3& value, Curve<Vec3>& keys) { keys.Add(time_s, value); }
void AddKey(double time_s, const Eigen::Vector4f& value, Curve<Quat>& keys) {
  keys.Add(time_s, Quat(value.normalized()));
}

template <int kWidth, typename Value>
Curve<Value> ReadSampler(Document& document, const Json& sampler) {
  const std::string interpolation = sampler.value("interpolation", "LINEAR");
  const bool is_spline = interpolation == "CUBICSPLINE";
  const bool is_step = interpolation == "STEP";
  const std::vector<float> times_s = ReadAccessor<float>(document, sampler.at("input"), 1);
  const std::vector<float> output = ReadAccessor<float>(document, sampler.at("output"), kWidth);
  if (output.size() < times_s.size() * kWidth * (is_spline ? 3 : 1)) {
    Refuse(sampler, "it has fewer values than times");
  }
  const Columns<kWidth> values(output.data(), kWidth, output.size() / kWidth);
  Curve<Value> keys;
  for (size_t i = 0; i < times_s.size(); ++i) {
    const Eigen::Vector<float, kWidth> value = values.col(is_spline ? 3 * i + 1 : i);
    AddKey(times_s[i], value, keys);
    if (i + 1 == times_s.size()) break;
    const double span_s = times_s[i + 1] - times_s[i];
    if (is_step && span_s > 0 && value != values.col(i + 1)) {
      AddKey(times_s[i + 1] - std::min(kStepTakesS, span_s / 2), value, keys);
    }
    if (!is_spline) continue;
    for (const double time_s : TimesBetween(times_s[0], times_s[i], times_s[i + 1])) {
      document.budget.Charge(sampler, sizeof time_s + sizeof value);
      AddKey(time_s, SplineAfter(values, i, span_s, (time_s - times_s[i]) / span_s), keys);
    }
  }
  return keys;
}

}  // namespace

absl::Status ReadAnimations(Document& document, const std::vector<int>& scene_nodes, Scene& scene) {
  const Json& json = document.json;
  for (const Json& source : Member(json, "animations")) {
    SceneAnimation animation{.name = source.value("name", "")};
    for (const Json& channel : Member(source, "channels")) {
      const Json& target = channel.at("target");
      if (!target.contains("node")) continue;
      const int node = scene_nodes[IndexIn(json, "nodes", target["node"])];
      const Json& path = target.at("path");
      if (node < 0 || (path != "translation" && path != "rotation" && path != "scale")) continue;
      const Json& sampler = ItemAt(source, "samplers", channel.at("sampler"));
      NodeKeys& keys = animation.nodes[node];
      if (path == "rotation") {
        keys.rotation = ReadSampler<4, Quat>(document, sampler);
      } else {
        (path == "scale" ? keys.scale : keys.translation) = ReadSampler<3, Vec3>(document, sampler);
      }
    }
    for (auto& [node, keys] : animation.nodes) {
      // The node's matrix does not say which of its axes the file mirrors.
      const Json& own = json["nodes"][scene.nodes[node].gltf_index];
      if (keys.scale.values.empty() && own.contains("scale")) {
        keys.scale.Add(0, VectorOf<3>(own["scale"]));
      }
      FOOTFALL_RETURN_IF_ERROR(scene.CountKeys(keys.size()));
    }
    scene.animations.push_back(std::move(animation));
  }
  return absl::OkStatus();
}

}  // namespace footfall::gltf
