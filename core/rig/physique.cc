#include "core/rig/physique.h"

#include <cmath>

namespace footfall {
namespace {

template <typename... Lengths>
void Scale(float scale, Lengths&... lengths) {
  ((lengths *= scale), ...);
}

}  // namespace

Physique Physique::Scaled(float scale) const {
  Physique p = *this;
  Scale(scale, p.leg_m, p.froude_height_m, p.travel_m, p.hips_m, p.head_m, p.top_m, p.wheelbase_m);
  p.beat_s = std::sqrt(p.froude_height_m / kGravityMps2);
  for (LegPhysique& leg : p.legs) {
    Sole& sole = leg.sole;
    Scale(scale, leg.hip_m, leg.standing_home_m, leg.moving_home_m, leg.length_m, leg.shortest_m,
          leg.widest_m, sole.ankle_m, sole.heel_m, sole.ball_m, sole.toe_m, sole.back_m,
          sole.front_m, sole.half_width_m);
  }
  p.touch_trail_m *= scale;
  for (ArmPhysique& arm : p.arms) Scale(scale, arm.shoulder_m, arm.length_m, arm.palm_m);
  return p;
}

}  // namespace footfall
