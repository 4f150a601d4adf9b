#include "core/locomotion/root/travel.h"

namespace footfall {

void Travel::MoveTo(const Place& next, const std::optional<Vec3>& given_mps,
                    const Substep& substep) {
  const Vec3 moved = Offset(place.position_m, next.position_m);
  const float turned = WrapAngle(next.yaw_rad - place.yaw_rad);
  const Vec3 velocity = given_mps.value_or(moved / substep.dt_s);
  heading = Heading(WrapAngle(next.yaw_rad));
  const Vec3 local = Horizontal(Heading(-turned / 2).ToLocal(heading.ToLocal(velocity)));
  const Damping smoothing(kRootSmoothingS, substep.dt_s);
  if (!substep.cut) {
    velocity_mps.Follow(local, smoothing);
    turn_radps.Follow(turned / substep.dt_s, smoothing);
  } else if (given_mps) {
    velocity_mps = {local};
  }
  rise_m = moved.y();
  climb_mps = velocity.y();
  place = {next.position_m, WrapAngle(next.yaw_rad)};
}

}  // namespace footfall
