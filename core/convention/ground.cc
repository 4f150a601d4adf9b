// Ground, which a mirror also reorders.
#include <cstdint>
#include <variant>

#include "core/convention/convert.h"

namespace footfall {
namespace {

// `columns` and `rows` are the core's.
template <typename T>
void ReorderGrid(const ConventionChange& change, int columns, int rows, std::vector<T>& values) {
  if (std::ssize(values) != int64_t{columns} * rows) return;
  const std::vector<T> was = values;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int rightwards = columns - 1 - column;
      const int in_core = row * columns + column;
      const int in_engine = change.engine() == Convention::kUnreal ? rightwards * rows + row
                                                                   : row * columns + rightwards;
      if (change.way() == ConventionChange::kToCore) {
        values[in_core] = was[in_engine];
      } else {
        values[in_engine] = was[in_core];
      }
    }
  }
}

// In an engine, columns lie along +X and rows along the other level axis. One of those runs against
// the core's +X, so the grid starts from another corner.
void ConvertShape(const ConventionChange& change, Heightfield& field) {
  change.Position(field.origin_m.data());
  field.cell_m = change.Length(field.cell_m);
  for (float& height : field.heights_m) height = change.Length(height);
  const int64_t count = int64_t{field.columns} * field.rows;
  if (field.columns < 1 || field.rows < 1 || count != std::ssize(field.heights_m)) return;

  const bool transposed = change.engine() == Convention::kUnreal;
  const bool to_core = change.way() == ConventionChange::kToCore;
  const int across = transposed && to_core ? field.rows : field.columns;
  const auto along = static_cast<int>(count / across);
  ReorderGrid(change, across, along, field.heights_m);
  ReorderGrid(change, across, along, field.surfaces);
  if (transposed) std::swap(field.columns, field.rows);
  field.origin_m[transposed && !to_core ? 1 : 0] -= double{field.cell_m} * (across - 1);
}

// Swapping two corners keeps the cross product of a triangle's edges on the same side of it.
void ConvertShape(const ConventionChange& change, TriangleMesh& mesh) {
  change.Position(mesh.origin_m.data());
  for (Vec3& vertex_m : mesh.vertices_m) change.Position(vertex_m.data());
  for (auto& corners : mesh.triangles) std::swap(corners[1], corners[2]);
}

}  // namespace

void Convert(const ConventionChange& change, GroundPart& part) {
  std::visit([&](auto& shape) { ConvertShape(change, shape); }, part);
}

}  // namespace footfall
