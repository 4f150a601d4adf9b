// All that can be seen in one tick, indexed for every creature to search.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/gaze/grid.h"
#include "core/world/inputs.h"

namespace footfall {

class Sights {
 public:
  struct Search {
    Point eye_m;
    float range_m;  // One that `ExpectRange` was told.
    bool living;
    uint64_t luck;  // Picks the sample of a crowded column.
  };

  // A tick calls these in this order. Stimuli and creatures each come ordered by id.
  void Begin(std::span<const Stimulus> stimuli, size_t most_creatures);
  void AddCreature(const Sighting& head);
  void ExpectRange(float range_m);
  void Index();

  // Null if it has gone or is hidden. `hint` is where it was last found, and only saves time.
  const Sighting* Find(bool is_creature, uint64_t id, uint32_t& hint) const;

  // What `Find` will read first.
  std::span<const Sighting> AtHint(uint32_t hint) const {
    return hint < sightings_.size() ? std::span(&sightings_[hint], 1) : std::span<const Sighting>();
  }

  // Offers `notice` what may be in range, working outwards until it has said yes often enough. A
  // crowded column gives only a sample, so a search takes bounded time in any crowd.
  void Offer(const Search& search, absl::FunctionRef<bool(const Sighting&)> notice) const;

  size_t bytes() const;

 private:
  // Each grid's columns are four times as wide as those of the one before. A creature searches the
  // one that suits its range, and only those in use are built.
  static constexpr int kGrids = 14;
  static int GridFor(float range_m);

  std::vector<Sighting> sightings_;  // The stimuli, then the creatures.
  std::array<SightGrid, kGrids> grids_;
  std::bitset<kGrids> in_use_;
};

}  // namespace footfall
