#include "proto/wire/ground.h"

#include <algorithm>

#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

// Copies a window of arrays, and remembers whether any of them goes on past it.
struct ArrayWindow {
  int start = 0;
  int size = 0;
  bool more = false;

  template <typename Array>
  void Copy(const Array& from, Array& to) {
    if (start >= from.size()) return;
    const int count = std::min(size, from.size() - start);
    to.Add(from.begin() + start, from.begin() + start + count);
    more |= start + count < from.size();
  }
};

void CopyWindow(const v1::Heightfield& from, ArrayWindow& window, v1::Heightfield& to) {
  if (window.start == 0) {
    *to.mutable_origin_m() = from.origin_m();
    to.set_cell_m(from.cell_m());
    to.set_columns(from.columns());
    to.set_rows(from.rows());
  }
  window.Copy(from.heights_m(), *to.mutable_heights_m());
  window.Copy(from.surfaces(), *to.mutable_surfaces());
}

void CopyWindow(const v1::TriangleMesh& from, ArrayWindow& window, v1::TriangleMesh& to) {
  if (window.start == 0) *to.mutable_origin_m() = from.origin_m();
  window.Copy(from.vertices_m(), *to.mutable_vertices_m());
  window.Copy(from.indices(), *to.mutable_indices());
  window.Copy(from.surfaces(), *to.mutable_surfaces());
}

// In memory, where a small index takes four times what it does on the wire.
size_t ArrayBytes(const v1::GroundPart& part) {
  const v1::Heightfield& field = part.heightfield();
  const v1::TriangleMesh& mesh = part.triangles();
  return sizeof(float) * (field.heights_m_size() + mesh.vertices_m_size()) +
         sizeof(uint32_t) * (field.surfaces_size() + mesh.indices_size() + mesh.surfaces_size());
}

void WriteShape(const Heightfield& heightfield, v1::GroundPart& out) {
  v1::Heightfield& message = *out.mutable_heightfield();
  ToProto(heightfield.origin_m, *message.mutable_origin_m());
  message.set_cell_m(heightfield.cell_m);
  message.set_columns(heightfield.columns);
  message.set_rows(heightfield.rows);
  message.mutable_heights_m()->Assign(heightfield.heights_m.begin(), heightfield.heights_m.end());
  message.mutable_surfaces()->Assign(heightfield.surfaces.begin(), heightfield.surfaces.end());
}

Heightfield ReadHeightfield(const v1::Heightfield& heightfield) {
  return {.origin_m = FromProto(heightfield.origin_m()),
          .cell_m = heightfield.cell_m(),
          .columns = heightfield.columns(),
          .rows = heightfield.rows(),
          .heights_m = {heightfield.heights_m().begin(), heightfield.heights_m().end()},
          .surfaces = {heightfield.surfaces().begin(), heightfield.surfaces().end()}};
}

void WriteShape(const TriangleMesh& mesh, v1::GroundPart& out) {
  v1::TriangleMesh& message = *out.mutable_triangles();
  ToProto(mesh.origin_m, *message.mutable_origin_m());
  Pack(mesh.vertices_m, *message.mutable_vertices_m());
  for (const auto& corners : mesh.triangles) {
    message.mutable_indices()->Add(corners.begin(), corners.end());
  }
  message.mutable_surfaces()->Assign(mesh.surfaces.begin(), mesh.surfaces.end());
}

absl::StatusOr<GroundPart> ReadPart(const v1::GroundPart& part) {
  if (part.has_heightfield()) return ReadHeightfield(part.heightfield());
  const v1::TriangleMesh& message = part.triangles();
  const auto& indices = message.indices();
  if (indices.size() % 3 != 0) {
    return FieldError("indices",
                      absl::StrCat(indices.size(), " numbers, but each triangle takes three"));
  }
  TriangleMesh mesh{.origin_m = FromProto(message.origin_m()),
                    .surfaces = {message.surfaces().begin(), message.surfaces().end()}};
  FOOTFALL_ASSIGN_OR_RETURN(mesh.vertices_m, Unpack("vertices_m", message.vertices_m()));
  mesh.triangles.reserve(indices.size() / 3);
  for (int i = 0; i < indices.size(); i += 3) {
    mesh.triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
  }
  return mesh;
}

}  // namespace

v1::Ground WriteGround(std::span<const GroundPart> parts) {
  v1::Ground ground;
  for (const GroundPart& part : parts) {
    std::visit([&](const auto& shape) { WriteShape(shape, *ground.add_parts()); }, part);
  }
  return ground;
}

absl::StatusOr<std::vector<GroundPart>> ReadGround(const v1::Ground& ground) {
  std::vector<GroundPart> parts;
  FOOTFALL_RETURN_IF_ERROR(ReadList("parts", ground.parts(), kMaxGroundParts, ReadPart, parts));
  return parts;
}

std::vector<v1::GroundChunk> SplitGround(const v1::Ground& ground, int chunk_values) {
  std::vector<v1::GroundChunk> chunks;
  for (const v1::GroundPart& part : ground.parts()) {
    for (int start = 0;; start += chunk_values) {
      ArrayWindow window{.start = start, .size = chunk_values};
      v1::GroundChunk& chunk = chunks.emplace_back();
      chunk.set_continues(start > 0);
      if (part.has_heightfield()) {
        CopyWindow(part.heightfield(), window, *chunk.mutable_part()->mutable_heightfield());
      } else if (part.has_triangles()) {
        CopyWindow(part.triangles(), window, *chunk.mutable_part()->mutable_triangles());
      }
      if (!window.more) break;
    }
  }
  return chunks;
}

absl::Status GroundAssembler::Add(const v1::GroundChunk& chunk) {
  return InItem("chunks", chunks_++, Append(chunk));
}

absl::Status GroundAssembler::Append(const v1::GroundChunk& chunk) {
  const v1::GroundPart& part = chunk.part();
  if (part.shape_case() == v1::GroundPart::SHAPE_NOT_SET) {
    return FieldError("part", "has neither a heightfield nor triangles");
  }
  bytes_ += ArrayBytes(part);
  if (bytes_ > kMaxGroundBytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("part: a world's ground may take at most ", kMaxGroundBytes >> 20, " MiB"));
  }
  if (!chunk.continues()) {
    if (ground_.parts_size() == kMaxGroundParts) {
      return absl::ResourceExhaustedError(
          absl::StrCat("part: a world's ground may have at most ", kMaxGroundParts, " parts"));
    }
    *ground_.add_parts() = part;
    return absl::OkStatus();
  }
  if (ground_.parts().empty() || ground_.parts().rbegin()->shape_case() != part.shape_case()) {
    return FieldError("continues", "the chunk before has no part of this shape");
  }
  ground_.mutable_parts()->rbegin()->MergeFrom(part);
  return absl::OkStatus();
}

}  // namespace footfall
