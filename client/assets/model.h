// A rigged model in memory, whether read from a file or made in code.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/layers/clip_source.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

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
  bool double_sided = false;
  std::string alpha_mode = "OPAQUE";
  float alpha_cutoff = 0.5f;
  // Indices into the model's textures.
  std::optional<int> base_color_texture;
  std::optional<int> normal_texture;
  std::optional<int> metallic_roughness_texture;
  std::optional<int> occlusion_texture;
  std::optional<int> emissive_texture;
};

// Triangles of one material. Every mesh is skinned: a prop follows its joint with full weight.
struct Mesh {
  // A joint that the mesh uses, and the map from the mesh's space into that joint's.
  struct Binding {
    int joint = kNoJoint;
    Affine inverse_bind = Affine::Identity();
  };

  std::string name;
  int material = 0;
  std::vector<Binding> bindings;
  std::vector<uint32_t> indices;
  std::vector<Vec3> positions;
  // One per position. Normals, texture coordinates and colours may also be empty.
  std::vector<std::array<uint16_t, 4>> slots;  // Into `bindings`.
  std::vector<std::array<float, 4>> weights;   // Summing to 1.
  std::vector<Vec3> normals;
  std::vector<std::array<float, 2>> texcoords;  // With glTF's origin, at the top left.
  std::vector<std::array<float, 4>> colors;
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
};

// Reads a glTF, GLB, VRM, FBX or BVH file, or makes the built-in creature of that name.
absl::StatusOr<Model> LoadModel(const std::string& path_or_name);

}  // namespace footfall
