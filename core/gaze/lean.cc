#include "core/gaze/lean.h"

#include <algorithm>

#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

// The neck undoes a small pitch of the trunk, so the head rises just as the shoulders do. Undoing a
// steep one would put the nose in the hill.
constexpr float kMostUnpitchedRad = 0.3f;

// Bends that are spread along a chain move its end by about half of what one at its base would.
constexpr float kChainLever = 0.5f;
constexpr float kTwistRadPerLeg = 8;

Vec3 PitchedBy(float radians, const Vec3& v) {
  const auto [sin, cos] = SinCos(radians);
  return {v.x(), cos * v.y() - sin * v.z(), sin * v.y() + cos * v.z()};
}

TrunkLean ShiftLongBody(const Vec3& lean_m, float shoulder_share, float climb,
                        const BodyMetrics& body) {
  const Vec3 shoulders_m = body.hips_m + Vec3(0, 0, body.wheelbase_m / 2);
  const float pitch_rad = -Atan2(climb, 1);
  const Vec3 neck_m = PitchedBy(pitch_rad, body.head_m - shoulders_m);
  const Vec3 unpitched_m = PitchedBy(-SoftLimit(pitch_rad, kMostUnpitchedRad), neck_m);
  // Shoulders that rose would lift their feet.
  const Vec3 followed_m(lean_m.x(), SmoothMin(lean_m.y(), 0, lean_m.norm() / 4), lean_m.z());
  return {followed_m * shoulder_share, lean_m + unpitched_m - neck_m};
}

TrunkLean BendShortBody(const Vec3& lean_m, float shoulder_share, const BodyMetrics& body) {
  const Vec3 trunk_m = body.head_m - body.hips_m;
  const Vec3 tipped_rad =
      trunk_m.cross(lean_m) / std::max(trunk_m.squaredNorm(), Square(0.5f * body.leg_m));
  const float twist_rad = body.upright ? kTwistRadPerLeg * lean_m.x() / body.leg_m : 0;
  return {.spine_rad = (tipped_rad / kChainLever + Vec3(0, twist_rad, 0)) * shoulder_share,
          .neck_rad = tipped_rad * ((1 - shoulder_share) / kChainLever)};
}

}  // namespace

TrunkLean LeanTrunk(const Vec3& lean_m, float shoulder_share, float climb,
                    const BodyMetrics& body) {
  return body.ranks > 1 ? ShiftLongBody(lean_m, shoulder_share, climb, body)
                        : BendShortBody(lean_m, shoulder_share, body);
}

}  // namespace footfall
