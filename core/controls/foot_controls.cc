#include "core/controls/foot_controls.h"

#include <algorithm>

#include "core/locomotion/queries.h"
#include "core/math/easing.h"
#include "core/rig/anatomy.h"

namespace footfall {

FootControls::FootControls(const Controller& controller, const Rig& rig, int leg, const Sole& sole,
                           const BodyFrame& root)
    : state_(controller.legs[leg]),
      sole_(sole),
      ik_(controller.HoldOn(rig.anatomy->handles.parts[leg].ik, root)) {
  const LegHandles& handles = rig.anatomy->handles.legs[leg];
  if (sole_.toe_break_rad > 0) {
    sole_.toe_break_rad = Radians(controller.ValueOf(handles.toe_break, rig).value_or(0));
  }
  const auto turn_of = [&](int control, float roll_rad) -> Quat {
    const Hold hold = controller.HoldOn(control, root);
    return Mix(Quat::Identity(), hold.rotation, hold.rotation_weight) * Pitch(roll_rad);
  };
  const float roll_rad = state_.roll_rad * state_.rolled.value;
  const Quat heel = turn_of(handles.heel, std::min(roll_rad, 0.0f));
  const Quat toe = turn_of(handles.toe, std::max(roll_rad - sole_.toe_break_rad, 0.0f));
  const Quat ball = turn_of(handles.ball, std::clamp(roll_rad, 0.0f, sole_.toe_break_rad));

  Vec3 ankle_m = sole_.ball_m + ball * (sole_.ankle_m - sole_.ball_m);
  ankle_m = sole_.toe_m + toe * (ankle_m - sole_.toe_m);
  ankle_m = sole_.heel_m + heel * (ankle_m - sole_.heel_m);
  pivoted_ = {ankle_m - sole_.ankle_m, heel * toe * ball, heel * toe};
}

FootPose FootControls::Gait(Placement placement) const {
  placement.roll_rad *= 1 - state_.rolled.value;
  return PoseFoot(sole_, placement);
}

FootPose FootControls::Pose(const FootPose& gait) const {
  const Vec3 ankle_m = Mix(gait.ankle_m, ik_.position_m, ik_.position_weight);
  const Quat foot = Mix(gait.foot, ik_.rotation, ik_.rotation_weight);
  const Quat toes =
      Mix(Quat(gait.foot.conjugate() * gait.toe), Quat::Identity(), state_.taken.value);
  return {ankle_m + foot * pivoted_.ankle_m, foot * pivoted_.foot, foot * pivoted_.toe * toes};
}

void FootControls::Unpivot(Vec3& ankle_m, Quat& foot) const {
  foot *= pivoted_.foot.conjugate();
  ankle_m -= foot * pivoted_.ankle_m;
}

}  // namespace footfall
