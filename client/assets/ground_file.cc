#include "client/assets/ground_file.h"

#include <span>

#include "client/assets/import/meshes.h"
#include "client/assets/import/obj.h"
#include "client/assets/import/scene.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::StatusOr<PreciseTriangles> SceneTriangles(const Scene& scene) {
  PreciseTriangles all;
  for (const SceneNode& node : scene.nodes) {
    const bool mirrored = node.to_scene.linear().determinant() < 0;
    for (const unsigned index : std::span(node.source->mMeshes, node.source->mNumMeshes)) {
      const aiMesh& mesh = *scene.source->mMeshes[index];
      FOOTFALL_ASSIGN_OR_RETURN(const std::vector<uint32_t> corners, TriangleIndices(mesh));
      if (corners.empty()) continue;
      const auto first = static_cast<uint32_t>(all.vertices_m.size());
      for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
        all.vertices_m.push_back(node.to_scene * Point(vertex.x, vertex.y, vertex.z));
      }
      for (size_t i = 0; i < corners.size(); i += 3) {
        all.triangles.push_back(
            {first + corners[i], first + corners[i + 1], first + corners[i + 2]});
        if (mirrored) std::swap(all.triangles.back()[1], all.triangles.back()[2]);
      }
    }
  }
  return all;
}

absl::StatusOr<PreciseTriangles> ReadGroundTriangles(const std::string& path) {
  if (FormatOf(path) == ".obj") {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string text, ReadModelBytes(path));
    return ParseObj(text);
  }
  FOOTFALL_RETURN_IF_ERROR(CheckModelFile(path));
  if (!IsSceneFormat(FormatOf(path))) {
    return absl::InvalidArgumentError("ground must be an .obj, .gltf, .glb, .vrm or .fbx file");
  }
  FOOTFALL_ASSIGN_OR_RETURN(const Scene scene, ReadScene(path));
  return SceneTriangles(scene);
}

}  // namespace

absl::StatusOr<TriangleMesh> LoadGroundMesh(const std::string& path) {
  absl::StatusOr<PreciseTriangles> read = ReadGroundTriangles(path);
  if (!read.ok()) return InFile(path, read.status());
  if (read->triangles.empty()) return InFile(path, absl::InvalidArgumentError("it has no faces"));

  Eigen::AlignedBox3d bounds;
  for (const Point& vertex : read->vertices_m) bounds.extend(vertex);
  // A round origin leaves ground near the world's origin with the file's own numbers.
  constexpr double kOriginStepM = 256;
  TriangleMesh mesh{.origin_m = (bounds.center() / kOriginStepM).array().round() * kOriginStepM,
                    .triangles = std::move(read->triangles)};
  for (const Point& vertex : read->vertices_m) {
    mesh.vertices_m.push_back(Offset(mesh.origin_m, vertex));
  }
  return mesh;
}

}  // namespace footfall
