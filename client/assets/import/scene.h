// A model file's nodes, meshes and animations, in one form for every format.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/import/keys.h"
#include "client/assets/model.h"
#include "client/assets/model_file.h"
#include "client/assets/precise_affine.h"

namespace footfall {

inline constexpr size_t kMaxSceneNodes = 100'000;
inline constexpr size_t kMaxSceneMeshes = 1'000'000;  // These three count every instance.
inline constexpr size_t kMaxSceneVertices = 20'000'000;
inline constexpr size_t kMaxSceneTriangles = 40'000'000;
inline constexpr size_t kMaxSceneKeys = 50'000'000;

struct SceneNode {
  std::string name;
  int parent = -1;
  PreciseAffine local = PreciseAffine::Identity();
  PreciseAffine to_scene;  // Into metres with +Y up, as far as the file states its conventions.
  bool holds_mesh = false;
  bool is_camera_or_light = false;
  bool is_made_up = false;  // A root that only gathers the file's top nodes.
  int gltf_index = -1;
};

// One instance of a mesh. Its bindings name nodes, and its weights are as the file has them.
struct SceneMesh {
  int node = 0;
  Mesh mesh;
};

struct SceneAnimation {
  std::string name;
  std::map<int, NodeKeys> nodes;
};

struct Scene {
  // Each of these keeps to the limits. A node's `to_scene` is worked out here.
  absl::Status AddNode(SceneNode node);
  absl::Status AddMesh(int node, Mesh mesh);
  absl::Status CountKeys(size_t count);

  // The space that a node's `local` leads into.
  const PreciseAffine& Above(const SceneNode& node) const {
    return node.parent < 0 ? conventions : nodes[node.parent].to_scene;
  }

  std::filesystem::path path;
  std::string format;  // The extension, in lower case and with its dot.
  PreciseAffine conventions = PreciseAffine::Identity();
  std::vector<SceneNode> nodes;  // Depth first from one root, so parents come first.
  std::vector<SceneMesh> meshes;
  std::vector<SceneAnimation> animations;
  std::map<std::string, int> human_bones;  // The node of each bone in a VRM's humanoid map.
  Model model;  // What a reader settles by itself: materials, warnings and the like.
  size_t vertex_count = 0;
  size_t triangle_count = 0;
  size_t key_count = 0;
};

// Whether ReadScene reads it.
bool IsSceneFormat(std::string_view format);

// Reads the bytes of a glTF, GLB, VRM, FBX or BVH file, with faces cut into triangles. `path` gives
// the format, and the folder of other files that it names. Errors leave out the path.
absl::StatusOr<Scene> ReadScene(std::string_view bytes, const std::filesystem::path& path);

// The readers that it chooses from.
absl::Status ReadGltf(std::string_view bytes, Scene& scene);
absl::Status ReadFbx(std::string_view bytes, Scene& scene);
absl::Status ReadBvh(std::string_view bytes, Scene& scene);

}  // namespace footfall
