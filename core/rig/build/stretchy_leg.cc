#include "core/rig/build/stretchy_leg.h"

#include "core/math/plain.h"

namespace footfall {
namespace {

constexpr float kSquashedStretch = 0.3f;  // The gait asks for no less.

Vec3 SpanAtRest(const Rest& rest, const LegParts& leg) {
  return rest.position(leg.joints.back()) - rest.position(leg.joints.front());
}

}  // namespace

absl::StatusOr<MeasuredLeg> MeasureStretchyLeg(const Rest& rest, const LegParts& leg,
                                               const MeasuredFoot& foot) {
  const Vec3 span = SpanAtRest(rest, leg);
  if (span.norm() <= 1e-4f * rest.position(leg.joints.front()).norm()) {
    return absl::InvalidArgumentError("the foot rests on the hip");
  }
  MeasuredLeg measured = {.joints = {leg.joints.front()},
                          .end = rest.position(leg.joints.back()),
                          .foot = foot,
                          .stretchy = true};
  measured.foot.sole.ankle_m = measured.end - foot.middle;
  const Stretch stretch = MeasureStretch(rest, leg);
  Limb& limb = measured.limb;
  limb.segments[0].bone = Plain(span);
  limb.segment_count = 1;
  limb.knee = 0;
  limb.direction = Plain(Vec3(span.normalized()));
  limb.length = span.norm();
  limb.shortest = (ToEigen(stretch.across) + ToEigen(stretch.along) * kSquashedStretch).norm();
  return measured;
}

Stretch MeasureStretch(const Rest& rest, const LegParts& leg) {
  const int joint = leg.joints.front();
  const Vec3 span = SpanAtRest(rest, leg);
  const Mat3 axes = rest.model[joint].linear().colwise().normalized();
  int axis = 0;
  (axes.transpose() * span).cwiseAbs().maxCoeff(&axis);
  const Vec3 along = axes.col(axis) * axes.col(axis).dot(span);
  const Vec3& scale = rest.local[joint].scale;
  const Vec3 scale_along = Vec3::Unit(axis) * scale[axis];
  return {.along = Plain(along),
          .across = Plain(Vec3(span - along)),
          .scale_along = Plain(scale_along),
          .scale_across = Plain(Vec3(scale - scale_along))};
}

}  // namespace footfall
