#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "absl/strings/str_cat.h"
#include "client/assets/export/document.h"

namespace footfall::gltf {
namespace {

using Attributes = std::map<std::string, int>;

// Lays vectors end to end, with 0 in place of any value that is not finite.
template <typename Vector>
std::vector<float> Flattened(const std::vector<Vector>& vectors) {
  std::vector<float> values;
  for (const Vector& vector : vectors) {
    for (const float value : vector) values.push_back(std::isfinite(value) ? value : 0);
  }
  return values;
}

std::vector<Vec3> UnitNormals(std::vector<Vec3> normals) {
  for (Vec3& normal : normals) {
    normal = std::isnormal(normal.squaredNorm()) ? normal.normalized() : Vec3::UnitY();
  }
  return normals;
}

bool IsTextured(const Material& material) {
  return material.base_color_texture || material.normal_texture || material.occlusion_texture ||
         material.metallic_roughness_texture || material.emissive_texture;
}

// glTF wants each joint once, weights that sum to 1, and slot 0 wherever the weight is 0.
void MendInfluences(std::span<uint16_t, 4> slots, std::span<float, 4> weights) {
  for (size_t i = 0; i < slots.size(); ++i) {
    const float weight = std::isnormal(weights[i]) ? std::max(weights[i], 0.f) : 0;
    weights[i] = 0;
    weights[std::ranges::find(slots, slots[i]) - slots.begin()] += weight;
  }
  const float total = std::accumulate(weights.begin(), weights.end(), 0.f);
  if (total == 0) weights[0] = 1;
  for (size_t i = 0; i < slots.size(); ++i) {
    if (total > 0) weights[i] /= total;
    if (weights[i] == 0) slots[i] = 0;
  }
}

void AddInfluences(Document& document, const Mesh& mesh, Attributes& attributes) {
  std::vector<uint16_t> slots;
  std::vector<float> weights = Flattened(mesh.weights);
  for (const auto& own : mesh.slots) slots.insert(slots.end(), own.begin(), own.end());
  for (size_t i = 0; i < slots.size(); i += 4) {
    MendInfluences(std::span(slots).subspan(i).first<4>(),
                   std::span(weights).subspan(i).first<4>());
  }
  attributes["JOINTS_0"] = AddAccessor(document, slots, Element::kVec4, Use::kVertices);
  attributes["WEIGHTS_0"] = AddAccessor(document, weights, Element::kVec4, Use::kVertices);
}

Attributes AddVertices(Document& document, const Mesh& mesh, bool textured) {
  Attributes attributes;
  const auto add = [&](const char* name, const std::vector<float>& values, Element element) {
    if (!values.empty()) attributes[name] = AddAccessor(document, values, element, Use::kVertices);
  };
  attributes["POSITION"] =
      AddBoundedAccessor(document, Flattened(mesh.positions), Element::kVec3, Use::kVertices);
  add("NORMAL", Flattened(UnitNormals(mesh.normals)), Element::kVec3);

  std::vector<float> texcoords = Flattened(mesh.texcoords);
  if (textured) texcoords.resize(2 * mesh.positions.size());
  add("TEXCOORD_0", texcoords, Element::kVec2);

  std::vector<float> colors = Flattened(mesh.colors);
  for (float& channel : colors) channel = std::clamp(channel, 0.f, 1.f);
  add("COLOR_0", colors, Element::kVec4);
  AddInfluences(document, mesh, attributes);
  return attributes;
}

int AddIndices(Document& document, const Mesh& mesh) {
  if (mesh.positions.size() > std::numeric_limits<uint16_t>::max()) {
    return AddAccessor(document, mesh.indices, Element::kScalar, Use::kIndices);
  }
  const std::vector<uint16_t> narrow(mesh.indices.begin(), mesh.indices.end());
  return AddAccessor(document, narrow, Element::kScalar, Use::kIndices);
}

// A skin may list a node only once, so a joint that is bound twice lends a child in its own place.
int AddStandIn(Document& document, int joint) {
  tinygltf::Node node;
  node.name = absl::StrCat("footfall_binding_", document.nodes.size());
  const int index = Append(document.nodes, std::move(node));
  document.nodes[joint].children.push_back(index);
  return index;
}

int AddSkin(Document& document, const Mesh& mesh) {
  tinygltf::Skin skin;
  std::set<int> bound;
  std::vector<Eigen::Vector4f> columns;
  for (const auto& [joint, inverse_bind] : mesh.bindings) {
    skin.joints.push_back(bound.insert(joint).second ? joint : AddStandIn(document, joint));
    for (int i = 0; i < 4; ++i) {
      columns.emplace_back(inverse_bind(0, i), inverse_bind(1, i), inverse_bind(2, i),
                           i == 3 ? 1.f : 0.f);
    }
  }
  skin.inverseBindMatrices = AddAccessor(document, Flattened(columns), Element::kMat4);
  return Append(document.skins, std::move(skin));
}

bool IsWhole(const Mesh& mesh, const Skeleton& skeleton) {
  const size_t count = mesh.positions.size();
  const auto none_or_all = [&](const auto& list) { return list.empty() || list.size() == count; };
  const auto is_bound = [&](const auto& slots) {
    return std::ranges::max(slots) < mesh.bindings.size();
  };
  const auto has_joint = [&](const Mesh::Binding& binding) {
    return binding.joint >= 0 && binding.joint < skeleton.size();
  };
  return mesh.indices.size() % 3 == 0 && std::ranges::max(mesh.indices) < count &&
         mesh.slots.size() == count && mesh.weights.size() == count && none_or_all(mesh.normals) &&
         none_or_all(mesh.texcoords) && none_or_all(mesh.colors) &&
         std::ranges::all_of(mesh.slots, is_bound) && std::ranges::all_of(mesh.bindings, has_joint);
}

void AddMesh(Document& document, const Model& model, const Mesh& mesh) {
  const bool has_material = mesh.material >= 0 && mesh.material < std::ssize(model.materials);
  tinygltf::Mesh triangles;
  triangles.name = ValidUtf8(mesh.name);
  tinygltf::Primitive& primitive = triangles.primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.material = has_material ? mesh.material : -1;
  primitive.indices = AddIndices(document, mesh);
  primitive.attributes =
      AddVertices(document, mesh, has_material && IsTextured(model.materials[mesh.material]));

  // A skinned mesh ignores its node's transform, so the node stands at the top of the scene.
  tinygltf::Node node;
  node.name = triangles.name;
  node.skin = AddSkin(document, mesh);
  node.mesh = Append(document.meshes, std::move(triangles));
  document.scenes[0].nodes.push_back(Append(document.nodes, std::move(node)));
}

}  // namespace

absl::Status AddMeshes(Document& document, const Model& model) {
  for (const Mesh& mesh : model.meshes) {
    if (mesh.indices.empty()) continue;
    if (!IsWhole(mesh, model.skeleton)) {
      return absl::InvalidArgumentError(
          absl::StrCat("mesh \"", mesh.name, "\" refers to vertices or joints that it lacks"));
    }
    AddMesh(document, model, mesh);
  }
  return absl::OkStatus();
}

}  // namespace footfall::gltf
