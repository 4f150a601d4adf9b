// A file as Assimp reads it, with its nodes in one list.
#pragma once

#include <assimp/scene.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/types.h"

namespace footfall {

inline constexpr uintmax_t kMaxModelFileBytes = uintmax_t{512} << 20;
inline constexpr size_t kMaxSceneNodes = 100'000;
inline constexpr size_t kMaxSceneVertices = 20'000'000;  // Counting every instance of a mesh.

using PreciseAffine = Eigen::Transform<double, 3, Eigen::AffineCompact, Eigen::DontAlign>;

struct SceneNode {
  const aiNode* source = nullptr;
  int parent = -1;
  PreciseAffine to_scene;  // Into metres with +Y up, as far as the file states its conventions.
};

struct Scene {
  std::filesystem::path path;
  std::string format;  // The extension, in lower case and with its dot.
  std::shared_ptr<const aiScene> source;
  std::vector<SceneNode> nodes;  // Depth first, so each parent is before its children.
};

// The extension of `path`, in lower case and with its dot.
std::string FormatOf(const std::filesystem::path& path);

// Whether ReadScene reads it.
bool IsSceneFormat(std::string_view format);

// Refuses a file that is missing, empty, oversized or not a regular file.
absl::Status CheckModelFile(const std::filesystem::path& path);

// Reads glTF, GLB, VRM, FBX or BVH, with faces cut into triangles. Errors leave out the path.
absl::StatusOr<Scene> ReadScene(const std::filesystem::path& path);

// A file's bytes, after CheckModelFile.
absl::StatusOr<std::string> ReadModelBytes(const std::filesystem::path& path);

// `status` with the file's name before its message.
absl::Status InFile(const std::string& path, const absl::Status& status);

PreciseAffine ToAffine(const aiMatrix4x4& matrix);
inline Vec3 ToVec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }

}  // namespace footfall
