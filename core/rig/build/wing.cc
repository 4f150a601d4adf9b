#include "core/rig/build/wing.h"

#include <algorithm>
#include <cmath>

#include "core/math/rotation.h"
#include "core/rig/build/posture.h"

namespace footfall {
namespace {

// Sweeps are in the wing's own plane, from straight out towards straight back.
struct FoldTuning {
  float forearm_sweep_rad = Radians(-72);
  float hand_sweep_rad = Radians(86);
  float feather_sweep_rad = Radians(95);
  float droop_rad = Radians(62);  // Of that plane, which lies on the flank.
  float room_legs = 0.08f;        // Between the elbow and the trunk.
};
constexpr FoldTuning kFold;

// From the wing's root to the joint that is farthest out. A bird's root is above the spec's arm.
std::vector<int> FindSpar(const Rest& rest, const Parts& parts, const std::vector<int>& arm) {
  const Skeleton& skeleton = *rest.skeleton;
  const auto out = [&](int joint) { return std::abs(rest.position(joint).x()); };
  int root = arm[0];
  if (const int above = skeleton.joints[root].parent;
      above != kNoJoint && above != parts.body && out(above) > 0.15f * out(root) &&
      out(above) < 0.5f * out(root) &&
      std::ranges::count(skeleton.joints, above, &Joint::parent) == 1) {
    root = above;
  }
  int tip = arm.back();
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (IsUnder(skeleton, joint, arm.back()) && out(joint) > out(tip)) tip = joint;
  }
  std::vector<int> spar = {tip};
  while (spar.back() != root) spar.push_back(skeleton.joints[spar.back()].parent);
  std::ranges::reverse(spar);
  return spar;
}

// The joints that branch from the spar and have joints of their own.
std::vector<int> FindFeathers(const Rest& rest, const std::vector<int>& spar) {
  std::vector<int> feathers;
  for (int joint = 0; joint < rest.skeleton->size(); ++joint) {
    if (std::ranges::count(spar, rest.skeleton->joints[joint].parent) > 0 &&
        std::ranges::count(spar, joint) == 0 && rest.JointsUnder(joint).size() > 1) {
      feathers.push_back(joint);
    }
  }
  return feathers;
}

float HalfWidthOfTrunk(const Rest& rest, const Parts& parts) {
  float half_width = 0;
  for (const int joint : TrunkAndHips(parts)) {
    half_width = std::max(half_width, std::abs(rest.position(joint).x()));
    for (const Vec3& point : rest.Skin(joint))
      half_width = std::max(half_width, std::abs(point.x()));
  }
  return half_width;
}

// Sweeps a bone in the level plane, where a spread wing lies, and flattens it into that.
Quat Swept(const Vec3& bone, float side, float sweep_rad) {
  if (Horizontal(bone).isZero()) return Quat::Identity();
  const float from_rad = Atan2(-bone.z(), side * bone.x());
  return Yaw(side * (sweep_rad - from_rad)) *
         ShortestArc(bone.normalized(), Horizontal(bone).normalized());
}

}  // namespace

void FoldFeatheredWing(const Rest& rest, const Parts& parts, const std::vector<int>& arm,
                       const Bones& bones, const BodyMetrics& body, PoseRig& pose_rig) {
  const std::vector<int> spar = FindSpar(rest, parts, arm);
  const std::vector<int> feathers = FindFeathers(rest, spar);
  if (spar.size() < 4 || feathers.size() < 2) return;
  const float side = rest.position(spar.back()).x() >= 0 ? 1 : -1;
  const Quat droop = Bank(-side * kFold.droop_rad);
  const auto bone = [&](size_t i) -> Vec3 {
    return rest.position(spar[i + 1]) - rest.position(spar[i]);
  };

  // The upper arm goes back, and only so far out as to bring the elbow to the flank.
  const float out = HalfWidthOfTrunk(rest, parts) + kFold.room_legs * body.leg_m -
                    std::abs(rest.position(spar[0]).x());
  const float share = std::clamp(out / bone(0).norm(), 0.2f, 0.9f);
  std::vector<Quat> turns = {Swept(bone(0), side, Atan2(std::sqrt(1 - share * share), share))};
  for (size_t i = 1; i + 1 < spar.size(); ++i) {
    turns.push_back(droop *
                    Swept(bone(i), side, i == 1 ? kFold.forearm_sweep_rad : kFold.hand_sweep_rad));
  }
  turns.push_back(turns.back());

  for (size_t i = 0; i + 1 < spar.size(); ++i) {
    SetEasyTurn(bones.Of(spar[i]), i == 0 ? turns[0] : Quat(turns[i - 1].conjugate() * turns[i]),
                pose_rig);
  }
  for (const int feather : feathers) {
    const Vec3 base = rest.position(feather);
    const Vec3 tip = FarthestFrom(rest.JointsUnder(feather), base);
    const Quat& above =
        turns[std::ranges::find(spar, rest.skeleton->joints[feather].parent) - spar.begin()];
    SetEasyTurn(bones.Of(feather),
                above.conjugate() * droop * Swept(tip - base, side, kFold.feather_sweep_rad),
                pose_rig);
  }
}

}  // namespace footfall
