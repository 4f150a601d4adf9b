// Sweeps over a heightfield, through a pyramid of its highest points. A short probe starts at the
// pyramid's base, and a long one skips whatever it passes over. A sphere that is many cells wide
// goes down towards the peak that it would meet first, which then rules out most of the others.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <tuple>
#include <utility>

#include "core/compiler.h"
#include "core/math/bounded.h"
#include "core/prefetch.h"
#include "core/status_macros.h"
#include "core/terrain/ground.h"
#include "core/terrain/sweep.h"
#include "core/terrain/validate.h"

namespace footfall {
namespace {

constexpr double kWideSphereCells =
    0.75;  // Of radius. Sorting tiles does not pay for a lesser one.

class HeightfieldGround final : public Ground {
 public:
  explicit HeightfieldGround(Heightfield field)
      : field_(std::move(field)), cell_m_(field_.cell_m), cells_per_m_(1 / cell_m_) {
    for (int level = 1; LastColumn(level - 1) > 0 || LastRow(level - 1) > 0; ++level) {
      AddLevel(level);
    }
  }

  Sample Cast(const Probe& probe) const override {
    Sweep sweep(probe, field_.origin_m);
    if (!sweep.valid()) return sweep.ToSample();
    const double clear_m = sweep.start().y() - HeightUnder(sweep.start());
    if (clear_m <= 0) {
      sweep.StartInside();
    } else {
      VisitFootprint(sweep, clear_m);
    }
    Sample sample = sweep.ToSample();
    if (sweep.hit()) sample.surface = SurfaceNearest(sweep.point());
    return sample;
  }

  // The heights and peaks under a short probe. A long one would visit few of them.
  void Prefetch(const Probe& probe) const override {
    constexpr int kHighestLevel = 3;
    const Point start = probe.origin_m - field_.origin_m;
    const auto [top, columns, rows] = FootprintOf(
        start, start + (probe.direction * probe.length_m).cast<double>(), probe.radius_m);
    if (top > kHighestLevel) return;
    for (int row = rows.first; row <= rows.second + 1; ++row) {
      PrefetchEach(Height(columns.first, row), Height(columns.second + 1, row));
    }
    for (int level = 1; level <= top; ++level) {
      for (int row = rows.first >> level; row <= rows.second >> level; ++row) {
        PrefetchEach(StoredPeak(level, columns.first >> level, row));
      }
    }
  }

 private:
  using Span = std::pair<int, int>;  // The first and the last of some columns, or rows.

  // The cells under a sweep, and the lowest level at which two tiles each way cover them.
  struct Footprint {
    int level;
    Span columns;
    Span rows;
  };

  // A tile of level n is 2^n cells wide.
  int LastColumn(int level) const { return (field_.columns - 2) >> level; }
  int LastRow(int level) const { return (field_.rows - 2) >> level; }
  int IndexAt(double offset_m, int last) const {
    return static_cast<int>(Bounded<double>(offset_m * cells_per_m_, 0, last));
  }
  const float& Height(int column, int row) const {
    return field_.heights_m[row * field_.columns + column];
  }
  Point Vertex(int column, int row) const {
    return {column * cell_m_, Height(column, row), row * cell_m_};
  }

  const float& StoredPeak(int level, int column, int row) const {
    return peaks_m_[level - 1][row * (LastColumn(level) + 1) + column];
  }

  float Peak(int level, int column, int row) const {
    if (level > 0) return StoredPeak(level, column, row);
    return std::max({Height(column, row), Height(column + 1, row), Height(column, row + 1),
                     Height(column + 1, row + 1)});
  }

  void AddLevel(int level) {
    const size_t width = LastColumn(level) + 1;
    std::vector<float> peaks_m(width * (LastRow(level) + 1), std::numeric_limits<float>::lowest());
    for (int row = 0; row <= LastRow(level - 1); ++row) {
      for (int column = 0; column <= LastColumn(level - 1); ++column) {
        float& peak_m = peaks_m[row / 2 * width + column / 2];
        peak_m = std::max(peak_m, Peak(level - 1, column, row));
      }
    }
    peaks_m_.push_back(std::move(peaks_m));
  }

  // Minus infinity past the border.
  double HeightUnder(const Point& point) const {
    const int column = IndexAt(point.x(), LastColumn(0));
    const int row = IndexAt(point.z(), LastRow(0));
    const double u = point.x() * cells_per_m_ - column;
    const double v = point.z() * cells_per_m_ - row;
    if (u < 0 || u > 1 || v < 0 || v > 1) return -Sweep::kNever;
    const double right = Height(column + 1, row);
    const double ahead = Height(column, row + 1);
    if (u + v <= 1) return (1 - u - v) * Height(column, row) + u * right + v * ahead;
    const double opposite = Height(column + 1, row + 1);
    return (u + v - 1) * opposite + (1 - v) * right + (1 - u) * ahead;
  }

  uint32_t SurfaceNearest(const Point& point) const {
    if (field_.surfaces.empty()) return 0;
    const int column = IndexAt(point.x() + cell_m_ / 2, field_.columns - 1);
    const int row = IndexAt(point.z() + cell_m_ / 2, field_.rows - 1);
    return field_.surfaces[row * field_.columns + column];
  }

  Footprint FootprintOf(const Point& start, const Point& end, double radius_m) const {
    const Point low = start.cwiseMin(end).array() - radius_m;
    const Point high = start.cwiseMax(end).array() + radius_m;
    const int left = IndexAt(low.x(), LastColumn(0));
    const int right = IndexAt(high.x(), LastColumn(0));
    const int back = IndexAt(low.z(), LastRow(0));
    const int front = IndexAt(high.z(), LastRow(0));
    const unsigned span = std::max({right - left, front - back, 1});
    return {static_cast<int>(std::bit_width(span - 1)), {left, right}, {back, front}};
  }

