#include "client/assets/import/scene.h"

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <fstream>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "core/skeleton/skeleton.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Assimp's own validation refuses repeated bone names and empty meshes, which real files have.
constexpr unsigned kPostProcessing = aiProcess_Triangulate;

absl::Status Unreadable(const Assimp::Importer& importer) {
  constexpr size_t kMaxReasonBytes = 300;
  std::string reason =
      absl::StrReplaceAll(importer.GetErrorString(), {{AI_MEMORYIO_MAGIC_FILENAME ".bvh:", "line "},
                                                      {AI_MEMORYIO_MAGIC_FILENAME, "model"}})
          .substr(0, kMaxReasonBytes);
  std::ranges::replace_if(
      reason, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return absl::InvalidArgumentError(absl::StrCat("the file is truncated or damaged: ", reason));
}

// Assimp offers a file that its own reader declines to all the others, and some take any text.
void KeepReadersOf(const std::string& extension, Assimp::Importer& importer) {
  for (size_t i = importer.GetImporterCount(); i > 0; --i) {
    std::set<std::string> extensions;
    importer.GetImporter(i - 1)->GetExtensionList(extensions);
    if (extensions.contains(extension)) continue;
    const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(i - 1));
    importer.UnregisterLoader(reader.get());
  }
}

// Assimp picks its reader by extension, and knows neither ".vrm" nor a byte order mark.
absl::Status ReadFromMemory(const Scene& scene, Assimp::Importer& importer) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string file, ReadModelBytes(scene.path));
  const bool bvh = scene.format == ".bvh";
  const absl::string_view bytes = absl::StripPrefix(file, "\xEF\xBB\xBF");
  // The reader recurses at each brace.
  if (const auto joints = bvh ? std::ranges::count(bytes, '{') : 0; joints > kMaxJoints) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the skeleton has %d joints; the limit is %d", joints, kMaxJoints));
  }
  importer.ReadFileFromMemory(bytes.data(), bytes.size(), kPostProcessing, bvh ? "bvh" : "glb");
  return absl::OkStatus();
}

// FBX states its unit, in centimetres, and which of its axes are right, up and front.
PreciseAffine FbxConventions(const aiMetadata& settings) {
  const auto axis = [&](const std::string& key, int32_t index) -> Point {
    int32_t sign = 1;
    settings.Get(key, index);
    settings.Get(key + "Sign", sign);
    return Point::Unit(std::clamp(index, 0, 2)) * (sign < 0 ? -1 : 1);
  };
  const Point up = axis("UpAxis", 1);
  const Point front = axis("FrontAxis", 2);
  PreciseAffine to_scene = PreciseAffine::Identity();
  if (up.dot(front) == 0) {
    to_scene.linear() << up.cross(front).transpose(), up.transpose(), front.transpose();
  }
  float unit_cm = 1;
  settings.Get("UnitScaleFactor", unit_cm);
  return to_scene.prescale(unit_cm > 0 ? unit_cm / 100.0 : 0.01);
}

absl::Status ListNodes(Scene& scene) {
  const aiScene& source = *scene.source;
  const PreciseAffine conventions = scene.format == ".fbx" && source.mMetaData != nullptr
                                        ? FbxConventions(*source.mMetaData)
                                        : PreciseAffine::Identity();
  size_t vertices = 0;
  std::vector<std::pair<const aiNode*, int>> pending = {{source.mRootNode, -1}};
  while (!pending.empty()) {
    const auto [node, parent] = pending.back();
    pending.pop_back();
    const PreciseAffine& above = parent < 0 ? conventions : scene.nodes[parent].to_scene;
    const PreciseAffine to_scene = above * ToAffine(node->mTransformation);
    if (!to_scene.matrix().allFinite()) {
      return absl::InvalidArgumentError(
          absl::StrFormat("the transform of node \"%s\" is not finite", node->mName.C_Str()));
    }
    for (unsigned i = node->mNumChildren; i > 0; --i) {
      pending.emplace_back(node->mChildren[i - 1], static_cast<int>(scene.nodes.size()));
    }
    scene.nodes.push_back({node, parent, to_scene});
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
      if (mesh >= source.mNumMeshes) return absl::InvalidArgumentError("a node's mesh is missing");
      vertices += source.mMeshes[mesh]->mNumVertices;
    }
    if (scene.nodes.size() > kMaxSceneNodes || vertices > kMaxSceneVertices) {
      return absl::InvalidArgumentError(
          absl::StrFormat("the scene is over the limit of %d nodes and %d vertices", kMaxSceneNodes,
                          kMaxSceneVertices));
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::string FormatOf(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

bool IsSceneFormat(std::string_view format) {
  return std::ranges::count(std::array{".gltf", ".glb", ".vrm", ".fbx", ".bvh"}, format) > 0;
}

absl::Status CheckModelFile(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return absl::NotFoundError("no such file");
  const uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) return absl::InvalidArgumentError("it is not a regular file");
  if (bytes == 0) return absl::InvalidArgumentError("the file is empty");
  if (bytes > kMaxModelFileBytes) {
    return absl::InvalidArgumentError(absl::StrFormat("the file has %d bytes; the limit is %d MiB",
                                                      bytes, kMaxModelFileBytes >> 20));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadModelBytes(const std::filesystem::path& path) {
  FOOTFALL_RETURN_IF_ERROR(CheckModelFile(path));
  std::error_code error;
  std::string bytes(std::min(std::filesystem::file_size(path, error), kMaxModelFileBytes), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) {
    return absl::PermissionDeniedError("the file cannot be read");
  }
  return bytes;
}

absl::StatusOr<Scene> ReadScene(const std::filesystem::path& path) {
  FOOTFALL_RETURN_IF_ERROR(CheckModelFile(path));
  Scene scene{.path = path, .format = FormatOf(path)};
  if (!IsSceneFormat(scene.format)) {
    return absl::InvalidArgumentError("a model's name must end in .gltf, .glb, .vrm, .fbx or .bvh");
  }
  const auto importer = std::make_shared<Assimp::Importer>();
  KeepReadersOf(scene.format == ".vrm" ? "glb" : scene.format.substr(1), *importer);
  importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer->SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  if (scene.format == ".vrm" || scene.format == ".bvh") {
    FOOTFALL_RETURN_IF_ERROR(ReadFromMemory(scene, *importer));
  } else {
    importer->ReadFile(path.string(), kPostProcessing);
  }
  if (importer->GetScene() == nullptr) return Unreadable(*importer);
  scene.source = std::shared_ptr<const aiScene>(importer, importer->GetScene());
  if (scene.source->mRootNode == nullptr) return absl::InvalidArgumentError("it holds no scene");
  FOOTFALL_RETURN_IF_ERROR(ListNodes(scene));
  return scene;
}

absl::Status InFile(const std::string& path, const absl::Status& status) {
  return {status.code(), absl::StrCat(path, ": ", status.message())};
}

PreciseAffine ToAffine(const aiMatrix4x4& matrix) {
  PreciseAffine affine;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) affine(row, column) = matrix[row][column];
  }
  return affine;
}

}  // namespace footfall
