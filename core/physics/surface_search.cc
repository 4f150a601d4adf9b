#include "core/physics/surface_search.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr float kFirstRiseLegs = 0.5f;
constexpr float kDeepestBurialM = 4e6f;
constexpr float kThickestRoofLegs = 0.5f;  // Anything thicker is ground.

bool HasGroundSample(const Walker& walker, GroundSample::State state) {
  return std::ranges::any_of(walker.feet, [&](const Foot& foot) {
    const GroundSamples& ground_samples = foot.ground_cache.ground_samples();
    return std::ranges::find(ground_samples, state, &GroundSample::state) != ground_samples.end();
  });
}

}  // namespace

bool SurfaceSearch::IsCalledFor(const Walker& walker) {
  return HasGroundSample(walker, GroundSample::State::kBuried);
}

bool SurfaceSearch::IsNeedless(const Walker& walker) {
  const auto stands = [](const Foot& foot) {
    return foot.planted() && foot.hold.footing == Footing::kConfirmed;
  };
  return std::ranges::any_of(walker.feet, stands) ||
         HasGroundSample(walker, GroundSample::State::kHit) ||
         HasGroundSample(walker, GroundSample::State::kMiss);
}

float SurfaceSearch::NextRise(float leg_m) const {
  return std::max(2 * rise_m, kFirstRiseLegs * leg_m);
}

void SurfaceSearch::Look(const Travel& travel, const Substep& substep) {
  asked_ago_s += substep.dt_s;
  if (probe != 0 && asked_ago_s <= substep.prober.patience_s()) return;
  const float leg_m = substep.body.leg_m;
  const Point& root_m = travel.place.position_m;
  const Point start_m = top_m ? Moved(*top_m, Vec3(0, -kThickestRoofLegs * leg_m, 0))
                              : Moved(root_m, Vec3(0, NextRise(leg_m), 0));
  asked_ago_s = 0;
  probe = substep.Ask(Prober::kFloor, {.origin_m = start_m,
                                       .length_m = std::max(Offset(root_m, start_m).y(), leg_m),
                                       .radius_m = kProbeRadiusLegs * leg_m});
}

std::optional<Point> SurfaceSearch::ApplySample(const Sample& sample, float leg_m) {
  probe = 0;
  const bool inside = sample.contact == Contact::kStartedInside;
  if (top_m && inside) return top_m;
  if (inside && rise_m < kDeepestBurialM) {
    rise_m = NextRise(leg_m);
  } else if (sample.contact == Contact::kHit && rise_m > 0) {
    top_m = sample.point_m;
  } else {
    *this = {};  // The root is in the open, or the ground has no top.
  }
  return std::nullopt;
}

}  // namespace footfall