  // `clear_m` is the height of the sweep's start over the ground.
  void VisitFootprint(Sweep& sweep, double clear_m) const {
    const Footprint cells = FootprintOf(sweep.start(), sweep.End(), sweep.radius_m());
    const int level = cells.level;
    const Span columns = {cells.columns.first >> level, cells.columns.second >> level};
    const Span rows = {cells.rows.first >> level, cells.rows.second >> level};
    if (sweep.radius_m() > kWideSphereCells * cell_m_) {
      VisitSoonestFirst(sweep, level, columns, rows, 0);
    } else {
      const bool straight_down = sweep.direction() == -Point::UnitY();
      if (straight_down) sweep.ExpectWithin(std::max(clear_m - sweep.radius_m(), 0.0));
      VisitAlongTheWay(sweep, level, columns, rows);
    }
  }

  // Taking the nearer tile first rules out more of the rest.
  static void ForEachAlongTheWay(const Sweep& sweep, Span columns, Span rows, const auto& visit) {
    for (int j = 0; j <= rows.second - rows.first; ++j) {
      for (int i = 0; i <= columns.second - columns.first; ++i) {
        visit(sweep.direction().x() < 0 ? columns.second - i : columns.first + i,
              sweep.direction().z() < 0 ? rows.second - j : rows.first + j);
      }
    }
  }

  FOOTFALL_FLATTEN void VisitAlongTheWay(Sweep& sweep, int level, Span columns, Span rows) const {
    ForEachAlongTheWay(sweep, columns, rows, [&](int column, int row) {
      const auto [low, high] = BoxOf(level, column, row);
      if (sweep.DistanceTo(low, high) == Sweep::kNever) return;
      if (level == 0) return OfferCell(sweep, column, row, 0);
      VisitAlongTheWay(sweep, level - 1, Halves(column, LastColumn(level - 1)),
                       Halves(row, LastRow(level - 1)));
    });
  }

  // `rank` is the place of these tiles' parent in the order of `VisitAlongTheWay`. It settles ties,
  // so that both give the same bits.
  void VisitSoonestFirst(Sweep& sweep, int level, Span columns, Span rows, uint32_t rank) const {
    const auto distance_to = [&](int column, int row) {
      const auto [low, high] = BoxOf(level, column, row);
      return sweep.RoundedDistanceTo(low, high);
    };
    std::array<std::tuple<double, uint32_t, int, int>, 4> tiles;
    tiles.fill({Sweep::kNever, 0, 0, 0});
    uint32_t count = 0;
    ForEachAlongTheWay(sweep, columns, rows, [&](int column, int row) {
      tiles[count] = {distance_to(column, row), 4 * rank + count, column, row};
      ++count;
    });
    std::ranges::sort(tiles);
    for (size_t i = 0; i < tiles.size(); ++i) {
      const auto [distance_m, own_rank, column, row] = tiles[i];
      if (distance_m > sweep.reach_m()) return;
      if (i > 0 && distance_to(column, row) == Sweep::kNever) continue;  // It has become a graze.
      if (level == 0) {
        OfferCell(sweep, column, row, own_rank);
      } else {
        VisitSoonestFirst(sweep, level - 1, Halves(column, LastColumn(level - 1)),
                          Halves(row, LastRow(level - 1)), own_rank);
      }
    }
  }

  static Span Halves(int tile, int last) { return {2 * tile, std::min(2 * tile + 1, last)}; }

  struct Box {
    Point low;
    Point high;
  };

  Box BoxOf(int level, int column, int row) const {
    const double side_m = cell_m_ * (1 << level);
    return {{column * side_m, -Sweep::kNever, row * side_m},
            {(column + 1) * side_m, Peak(level, column, row), (row + 1) * side_m}};
  }

  FOOTFALL_NOINLINE void OfferCell(Sweep& sweep, int column, int row, uint32_t rank) const {
    const Point corner = Vertex(column, row);
    const Point right = Vertex(column + 1, row);
    const Point ahead = Vertex(column, row + 1);
    const Point opposite = Vertex(column + 1, row + 1);
    sweep.Offer({corner, right, ahead}, rank);
    sweep.Offer({opposite, ahead, right}, rank);
    if (row == 0) OfferCliff(sweep, corner, right, rank);
    if (column == 0) OfferCliff(sweep, corner, ahead, rank);
    if (row == LastRow(0)) OfferCliff(sweep, ahead, opposite, rank);
    if (column == LastColumn(0)) OfferCliff(sweep, right, opposite, rank);
  }

  // The wall under a border edge, down to below anything that the sweep can touch.
  static void OfferCliff(Sweep& sweep, const Point& from, const Point& to, uint32_t rank) {
    constexpr uint32_t kAfterAnyTop = 1u << 30;
    const double base_m =
        std::min({from.y(), to.y(), sweep.start().y(), sweep.End().y()}) - sweep.radius_m() - 1;
    const Point under_from(from.x(), base_m, from.z());
    const Point under_to(to.x(), base_m, to.z());
    sweep.Offer({from, to, under_to}, kAfterAnyTop + rank);
    sweep.Offer({from, under_to, under_from}, kAfterAnyTop + rank);
  }

  Heightfield field_;
  double cell_m_;
  double cells_per_m_;
  std::vector<std::vector<float>> peaks_m_;  // From level 1 up to a single tile.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Ground>> BuildGround(Heightfield heightfield) {
  FOOTFALL_RETURN_IF_ERROR(ValidateGround(heightfield));
  return std::make_unique<HeightfieldGround>(std::move(heightfield));
}

}  // namespace footfall
