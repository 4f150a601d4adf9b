#include "core/rig/build/treads.h"

namespace footfall {

std::vector<Tread> MeasureTreads(const Rest& rest, const Figure& figure, const Physique& body) {
  std::vector<Tread> treads(figure.legs.size());
  for (size_t i = 0; i < treads.size(); ++i) {
    const LegFigure& leg = figure.legs[i];
    for (int bone = leg.foot; leg.foot != kNoBone && bone < figure.size(); ++bone) {
      int carrier = bone;
      while (carrier > leg.foot && carrier != leg.toe) carrier = figure.carriers[carrier];
      if (carrier < leg.foot) continue;
      const Vec3 origin = rest.position(figure.outputs[carrier].joint);
      for (const Vec3& point : rest.Skin(figure.outputs[bone].joint)) {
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
