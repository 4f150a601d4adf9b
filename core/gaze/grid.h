// Sightings sorted into square columns of one width. Only columns that hold something take memory,
// so distances cost nothing. Living things and props have separate columns.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/gaze/sighting.h"
#include "core/held_bytes.h"

namespace footfall {

class SightGrid {
 public:
  struct Column {
    bool operator==(const Column&) const = default;

    int64_t x = 0;
    int64_t z = 0;
    bool living = false;
  };

  // Takes time in proportion to the number of sightings.
  void Build(std::span<const Sighting> sightings, double width_m);

  Column ColumnAt(const Point& point_m, bool living) const;

  // Indices into the sightings, rising.
  std::span<const uint32_t> In(const Column& column) const;

  size_t bytes() const { return HeldByAll(slots_, runs_, members_, run_of_); }

 private:
  struct Run {
    Column column;
    uint32_t start = 0;
    uint32_t count = 0;
  };

  // The slot that holds the column, or the empty one where it belongs.
  size_t SlotOf(const Column& column) const;

  double columns_per_m_ = 1;
  std::vector<uint32_t> slots_;  // Open addressing: indices into `runs_`, whose first is empty.
  std::vector<Run> runs_;
  std::vector<uint32_t> members_;
  std::vector<uint32_t> run_of_;  // Each sighting's.
};

}  // namespace footfall
