#include "core/history/blending.h"

#include <cmath>

#include "core/math/trig.h"

namespace footfall {

// Eigen's slerp calls libm, whose last bit differs between a server and its clients.
Quat Blend(const Quat& from, const Quat& to, float share) {
  // Within 1.6 degrees, the chord is within 1e-7 rad of the arc.
  constexpr float kNearCosine = 0.9999f;
  if (from == to) return from;
  const float cosine = std::abs(from.dot(to));
  float of_from = 1 - share;
  float of_to = share;
  if (cosine < kNearCosine) {
    const float angle = Atan2(std::sqrt(1 - cosine * cosine), cosine);
    of_from = SinCos(of_from * angle).sin;
    of_to = SinCos(of_to * angle).sin;
  }
  if (from.dot(to) < 0) of_to = -of_to;
  return Quat(of_from * from.coeffs() + of_to * to.coeffs()).normalized();
}

Root Blend(const Root& from, const Root& to, float share) {
  return {from.position_m + (to.position_m - from.position_m) * share,
          from.yaw_rad + WrapAngle(to.yaw_rad - from.yaw_rad) * share, from.platform,
          Blend(from.tilt, to.tilt, share)};
}

Platform Blend(const Platform& from, const Platform& to, float share) {
  return {from.id, from.position_m + (to.position_m - from.position_m) * share,
          Blend(from.rotation.normalized(), to.rotation.normalized(), share)};
}

void BlendJoints(const Pose& to, float share, Pose& pose) {
  for (size_t joint = 0; joint < pose.joints.size() / kFloatsPerJoint; ++joint) {
    const Vec3 start = pose.translation(joint);
    float* floats = &pose.joints[joint * kFloatsPerJoint];
    Eigen::Map<Eigen::Quaternionf>{floats} = Blend(pose.rotation(joint), to.rotation(joint), share);
    Vec3::Map(floats + 4) = start + (to.translation(joint) - start) * share;
  }
  for (size_t i = 0; i < pose.scales.size(); ++i) {
    pose.scales[i] += (to.scales[i] - pose.scales[i]) * share;
  }
}

}  // namespace footfall
