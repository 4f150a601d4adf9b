// A rigged model in memory, whether read from a file or made in code.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/clip_source.h"
#include "core/skeleton/skin_points.h"

namespace footfall {

namespace gltf {
struct Document;
}

struct Texture {
  std::string name;
  std::string mime_type;  // "image/png" or "image/jpeg".
  std::string bytes;
};

struct Material {
  std::string name;
  std::array<float, 4> base_color = {1, 1, 1, 1};  // Linear.
  std::array<float, 3> emissive = {0, 0, 0};
  float metallic = 0;
  float roughness = 0.8f;
  // Indices into the model's textures.
  std::optional<int> base_color_texture;
  std::optional<int> normal_texture;
  std::optional<int> emissive_texture;
};

// Triangles of one material. Every mesh is skinned: a prop follows its joint with full weight.
struct Mesh : Skin {
  struct MorphTarget {
    std::string name;
    std::vector<Vec3> offsets;  // One per position.
  };

  std::string name;
  int material = 0;
  bool is_scenery = false;  // In its file, it is neither skinned nor under a joint.
  std::vector<uint32_t> indices;
  // One per position, or none.
  std::vector<Vec3> normals;
  std::vector<std::array<float, 4>> colors;
  // Each set has one per position, with glTF's origin, at the top left.
  std::vector<std::vector<std::array<float, 2>>> texcoords;
  std::vector<MorphTarget> morph_targets;
};

struct ModelClip {
  ClipSource source;                  // Its name is unique in the model.
  std::vector<std::string> warnings;  // For whoever plays it: what was left out on reading.
};

struct Model {
  std::string name;
  Skeleton skeleton;  // Valid, with its skin points measured.
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<ModelClip> clips;
  std::vector<std::string> warnings;  // What was left out or mended on reading.
  std::string spec_json;              // The rig spec that a built-in creature brings, or empty.
  RigSpec humanoid;                   // What a VRM's humanoid map says. See `WithHumanoid`.

  // A model from glTF keeps its file, to be baked whole. Its looks are in there, so it has no
  // materials, and its meshes have only their shape and skin.
  std::shared_ptr<const gltf::Document> document;
  std::vector<int> joint_nodes;        // Each joint's node in that. Joints past its end were added.
  std::vector<std::string> not_baked;  // What the file has that baking cannot carry over.
};

// Reads a glTF, GLB, VRM, FBX or BVH file, or makes the built-in creature of that name.
absl::StatusOr<Model> LoadModel(const std::string& path_or_name);

// The same for a file's bytes. `path` gives the format, and the folder of other files that it
// names. Errors leave it out.
absl::StatusOr<Model> ParseModel(std::string_view bytes, const std::filesystem::path& path);

}  // namespace footfall
