// What holds a body up: a spring over the ground that its feet have found, for as long as it has
// footing. Without footing it falls.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/locomotion/walker.h"

namespace footfall {

// The closest of some distances to the ground, moved a share of the way towards their mean.
float HoverDistance(std::span<const float> distances_m, float mean_share);

struct Hover {
  // Returns how far the root rises in a substep in which it moves by `level_m`.
  float Rise(Walker& walker, const Vec3& level_m, const Substep& substep);

  // Takes the body off its feet. One that has tripped goes down before it finds them again.
  void Throw(bool trips, const Walker& walker);

  // Takes the answer to a probe for the floor.
  void ApplySample(const Sample& sample);

  void Visit(auto& field) {
    field("climb", climb_mps);
    field("falling", falling);
    field("thrown", thrown);
    field("tripped", tripped);
    field("skidding", skidding);
    field("aimed", aimed);
    field("floor", floor);
    field("floor_probe", floor_probe);
  }

  float climb_mps = 0;
  bool falling = false;  // From a fall event to a land event.
  bool thrown = false;
  bool tripped = false;
  bool skidding = false;
  bool aimed = false;        // It leaps or drops, and only a floor beneath its root can end that.
  Obstacle floor;            // Under a body without footing, which may outrun its feet's probes.
  uint64_t floor_probe = 0;  // Answers to earlier ones are stale.

 private:
  float Float(Walker& walker, const Vec3& level_m, const Substep& substep);
  float Fall(Walker& walker, const Vec3& level_m, const Substep& substep);
  float Slide(const Walker& walker, const Vec3& level_m, const Substep& substep);
  void ProbeFloor(const Walker& walker, const Vec3& velocity_mps, const Substep& substep);
  std::optional<float> FloorHeight(const Walker& walker, const Vec3& level_m) const;
};

}  // namespace footfall
