// How a body that is inside solid ground finds the top of it. It probes down from twice as high
// each time, until a probe starts in the open. What that hits may be a roof over the ground, so it
// then checks that there is solid under it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/locomotion/walker.h"

namespace footfall {

struct SurfaceSearch {
  // Whether a foot's probes have started inside something at every height that it tries.
  static bool IsCalledFor(const Walker& walker);
  // Whether any foot's probe has started in the open.
  static bool IsNeedless(const Walker& walker);

  void Look(const Travel& travel, const Substep& substep);

  // Takes the answer to `probe`. Returns where the root belongs, once that is known.
  std::optional<Point> ApplySample(const Sample& sample, float leg_m);

  void Visit(auto& field) {
    field("rise", rise_m);
    field("top", top_m);
    field("probe", probe);
    field("asked_ago", asked_ago_s);
  }

  float rise_m = 0;            // The highest above the root that a probe has started inside.
  std::optional<Point> top_m;  // The lowest hit.
  uint64_t probe = 0;          // Zero once answered.
  float asked_ago_s = 0;

 private:
  float NextRise(float leg_m) const;
};

}  // namespace footfall
