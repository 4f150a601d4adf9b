#include "proto/wire/convention_ground.h"

#include <cstdint>

namespace footfall {
namespace {

// `columns` and `rows` are the core's.
template <typename T>
void ReorderGrid(const ConventionChange& change, int columns, int rows,
                 google::protobuf::RepeatedField<T>& values) {
  if (values.size() != columns * rows) return;
  const google::protobuf::RepeatedField<T> was = values;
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

}  // namespace

void ConvertHeights(const ConventionChange& change, v1::Heightfield& field) {
  for (float& height : *field.mutable_heights_m()) height = change.Length(height);
  const int64_t count = int64_t{field.columns()} * field.rows();
  if (field.columns() < 1 || field.rows() < 1 || count != field.heights_m_size()) return;
  const bool transposed = change.engine() == Convention::kUnreal;
  const bool to_core = change.way() == ConventionChange::kToCore;
  const int across = transposed && to_core ? field.rows() : field.columns();
  const int along = field.heights_m_size() / across;
  ReorderGrid(change, across, along, *field.mutable_heights_m());
  ReorderGrid(change, across, along, *field.mutable_surfaces());
  const bool columns_lie_along = transposed && !to_core;
  field.set_columns(columns_lie_along ? along : across);
  field.set_rows(columns_lie_along ? across : along);

  const double width = static_cast<double>(field.cell_m()) * (across - 1);
  v1::Point& origin = *field.mutable_origin_m();
  if (columns_lie_along) {
    origin.set_y(origin.y() - width);
  } else {
    origin.set_x(origin.x() - width);
  }
}

void ReverseWinding(v1::TriangleMesh& mesh) {
  for (int i = 0; i + 3 <= mesh.indices_size(); i += 3) {
    mesh.mutable_indices()->SwapElements(i + 1, i + 2);
  }
}

}  // namespace footfall
