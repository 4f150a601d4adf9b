#include "core/replication/format/move_records.h"

#include "core/replication/format/motion_records.h"

namespace footfall::replication {

void PostureRecord::Code(Coder& coder) {
  coder.Enum(posture, Posture::kCollapse);
  coder.Flag(busy);
  coder.Angle(fall_rad, 10);
  coder.Real(plane.x(), 1.0f / 512, 5, 1);
  coder.Real(plane.y(), coder.unit_m, 4, 4 * kMaxLegM);
  coder.Real(plane.z(), 1.0f / 512, 5, 1);
}

void MouthRecord::Code(Coder& coder) {
  if (!coder.If(target_m.has_value())) return;
  coder.Position(target_m.emplace(target_m.value_or(Point::Zero())), coder.unit_m);
}

void LeapRecord::Code(Coder& coder) {
  CodePlatformId(coder, landing.platform);
  coder.Position(landing.point_m, coder.unit_m);
  coder.Direction(landing.normal, 8);
  for (float* seconds : {&times.takes_off_s, &times.lands_s, &time_s}) {
    coder.Real(*seconds, 1e-3f, 9, 2 * kMaxLeapS);
  }
}

}  // namespace footfall::replication
