#include "client/cli/scene/strip_mesh.h"

namespace footfall {

TriangleMesh StripMesh(std::span<const Point> corners_m, double low_x_m, double high_x_m) {
  TriangleMesh mesh;
  for (const Point& corner_m : corners_m) {
    for (const double x_m : {low_x_m, high_x_m}) {
      mesh.vertices_m.emplace_back(Point(x_m, corner_m.y(), corner_m.z()).cast<float>());
    }
  }
  for (uint32_t i = 0; i + 2 < mesh.vertices_m.size(); ++i) {
    mesh.triangles.push_back({i, i + 1, i + 2});
  }
  return mesh;
}

}  // namespace footfall
