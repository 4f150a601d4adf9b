#include "core/rig/build/treads.h"

namespace footfall {

std::vector<Tread> MeasureTreads(const Rest& rest, const PoseRig& pose_rig,
                                 const BodyMetrics& body) {
  std::vector<Tread> treads(pose_rig.legs.size());
  for (size_t i = 0; i < treads.size(); ++i) {
    const LegRig& leg = pose_rig.legs[i];
    for (int bone = leg.foot; leg.foot != kNoBone && bone < pose_rig.size(); ++bone) {
      int carrier = bone;
      while (carrier > leg.foot && carrier != leg.toe) carrier = pose_rig.carriers[carrier];
      if (carrier < leg.foot) continue;
      const Vec3 origin = rest.position(pose_rig.outputs[carrier].joint);
      for (const Vec3& point : rest.Skin(pose_rig.outputs[bone].joint)) {
        (carrier == leg.toe ? treads[i].toe : treads[i].foot).emplace_back(point - origin);
      }
    }
    const Sole& sole = body.legs[i].sole;
    if (treads[i].foot.empty())
      treads[i].foot = {sole.heel_m - sole.ankle_m, sole.ball_m - sole.ankle_m};
  }
  return treads;
}

}  // namespace footfall
