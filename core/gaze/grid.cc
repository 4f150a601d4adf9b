#include "core/gaze/grid.h"

#include <algorithm>
#include <bit>

#include "core/math/bounded.h"
#include "core/math/random.h"

namespace footfall {
namespace {

// Each thing of a small world may come to have a column. Those of a crowd share them.
constexpr size_t kReservedRuns = 1024;

}  // namespace

void SightGrid::Build(std::span<const Sighting> sightings, double width_m) {
  columns_per_m_ = 1 / width_m;
  slots_.assign(std::bit_ceil(2 * sightings.size() + 2), 0);
  runs_.reserve(std::min(slots_.size() / 2, kReservedRuns));
  runs_.assign(1, {});
  run_of_.clear();
  for (const Sighting& sighting : sightings) {
    const Column column = ColumnAt(sighting.position_m, sighting.living);
    uint32_t& run = slots_[SlotOf(column)];
    if (run == 0) {
      run = static_cast<uint32_t>(runs_.size());
      runs_.push_back({column});
    }
    ++runs_[run].count;
    run_of_.push_back(run);
  }

  // Each run is filled from its end.
  uint32_t end = 0;
  for (Run& run : runs_) run.start = end += run.count;
  members_.resize(end);
  for (uint32_t i = end; i-- > 0;) members_[--runs_[run_of_[i]].start] = i;
}

SightGrid::Column SightGrid::ColumnAt(const Point& point_m, bool living) const {
  const auto floor = [&](double metres) {
    const double columns = Bounded(metres * columns_per_m_, -1e15, 1e15);
    const auto whole = static_cast<int64_t>(columns);
    return columns < static_cast<double>(whole) ? whole - 1 : whole;
  };
  return {floor(point_m.x()), floor(point_m.z()), living};
}

std::span<const uint32_t> SightGrid::In(const Column& column) const {
  const Run& run = runs_[slots_[SlotOf(column)]];
  return std::span(members_).subspan(run.start, run.count);
}

size_t SightGrid::SlotOf(const Column& column) const {
  const size_t mask = slots_.size() - 1;
  size_t slot = RandomBits(column.x, 2 * column.z + (column.living ? 1 : 0)) & mask;
  while (slots_[slot] != 0 && runs_[slots_[slot]].column != column) slot = (slot + 1) & mask;
  return slot;
}

}  // namespace footfall
