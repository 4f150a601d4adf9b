#include "core/rig/build/leg.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/stretchy_leg.h"
#include "core/rig/pose_rig.h"

namespace footfall {
namespace {

static_assert(kMaxLegSegments == kMaxLimbSegments);

constexpr float kShortestBoneLegs = 0.01f;  // A shorter one is carried by the bone before it.
constexpr float kStraightRad = Radians(12);
constexpr float kFoldedGapLegs = 0.07f;
constexpr float kClearKneeLegs = 0.02f;    // From the line of the leg.
constexpr float kShortestShinLegs = 0.2f;  // Less of a leg under its second joint is only its tip.

// The joint that stands farthest out is the one whose bend is least in doubt.
void ChooseKnee(const std::vector<Vec3>& points, const Vec3& knee_direction, Limb& limb) {
  const Vec3 direction = ToEigen(limb.direction);
  Vec3 pole = Across(knee_direction, direction);
  if (pole.squaredNorm() < 1e-6f) pole = direction.unitOrthogonal();
  float farthest = kClearKneeLegs * limb.length;
  for (int i = 1; limb.segment_count > 2 && i < limb.segment_count; ++i) {
    const Vec3 out = Across(points[i] - points[0], direction);
    if (out.norm() <= farthest) continue;
    farthest = out.norm();
    pole = out;
    limb.knee = i;
  }
  limb.pole = Plain(Vec3(pole.normalized()));
}

// A joint that is straight at rest curls against the knee, if it is the first such below it.
void MeasureBends(const std::vector<Vec3>& points, Limb& limb) {
  const Vec3 knee_axis = ToEigen(limb.pole).cross(ToEigen(limb.direction));
  for (int i = 1; i < limb.segment_count; ++i) {
    const Vec3 above = points[i] - points[i - 1];
    const Vec3 below = points[i + 1] - points[i];
    const float angle = AngleBetween(above, below);
    if (angle > kStraightRad) {
      const auto [sin, cos] = SinCos(angle / 4);
      limb.segments[i].rest_bend = Plain(Vec3(above.cross(below).normalized() * (sin / cos)));
    } else if (i == limb.knee + 1) {
      limb.segments[i].curl = Plain(Vec3(knee_axis * -0.7f));
      limb.curls = true;
    }
  }
}

// Folded flat, a limb doubles back at each joint that bends.
float ShortestReach(const Limb& limb) {
  float reach = 0;
  for (int i = 0; i < limb.segment_count; ++i) {
    const Limb::Segment& segment = limb.segments[i];
    const bool folds =
        i == limb.knee || !(ToEigen(segment.rest_bend) + ToEigen(segment.curl)).isZero();
    reach = (folds ? -reach : reach) + ToEigen(segment.bone).norm();
  }
  return std::min(std::abs(reach) + kFoldedGapLegs * limb.length,
                  0.5f * (1 - limb.rest_slack) * limb.length);
}

// The shape of the limb through `points`, whose first inner joint points along `knee_direction`.
Limb MeasureLimb(const std::vector<Vec3>& points, const Vec3& knee_direction) {
  Limb limb;
  limb.segment_count = static_cast<int>(points.size()) - 1;
  for (int i = 0; i < limb.segment_count; ++i) {
    const Vec3 bone = points[i + 1] - points[i];
    limb.segments[i].bone = Plain(bone);
    limb.length += bone.norm();
  }
  const Vec3 span = points.back() - points.front();
  limb.direction = Plain(Vec3(span.normalized()));
  limb.rest_slack = std::max(1 - span.norm() / limb.length, 0.005f);
  if (limb.segment_count == 1) {
    limb.knee = 0;
    limb.shortest = (1 - kMostRetraction) * limb.length;
    return limb;
  }
  ChooseKnee(points, knee_direction, limb);
  MeasureBends(points, limb);
  limb.shortest = ShortestReach(limb);
  return limb;
}

// Engines drop end joints, so the last of a hip and a knee, or a hip alone, starts a bone too.
bool LastJointStartsBone(const Rest& rest, const LegParts& leg, const MeasuredLeg& measured) {
  if (leg.joints.size() > 2 || measured.foot.kind != FootKind::kPoint) return false;
  const float below = (measured.end - rest.position(leg.joints.back())).norm();
  return below > kShortestShinLegs * (ChainLength(rest, leg.joints) + below);
}

}  // namespace

absl::StatusOr<MeasuredLeg> MeasureLeg(const Rest& rest, const LegParts& leg, const LegSpec& spec,
                                       float toe_break_rad) {
  MeasuredLeg measured;
  measured.foot =
      MeasureFoot(rest, leg, spec.foot_kind.value_or(FootKind::kDigitigrade), toe_break_rad);
  if (spec.stretchy) return MeasureStretchyLeg(rest, leg, measured.foot);
  measured.end = measured.foot.middle + measured.foot.sole.ankle_m;

  const float shortest = kShortestBoneLegs * ChainLength(rest, leg.joints);
  const auto apart = [&](const Vec3& a, const Vec3& b) { return (a - b).norm() > shortest; };
  std::vector<Vec3> points;
  const size_t starts = leg.joints.size() - (LastJointStartsBone(rest, leg, measured) ? 0 : 1);
  for (size_t i = 0; i < starts; ++i) {
    const Vec3 point = rest.position(leg.joints[i]);
    if (std::ranges::count(leg.twists, leg.joints[i]) > 0 || !apart(point, measured.end) ||
        (i > 0 && !points.empty() && !apart(point, points.back()))) {
      continue;
    }
    measured.joints.push_back(leg.joints[i]);
    points.push_back(point);
  }
  if (points.empty()) {
    return absl::InvalidArgumentError(
        "the leg has no length; list the joint of its foot too, or give it skin");
  }
  if (points.size() > kMaxLegSegments) {
    return absl::InvalidArgumentError(
        absl::StrCat("a leg has at most ", kMaxLegSegments, " bones that bend, not ", points.size(),
                     "; joints that only twist go in twist_joints too"));
  }
  if (!apart(points.front(), measured.end)) {
    return absl::InvalidArgumentError("the foot rests on the hip");
  }
  if (points.size() == 1 && measured.foot.kind == FootKind::kPoint) {
    measured.foot = MeasureStump(rest, leg, measured.foot);
    measured.end = measured.foot.middle;
  }
  points.push_back(measured.end);
  const Vec3 knee_direction =
      spec.knee_direction ? rest.from_skeleton * spec.knee_direction->normalized() : Vec3::UnitZ();
  measured.limb = MeasureLimb(points, knee_direction);
  return measured;
}

}  // namespace footfall
