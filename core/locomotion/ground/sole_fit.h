// How a sole would lie at one place on a profile.
#pragma once

#include <optional>

#include "core/locomotion/ground/profile.h"

namespace footfall {

// A sole keeps this far from an edge.
inline constexpr float kEdgeMarginLegs = 0.02f;

// Distances are along the profile's line.
struct SoleFit {
  float borne_m() const { return borne_to_m - borne_from_m; }

  float shift_m = 0;  // Of the sole's middle.
  float height_m = 0;
  float slope = 0;
  float cross_slope = 0;
  float borne_from_m = 0;  // The stretch of the sole, with its margins, that is over its tread.
  float borne_to_m = 0;
  const GroundSample* ground_sample = nullptr;  // The one under its middle.
};

// On the highest tread under the sole. Nothing if there is none.
std::optional<SoleFit> FitSoleAt(const Profile& profile, float shift_m, const Sole& sole,
                                 float leg_m);

// Whether the ground falls away under one of the sole's pivots, so that it cannot roll there.
bool Overhangs(const Profile& profile, const SoleFit& fit, const Vec3& pivot_m, float leg_m);

// A sphere that catches the lip of a crack or a kerb reports a slope that is not there, so a sole
// tilts no farther than the ground beside it allows. Returns false if that ground is not known.
bool RestOnFlank(const GroundCache& ground_cache, const Line& line, const Sole& sole, float leg_m,
                 SoleFit& fit);

}  // namespace footfall
