#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/assets/export/parts.h"
#include "client/assets/precise_affine.h"

namespace footfall::gltf {
namespace {

// Changes every number that stands for a node.
void RenumberNodes(Json& json, const std::vector<size_t>& new_index) {
  const auto renumber = [&](Json& object, const char* key) {
    if (!object.contains(key)) return;
    for (Json& index : object[key]) {  // One number, or a list of them.
      if (index.is_number() && index >= 0 && index < new_index.size())
        index = new_index[Whole(index)];
    }
  };
  const auto renumber_in = [&](Json& owner, const char* extension, const char* key) {
    if (!Member(owner, "extensions").contains(extension)) return;
    ForEachObject(owner["extensions"][extension], [&](Json& object) { renumber(object, key); });
  };
  for (Json& scene : Items(json, "scenes")) renumber(scene, "nodes");
  for (Json& skin : Items(json, "skins")) renumber(skin, "joints");
  for (Json& node : Items(json, "nodes")) {
    renumber(node, "children");
    renumber_in(node, "MSFT_lod", "ids");
    renumber_in(node, "VRMC_node_constraint", "source");
  }
  renumber_in(json, "VRMC_springBone", "center");
  ForEachObject(json, [&](Json& object) {
    renumber(object, "node");  // Animations call it so, and so do most extensions.
    if (!Member(object, "pointer").is_string()) return;
    std::vector<std::string> steps = absl::StrSplit(object["pointer"].get<std::string>(), '/');
    size_t index = 0;
    if (steps.size() > 2 && steps[1] == "nodes" && absl::SimpleAtoi(steps[2], &index) &&
        index < new_index.size()) {
      steps[2] = std::to_string(new_index[index]);
      object["pointer"] = absl::StrJoin(steps, "/");
    }
  });
}

}  // namespace

void PutJointsFirst(Document& document, const Skeleton& skeleton,
                    std::span<const int> joint_nodes) {
  Json& json = document.json;
  constexpr size_t kUnplaced = -1;
  std::vector<size_t> new_index(json["nodes"].size(), kUnplaced);
  for (size_t j = 0; j < joint_nodes.size(); ++j) new_index[joint_nodes[j]] = j;
  size_t count = skeleton.size() + 1;
  for (size_t& index : new_index) {
    if (index == kUnplaced) index = count++;
  }
  RenumberNodes(json, new_index);

  Json nodes(count, Json::object());
  for (size_t i = 0; i < new_index.size(); ++i) nodes[new_index[i]] = std::move(json["nodes"][i]);
  for (size_t j = 0; j < skeleton.joints.size(); ++j) {
    const Joint& joint = skeleton.joints[j];
    nodes[j]["name"] = joint.name;
    if (j < joint_nodes.size()) continue;
    SetTransformOfNode(nodes[j], joint.rest_local);
    if (joint.parent != kNoJoint) Append(nodes[joint.parent], "children", j);
  }
  json["nodes"] = std::move(nodes);
}

size_t AddStandIn(Json& json, size_t joint) {
  const size_t index =
      Append(json, "nodes", {{"name", absl::StrCat("footfall_binding_", json["nodes"].size())}});
  Append(json["nodes"][joint], "children", index);
  return index;
}

Transform TransformOfNode(const Json& node) {
  if (node.contains("matrix")) {
    const Eigen::Matrix4f matrix = VectorOf<16>(node["matrix"]).reshaped(4, 4);
    return ToTransform(PreciseAffine(matrix.topRows<3>().cast<double>()));
  }
  Transform transform;
  if (node.contains("translation")) transform.translation = VectorOf<3>(node["translation"]);
  if (node.contains("rotation")) transform.rotation = VectorOf<4>(node["rotation"]).normalized();
  if (node.contains("scale")) transform.scale = VectorOf<3>(node["scale"]);
  return transform;
}

void SetTransformOfNode(Json& node, const Transform& transform) {
  node.erase("matrix");
  node.erase("scale");
  node["translation"] = ListOf(transform.translation);
  node["rotation"] = ListOf(transform.rotation.normalized().coeffs());
  if (transform.scale != Vec3::Ones()) node["scale"] = ListOf(transform.scale);
}

}  // namespace footfall::gltf
