// Fills a scene from glTF 2.0, and from VRM, which is glTF with a humanoid map.
#include <algorithm>
#include <memory>
#include <numeric>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/assets/gltf/unpack.h"
#include "client/assets/import/gltf_keys.h"
#include "client/assets/import/meshes.h"
#include "client/assets/import/scene.h"
#include "core/status_macros.h"

namespace footfall {
namespace gltf {
namespace {

enum PrimitiveMode { kTriangles = 4, kTriangleStrip = 5, kTriangleFan = 6 };

// In floats and in this order, since a rig's id is a hash of the bits.
PreciseAffine LocalTransform(const Json& node) {
  Eigen::Affine3f part;
  Eigen::Matrix4f local = Eigen::Matrix4f::Identity();
  if (node.contains("matrix")) {
    local = VectorOf<16>(node["matrix"]).reshaped(4, 4);
  } else {
    if (node.contains("translation")) {
      local *= (part = Eigen::Translation3f(VectorOf<3>(node["translation"]))).matrix();
    }
    if (node.contains("rotation")) local *= (part = Quat(VectorOf<4>(node["rotation"]))).matrix();
    if (node.contains("scale"))
      local *= (part = Eigen::Scaling(VectorOf<3>(node["scale"]))).matrix();
  }
  return PreciseAffine(local.topRows<3>().cast<double>());
}

std::vector<uint32_t> ToTriangles(std::vector<uint32_t> corners, size_t mode) {
  if (mode == kTriangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<uint32_t> triangles;
  for (size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == kTriangleStrip) {
      triangles.insert(triangles.end(),
                       {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    } else if (mode == kTriangleFan) {
      triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
    }
  }
  return triangles;
}

// Buffers are laid out anew in baking, so an extension that points into one would be wrong.
void DropExtensionsOfBuffers(Json& json, Model& model) {
  std::set<std::string> dropped;
  ForEachObject(json, [&](Json& object) {
    if (!Member(object, "extensions").is_object()) return;
    std::erase_if(object["extensions"].get_ref<Json::object_t&>(), [&](const auto& extension) {
      if (!extension.second.contains("buffer")) return false;
      dropped.insert(extension.first);
      return true;
    });
  });
  for (const std::string& name : dropped) {
    model.not_baked.push_back(absl::StrCat("the extension ", name, ", which points into a buffer"));
  }
}

class SceneReader {
 public:
  SceneReader(Document& document, Scene& scene)
      : document_(document),
        json_(document.json),
        scene_(scene),
        scene_nodes_(Member(json_, "nodes").size(), -1) {}

  absl::Status Read() {
    FOOTFALL_RETURN_IF_ERROR(ReadNodes());
    for (int n = 0; n < std::ssize(scene_.nodes); ++n) {
      if (!scene_.nodes[n].is_made_up) FOOTFALL_RETURN_IF_ERROR(ReadMeshes(n));
    }
    ReadHumanoid();
    return ReadAnimations(document_, scene_nodes_, scene_);
  }

 private:
  absl::Status ReadNodes() {
    std::vector<size_t> tops;
    for (const Json& top : Member(ItemAt(json_, "scenes", json_.at("scene")), "nodes")) {
      tops.push_back(IndexIn(json_, "nodes", top));
    }
    if (tops.size() != 1) FOOTFALL_RETURN_IF_ERROR(scene_.AddNode({.is_made_up = true}));
    std::vector<std::pair<size_t, int>> pending;
    for (size_t i = tops.size(); i-- > 0;) pending.emplace_back(tops[i], tops.size() == 1 ? -1 : 0);
    while (!pending.empty()) {
      const auto [index, parent] = pending.back();
      pending.pop_back();
      const Json& node = json_["nodes"].at(index);
      if (scene_nodes_[index] >= 0) Refuse(node, "it is in the scene twice");
      scene_nodes_[index] = static_cast<int>(scene_.nodes.size());
      const std::string name = node.value("name", "");
      FOOTFALL_RETURN_IF_ERROR(scene_.AddNode(
          {.name = name.empty() ? absl::StrCat("nodes[", index, "]") : name,
           .parent = parent,
           .local = LocalTransform(node),
           .is_camera_or_light = node.contains("camera") ||
                                 Member(node, "extensions").contains("KHR_lights_punctual"),
           .gltf_index = static_cast<int>(index)}));
      const Json& children = Member(node, "children");
      for (size_t i = children.size(); i-- > 0;) {
        pending.emplace_back(IndexIn(json_, "nodes", children.at(i)), scene_nodes_[index]);
      }
    }
    return absl::OkStatus();
  }

  int SceneNodeAt(const Json& index) const {
    const int node = scene_nodes_[IndexIn(json_, "nodes", index)];
    if (node < 0) Refuse(index, "this bone is not in the scene; export it with its skeleton");
    return node;
  }

  // Without inverse bind matrices, each is the identity.
  std::vector<Mesh::Binding> ReadSkin(const Json& skin) {
    std::vector<Mesh::Binding> bindings;
    for (const Json& joint : skin.at("joints")) bindings.push_back({SceneNodeAt(joint)});
    if (!skin.contains("inverseBindMatrices")) return bindings;
    const std::vector<float> matrices =
        ReadAccessor<float>(document_, skin["inverseBindMatrices"], 16);
    if (matrices.size() < 16 * bindings.size()) Refuse(skin, "it has fewer matrices than joints");
    for (size_t i = 0; i < bindings.size(); ++i) {
      bindings[i].inverse_bind.matrix() = Eigen::Matrix4f(&matrices[16 * i]).topRows<3>();
    }
    return bindings;
  }

  void ReadWeights(const Json& attributes, Mesh& mesh) {
    const Influences all = ReadInfluences(document_, attributes);
    if (all.per_vertex == 0) return;
    std::vector<std::pair<uint32_t, float>> own(all.per_vertex);
    for (size_t v = 0; v < mesh.positions.size(); ++v) {
      for (size_t i = 0; i < own.size(); ++i) {
        own[i] = {all.slots[v * own.size() + i], all.weights[v * own.size() + i]};
      }
      std::ranges::sort(own, {}, [](const auto& influence) { return influence.first; });
      for (const auto& [slot, weight] : own) {
        if (slot < mesh.bindings.size()) AddInfluence(v, slot, weight, mesh);
      }
    }
  }

  void ReadGeometry(const Json& primitive, Mesh& mesh) {
    const Json& attributes = primitive.at("attributes");
    if (!attributes.contains("POSITION")) return;
    const size_t count = Whole(ItemAt(json_, "accessors", attributes["POSITION"]).at("count"));
    if (count > kMaxSceneVertices) {
      Refuse(primitive, absl::StrCat("it is over the limit of ", kMaxSceneVertices, " vertices"));
    }
    const std::vector<float> positions = ReadAccessor<float>(document_, attributes["POSITION"], 3);
    document_.budget.Charge(primitive, count * (sizeof mesh.slots[0] + sizeof mesh.weights[0]));
    mesh.positions.reserve(count);
    for (size_t v = 0; v < count; ++v) mesh.positions.emplace_back(&positions[3 * v]);
    mesh.slots.resize(count);
    mesh.weights.resize(count);
    if (!mesh.bindings.empty()) ReadWeights(attributes, mesh);

    std::vector<uint32_t> corners;
    if (primitive.contains("indices")) {
      corners = ReadAccessor<uint32_t>(document_, primitive["indices"], 1);
    } else {
      corners.resize(count);
      std::iota(corners.begin(), corners.end(), 0);
    }
    mesh.indices = ToTriangles(std::move(corners), WholeOr(primitive, "mode", kTriangles));
  }

  // A skin without inverse binds says that each vertex is in its joints' own space. Some leave them
  // out though the vertices are in the mesh's, which shows in how far they lie from their joints.
  // The document gets the matrices either way.
  void SettleInverseBinds(int n, std::span<SceneMesh> parts, Json& skin) {
    std::vector<Mesh::Binding> in_place = parts.front().mesh.bindings;
    for (auto& [joint, bind] : in_place) {
      bind = (scene_.nodes[joint].to_scene.inverse() * scene_.nodes[n].to_scene).cast<float>();
    }
    double stated_reach = 0;
    double in_place_reach = 0;
    for (const auto& [node, mesh] : parts) {
      for (size_t v = 0; v < mesh.positions.size(); ++v) {
        stated_reach += mesh.positions[v].norm();
        in_place_reach += (in_place[mesh.slots[v][0]].inverse_bind * mesh.positions[v]).norm();
      }
    }
    if (in_place_reach < stated_reach / 2) {
      for (SceneMesh& part : parts) part.mesh.bindings = in_place;
      scene_.model.warnings.push_back(
          absl::StrCat("the skin of \"", scene_.nodes[n].name,
                       "\" has no inverse bind matrices, and is bound in the pose of its joints"));
    }
    skin["inverseBindMatrices"] = AddInverseBinds(document_, parts.front().mesh.bindings);
  }

  absl::Status ReadMeshes(int n) {
    const Json& node = json_["nodes"][scene_.nodes[n].gltf_index];
    if (!node.contains("mesh")) return absl::OkStatus();
    const Json& source = ItemAt(json_, "meshes", node["mesh"]);
    Mesh bound{.name = source.value("name", scene_.nodes[n].name)};
    if (node.contains("skin")) bound.bindings = ReadSkin(ItemAt(json_, "skins", node["skin"]));
    const size_t first = scene_.meshes.size();
    for (const Json& primitive : source.at("primitives")) {
      document_.budget.Charge(primitive,
                              bound.name.size() + bound.bindings.size() * sizeof(Mesh::Binding));
      Mesh mesh = bound;
      ReadGeometry(primitive, mesh);
      FOOTFALL_RETURN_IF_ERROR(scene_.AddMesh(n, std::move(mesh)));
    }
    if (bound.bindings.empty() || first == scene_.meshes.size()) return absl::OkStatus();
    Json& skin = document_.json["skins"][Whole(node["skin"])];
    if (!skin.contains("inverseBindMatrices")) {
      SettleInverseBinds(n, std::span(scene_.meshes).subspan(first), skin);
    }
    return absl::OkStatus();
  }

  // VRM 0 lists its bones and faces -Z. VRM 1 keys them by name, and faces +Z.
  void ReadHumanoid() {
    const Json& extensions = Member(json_, "extensions");
    const bool is_first = !extensions.contains("VRMC_vrm");
    const Json& vrm = Member(extensions, is_first ? "VRM" : "VRMC_vrm");
    if (vrm.is_null()) return;
    if (is_first) {
      scene_.model.not_baked.emplace_back("the extension VRM, whose version 0 cannot face +Z");
    }
    scene_.model.humanoid.up = Vec3::UnitY();
    scene_.model.humanoid.forward = Vec3(0, 0, is_first ? -1 : 1);
    for (const auto& [key, bone] : Member(Member(vrm, "humanoid"), "humanBones").items()) {
      const Json& node = Member(bone, "node");
      if (!node.is_number_unsigned()) continue;  // Exporters write -1 for a bone that is absent.
      scene_.human_bones[bone.value("bone", key)] = SceneNodeAt(node);
    }
  }

  Document& document_;
  const Json& json_;
  Scene& scene_;
  std::vector<int> scene_nodes_;  // For each of the file's nodes; -1 if it is in another scene.
};

}  // namespace
}  // namespace gltf

absl::Status ReadGltf(std::string_view bytes, Scene& scene) {
  return gltf::Guarded([&] {
    const auto document =
        std::make_shared<gltf::Document>(gltf::Unpack(bytes, scene.path, scene.model.warnings));
    gltf::DropExtensionsOfBuffers(document->json, scene.model);
    scene.model.document = document;
    return gltf::SceneReader(*document, scene).Read();
  });
}

}  // namespace footfall
