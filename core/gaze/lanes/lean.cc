// How the trunk goes along with the head.
#include "core/gaze/lanes/gaze.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// The neck undoes a small pitch of the trunk, so the head rises just as the shoulders do. Undoing a
// steep one would put the nose in the hill.
constexpr float kMostUnpitchedRad = 0.3f;

// Bends that are spread along a chain move its end by about half of what one at its base would.
constexpr float kChainLever = 0.5f;
constexpr float kTwistRadPerLeg = 8;

TrunkLean ShiftLongBody(const Vec3& lean, float shoulder_share, Float climb,
                        const BodyMetrics& body) {
  const Vec3 shoulders = Splat(body.hips_m) + Vec3{0, 0, body.wheelbase_m / 2};
  const Float pitch_rad = -Atan2(climb, 1);
  const Vec3 neck = Pitched(Splat(body.head_m) - shoulders, SinCos(pitch_rad));
  const Vec3 unpitched = Pitched(neck, SinCos(-SoftLimit(pitch_rad, kMostUnpitchedRad)));
  // Shoulders that rose would lift their feet.
  const Vec3 followed = {lean.x, SmoothMin(lean.y, 0, Sqrt(Dot(lean, lean)) * 0.25f), lean.z};
  return {followed * shoulder_share, lean + (unpitched - neck)};
}

TrunkLean BendShortBody(const Vec3& lean, float shoulder_share, const BodyMetrics& body) {
  const Vec3 trunk = Splat(body.head_m) - Splat(body.hips_m);
  const Vec3 tipped_rad =
      Cross(trunk, lean) * (1 / kChainLever / Max(Dot(trunk, trunk), Square(0.5f * body.leg_m)));
  const Float twist_rad = lean.x * (body.upright ? kTwistRadPerLeg / body.leg_m : 0);
  return {.spine_rad = (tipped_rad + Vec3{0, twist_rad, 0}) * shoulder_share,
          .neck_rad = tipped_rad * (1 - shoulder_share)};
}

}  // namespace

TrunkLean LeanTrunk(const Vec3& lean, float shoulder_share, Float climb, const BodyMetrics& body) {
  return body.ranks > 1 ? ShiftLongBody(lean, shoulder_share, climb, body)
                        : BendShortBody(lean, shoulder_share, body);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
