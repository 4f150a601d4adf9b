#include <algorithm>
#include <limits>
#include <set>

#include "absl/strings/str_cat.h"
#include "client/assets/export/parts.h"

namespace footfall::gltf {
namespace {

bool IsTextured(const Material& material) {
  return material.base_color_texture || material.normal_texture || material.emissive_texture;
}

Json AddVertices(Document& document, const Mesh& mesh, bool textured) {
  Json attributes;
  const auto add = [&](const std::string& name, const auto& vectors) {
    if (vectors.empty()) return;
    attributes[name] = AddAccessor(document, Flattened(vectors), vectors[0].size(), Use::kVertices);
  };
  add("POSITION", mesh.positions);
  add("NORMAL", mesh.normals);
  add("COLOR_0", mesh.colors);
  add("JOINTS_0", mesh.slots);
  add("WEIGHTS_0", mesh.weights);
  for (size_t set = 0; set < mesh.texcoords.size(); ++set) {
    add(absl::StrCat("TEXCOORD_", set), mesh.texcoords[set]);
  }
  if (textured && mesh.texcoords.empty()) {
    add("TEXCOORD_0", std::vector<std::array<float, 2>>(mesh.positions.size()));
  }
  return attributes;
}

size_t AddIndices(Document& document, const Mesh& mesh) {
  if (mesh.positions.size() > std::numeric_limits<uint16_t>::max()) {
    return AddAccessor(document, mesh.indices, 1, Use::kIndices);
  }
  const std::vector<uint16_t> narrow(mesh.indices.begin(), mesh.indices.end());
  return AddAccessor(document, narrow, 1, Use::kIndices);
}

size_t AddSkin(Document& document, const Mesh& mesh) {
  Json skin;
  std::set<int> bound;
  for (const auto& [joint, inverse_bind] : mesh.bindings) {
    Append(skin, "joints", bound.insert(joint).second ? joint : AddStandIn(document.json, joint));
  }
  skin["inverseBindMatrices"] = AddInverseBinds(document, mesh.bindings);
  return Append(document.json, "skins", std::move(skin));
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
         std::ranges::all_of(mesh.texcoords, none_or_all) && none_or_all(mesh.colors) &&
         std::ranges::all_of(mesh.slots, is_bound) && std::ranges::all_of(mesh.bindings, has_joint);
}

void AddMesh(Document& document, const Model& model, const Mesh& mesh) {
  const bool has_material = mesh.material >= 0 && mesh.material < std::ssize(model.materials);
  Json out = {{"name", mesh.name}};
  Json primitive = {
      {"indices", AddIndices(document, mesh)},
      {"attributes",
       AddVertices(document, mesh, has_material && IsTextured(model.materials[mesh.material]))}};
  if (has_material) primitive["material"] = mesh.material;
  for (const auto& [name, offsets] : mesh.morph_targets) {
    Append(primitive, "targets",
           {{"POSITION", AddAccessor(document, Flattened(offsets), 3, Use::kVertices)}});
    Append(out["extras"], "targetNames", name);
  }
  Append(out, "primitives", std::move(primitive));

  // A skinned mesh ignores its node's transform, so the node stands at the top of the scene.
  const Json node = {{"name", mesh.name},
                     {"skin", AddSkin(document, mesh)},
                     {"mesh", Append(document.json, "meshes", std::move(out))}};
  const size_t index = Append(document.json, "nodes", node);
  Append(document.json["scenes"][0], "nodes", index);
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
