#include "core/gaze/sights.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/held_bytes.h"
#include "core/prefetch.h"

namespace footfall {
namespace {

constexpr double kNarrowestColumnM = 1.0 / 64;
constexpr double kMostColumnsInRange = 3;
constexpr size_t kSampleOfAColumn = 32;
constexpr int kEnoughNoticed = 12;
constexpr size_t kSpareSightings = 32;  // Room for stimuli that come and go.

constexpr double ColumnWidth(int grid) { return kNarrowestColumnM * (1 << 2 * grid); }

// Calls `visit` with each pair of offsets whose greater size is `ring`.
void ForEachInRing(int ring, const auto& visit) {
  for (int z = -ring; z <= ring; ++z) {
    const int step = std::abs(z) == ring ? 1 : 2 * ring;
    for (int x = -ring; x <= ring; x += step) visit(x, z);
  }
}

}  // namespace

int Sights::GridFor(float range_m) {
  int grid = 0;
  for (double most_m = kMostColumnsInRange * ColumnWidth(0); grid + 1 < kGrids && most_m < range_m;
       most_m *= 4)
    ++grid;
  return grid;
}

void Sights::Begin(std::span<const Stimulus> stimuli, size_t most_creatures) {
  sightings_.clear();
  const size_t most = stimuli.size() + most_creatures;
  if (most > sightings_.capacity()) sightings_.reserve(most + most / 8 + kSpareSightings);
  in_use_.reset();
  for (const Stimulus& stimulus : stimuli) {
    if (stimulus.hidden) continue;
    sightings_.push_back({.position_m = stimulus.position_m,
                          .id = stimulus.id,
                          .kind = stimulus.kind,
                          .living = stimulus.living});
  }
}

void Sights::AddCreature(const Sighting& head) { sightings_.push_back(head); }

void Sights::ExpectRange(float range_m) {
  if (range_m > 0) in_use_.set(GridFor(range_m));
}

void Sights::Index() {
  for (int grid = 0; grid < kGrids; ++grid) {
    if (in_use_[grid]) grids_[grid].Build(sightings_, ColumnWidth(grid));
  }
}

const Sighting* Sights::Find(bool is_creature, uint64_t id, uint32_t& hint) const {
  const auto key_of = [](const Sighting& seen) { return std::pair(seen.is_creature, seen.id); };
  const std::pair key(is_creature, id);
  const auto at_hint = [&] { return hint < sightings_.size() && key_of(sightings_[hint]) == key; };
  if (!at_hint()) hint = std::ranges::lower_bound(sightings_, key, {}, key_of) - sightings_.begin();
  return at_hint() ? &sightings_[hint] : nullptr;
}

void Sights::Offer(const Search& search, absl::FunctionRef<bool(const Sighting&)> notice) const {
  if (search.range_m <= 0) return;
  const int level = GridFor(search.range_m);
  const SightGrid& grid = grids_[level];
  const SightGrid::Column centre = grid.ColumnAt(search.eye_m, search.living);
  const auto rings = static_cast<int>(std::ceil(search.range_m / ColumnWidth(level)));
  int noticed = 0;
  // What is nearest may lie just over the edge of the eye's own column.
  for (int ring = 0; ring <= rings && (ring <= 1 || noticed < kEnoughNoticed); ++ring) {
    ForEachInRing(ring, [&](int x, int z) {
      const std::span<const uint32_t> members =
          grid.In({centre.x + x, centre.z + z, centre.living});
      if (members.size() <= kSampleOfAColumn) {
        for (const uint32_t member : members) PrefetchEach(sightings_[member]);
      }
      size_t next = members.size() > kSampleOfAColumn ? search.luck % members.size() : 0;
      for (size_t left = std::min(members.size(), kSampleOfAColumn); left > 0; --left) {
        if (notice(sightings_[members[next]])) ++noticed;
        if (++next == members.size()) next = 0;
      }
    });
  }
}

size_t Sights::bytes() const {
  size_t bytes = HeldBy(sightings_);
  for (const SightGrid& grid : grids_) bytes += grid.bytes();
  return bytes;
}

}  // namespace footfall
