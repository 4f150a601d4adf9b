#include "core/locomotion/trunk/girdle.h"

#include "core/locomotion/schedule/cycles.h"
#include "core/math/easing.h"

namespace footfall {

Girdle ReadGirdle(const Walker& walker, const BodyMetrics& body, int rank, float lead_s) {
  const Pace& pace = walker.pace;
  const float lead = lead_s * pace.cycles_per_s();
  const float weight = pace.stepping ? pace.striding() / 2 : 0;
  Girdle girdle;
  for (int i = 0; i < std::ssize(body.legs); ++i) {
    const LegMetrics& leg = body.legs[i];
    const Foot& foot = walker.feet[i];
    if (leg.rank != rank) continue;
    const float ahead =
        Offset(foot.home_m, foot.placement.point_m).dot(walker.travel.heading.forward()) /
        leg.length_m;
    girdle.scissor += leg.side * ahead;
    girdle.reach += ahead / 2;
    if (foot.loose()) continue;
    const float over = CosOfCycles(foot.phase + lead - pace.duty.value / 2);
    girdle.vault += weight * (2 * over * over - 1);
    girdle.support += weight * over * leg.side;
    girdle.load += weight * over;
    girdle.limp += weight * over * foot.lameness.value;
  }
  return girdle;
}

}  // namespace footfall
