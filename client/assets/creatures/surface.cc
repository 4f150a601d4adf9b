#include "client/assets/creatures/surface.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace footfall::sculpt {
namespace {

using Cell = Eigen::Vector3i;
using CellBox = Eigen::AlignedBox3i;

constexpr float kFarM = 1000;

// A smooth minimum, which fills the crease between two surfaces by up to a quarter of `melt_m`.
Distance Melt(const Distance& a, const Distance& b, float melt_m) {
  const float share = std::clamp(0.5f + 0.5f * (a.metres - b.metres) / melt_m, 0.f, 1.f);
  return {std::lerp(a.metres, b.metres, share) - melt_m * share * (1 - share),
          a.outward + share * (b.outward - a.outward)};
}

// The grid points at which a lump can bear on the surface.
CellBox Reach(const Lump& lump, float cell_m) {
  CellBox box;
  for (const Ball& ball : {lump.shape.from, lump.shape.to}) {
    const Vec3 extent = (lump.shape.stretch * ball.radius).array() + lump.melt_m + 2 * cell_m;
    box.extend(Cell(((ball.centre - extent) / cell_m).array().floor().cast<int>()));
    box.extend(Cell(((ball.centre + extent) / cell_m).array().ceil().cast<int>()));
  }
  return box;
}

template <typename Visit>
void ForEachCell(const CellBox& box, Visit visit) {
  for (int z = box.min().z(); z <= box.max().z(); ++z) {
    for (int y = box.min().y(); y <= box.max().y(); ++y) {
      for (int x = box.min().x(); x <= box.max().x(); ++x) visit(Cell(x, y, z));
    }
  }
}

class Net {
 public:
  Net(std::span<const Lump> lumps, float cell_m) : lumps_(lumps), cell_m_(cell_m) {
    for (const Lump& lump : lumps) reaches_.push_back(Reach(lump, cell_m));
    for (const CellBox& reach : reaches_) box_.extend(reach);
    const Cell size = box_.sizes() + Cell::Ones();
    stride_ = {1, size.x(), size.x() * size.y()};
    field_.assign(size.prod(), kFarM);
    vertex_of_.assign(field_.size(), -1);
  }

  Surface Weave() && {
    for (size_t i = 0; i < lumps_.size(); ++i) AddToField(lumps_[i], reaches_[i]);
    ForEachCell({box_.min() + Cell::Ones(), box_.max() - Cell::Ones()}, [&](const Cell& point) {
      const int index = Index(point);
      for (int axis = 0; axis < 3; ++axis) {
        const bool inside = field_[index] < 0;
        if (inside != (field_[index + stride_[axis]] < 0)) AddQuad(point, axis, inside);
      }
    });
    return std::move(surface_);
  }

 private:
  int Index(const Cell& point) const { return (point - box_.min()).dot(stride_); }

  void AddToField(const Lump& lump, const CellBox& reach) {
    ForEachCell(reach, [&](const Cell& point) {
      float& metres = field_[Index(point)];
      const Distance own = DistanceTo(lump.shape, point.cast<float>() * cell_m_);
      metres = Melt({metres}, own, lump.melt_m).metres;
    });
  }

  Distance Measure(const Cell& cell, const Vec3& position) const {
    Distance distance = {kFarM};
    for (size_t i = 0; i < lumps_.size(); ++i) {
      if (!reaches_[i].contains(cell)) continue;
      distance = Melt(distance, DistanceTo(lumps_[i].shape, position), lumps_[i].melt_m);
    }
    return distance;
  }

  // The middle of the cell, drawn onto the surface.
  uint32_t Vertex(const Cell& cell) {
    int& vertex = vertex_of_[Index(cell)];
    if (vertex >= 0) return vertex;
    Vec3 position = (cell.cast<float>().array() + 0.5f) * cell_m_;
    for (int step = 0; step < 2; ++step) {
      const Distance distance = Measure(cell, position);
      position -= distance.metres * distance.outward.normalized();
    }
    vertex = static_cast<int>(surface_.positions.size());
    surface_.positions.push_back(position);
    surface_.normals.push_back(Measure(cell, position).outward.normalized());
    return vertex;
  }

  // Joins the four cells around the edge that leaves `point` along `axis`.
  void AddQuad(const Cell& point, int axis, bool faces_along_axis) {
    const Cell u = Cell::Unit((axis + 1) % 3);
    const Cell v = Cell::Unit((axis + 2) % 3);
    std::array quad = {Vertex(point - u - v), Vertex(point - v), Vertex(point), Vertex(point - u)};
    if (!faces_along_axis) std::ranges::reverse(quad);
    for (const int corner : {0, 1, 2, 0, 2, 3}) surface_.indices.push_back(quad[corner]);
  }

  std::span<const Lump> lumps_;
  float cell_m_;
  std::vector<CellBox> reaches_;
  CellBox box_;
  Cell stride_;
  std::vector<float> field_;
  std::vector<int> vertex_of_;
  Surface surface_;
};

}  // namespace

Distance DistanceTo(const Shape& shape, const Vec3& point) {
  constexpr float kTiny = 1e-9f;
  const Vec3 axis = (shape.to.centre - shape.from.centre).cwiseQuotient(shape.stretch);
  const Vec3 local = (point - shape.from.centre).cwiseQuotient(shape.stretch);
  const float length = axis.norm() + kTiny;
  const float growth = shape.to.radius - shape.from.radius;

  // On a taper, the nearest ball lies towards the thick end of the point's own place on the axis.
  const float along = local.dot(axis) / length;
  const float across = std::sqrt(std::max(local.squaredNorm() - along * along, 0.f));
  const float slope = growth / std::sqrt(std::max(length * length - growth * growth, kTiny));
  const float t = std::clamp((along + across * slope) / length, 0.f, 1.f);

  const Vec3 offset = local - t * axis;
  const Vec3 gradient = offset.cwiseQuotient(shape.stretch);
  const float steepness = gradient.norm() + kTiny;
  const float reach = offset.norm() + kTiny;
  return {(reach - shape.from.radius - t * growth) * reach / steepness, gradient / steepness};
}

Surface Triangulate(std::span<const Lump> lumps, float cell_m) {
  return Net(lumps, cell_m).Weave();
}

}  // namespace footfall::sculpt
