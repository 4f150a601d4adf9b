#include "client/assets/ground_file.h"

#include "client/assets/import/obj.h"
#include "client/assets/import/scene.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

PreciseTriangles SceneTriangles(const Scene& scene) {
  PreciseTriangles all;
  for (const auto& [node, mesh] : scene.meshes) {
    if (mesh.indices.empty()) continue;
    const PreciseAffine& to_scene = scene.nodes[node].to_scene;
    const bool mirrored = to_scene.linear().determinant() < 0;
    const auto first = static_cast<uint32_t>(all.vertices_m.size());
    for (const Vec3& vertex : mesh.positions) {
      all.vertices_m.push_back(to_scene * vertex.cast<double>());
    }
    const std::vector<uint32_t>& corners = mesh.indices;
    for (size_t i = 0; i < corners.size(); i += 3) {
      all.triangles.push_back({first + corners[i], first + corners[i + 1], first + corners[i + 2]});
      if (mirrored) std::swap(all.triangles.back()[1], all.triangles.back()[2]);
    }
  }
  return all;
}

absl::StatusOr<PreciseTriangles> ReadGroundTriangles(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, ReadModelBytes(path));
  if (FormatOf(path) == ".obj") return ParseObj(bytes);
  if (!IsSceneFormat(FormatOf(path))) {
    return absl::InvalidArgumentError("ground must be an .obj, .gltf, .glb, .vrm or .fbx file");
  }
  FOOTFALL_ASSIGN_OR_RETURN(const Scene scene, ReadScene(bytes, path));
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
