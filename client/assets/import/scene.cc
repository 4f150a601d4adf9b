#include "client/assets/import/scene.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::Status CheckSceneLimit(size_t count, size_t limit, const char* things) {
  if (count <= limit) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("the scene is over the limit of %d %s", limit, things));
}

// Null if it has none.
const char* FaultOfMesh(const Mesh& mesh) {
  if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= mesh.positions.size()) {
    return "an index is past its last vertex";
  }
  for (const Vec3& position : mesh.positions) {
    if (!position.allFinite()) return "a position is not finite";
  }
  for (const Mesh::Binding& binding : mesh.bindings) {
    if (!binding.inverse_bind.matrix().allFinite()) return "a bind matrix is not finite";
  }
  return mesh.bindings.size() >= UINT16_MAX ? "it has too many bones" : nullptr;
}

}  // namespace

absl::Status Scene::AddNode(SceneNode node) {
  node.to_scene = Above(node) * node.local;
  if (!node.to_scene.matrix().allFinite()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the transform of node \"%s\" is not finite", node.name));
  }
  nodes.push_back(std::move(node));
  return CheckSceneLimit(nodes.size(), kMaxSceneNodes, "nodes");
}

absl::Status Scene::AddMesh(int node, Mesh mesh) {
  nodes[node].holds_mesh = true;
  if (const char* fault = FaultOfMesh(mesh)) {
    return absl::InvalidArgumentError(absl::StrFormat("mesh \"%s\": %s", mesh.name, fault));
  }
  vertex_count += mesh.positions.size();
  triangle_count += mesh.indices.size() / 3;
  meshes.push_back({node, std::move(mesh)});
  FOOTFALL_RETURN_IF_ERROR(CheckSceneLimit(meshes.size(), kMaxSceneMeshes, "meshes"));
  FOOTFALL_RETURN_IF_ERROR(CheckSceneLimit(vertex_count, kMaxSceneVertices, "vertices"));
  return CheckSceneLimit(triangle_count, kMaxSceneTriangles, "triangles");
}

absl::Status Scene::CountKeys(size_t count) {
  key_count += count;
  return CheckSceneLimit(key_count, kMaxSceneKeys, "keys");
}

bool IsSceneFormat(std::string_view format) {
  return std::ranges::count(std::array{".gltf", ".glb", ".vrm", ".fbx", ".bvh"}, format) > 0;
}

absl::StatusOr<Scene> ReadScene(std::string_view bytes, const std::filesystem::path& path) {
  Scene scene{.path = path, .format = FormatOf(path), .model = {.name = path.stem().string()}};
  if (!IsSceneFormat(scene.format)) {
    return absl::InvalidArgumentError("a model's name must end in .gltf, .glb, .vrm, .fbx or .bvh");
  }
  const auto read = scene.format == ".fbx" ? ReadFbx : scene.format == ".bvh" ? ReadBvh : ReadGltf;
  FOOTFALL_RETURN_IF_ERROR(read(bytes, scene));
  return scene;
}

}  // namespace footfall
