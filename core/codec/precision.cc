#include "core/codec/precision.h"

#include <algorithm>
#include <cmath>

namespace footfall::codec {
namespace {

// A millimetre would show on a mouse, and floats cannot hold it on a creature the size of a hill.
constexpr float kLoosestLegs = 1.0f / 256;
constexpr float kTightestLegs = 1e-5f;

// Rounding to a cubic lattice misses by at most this many steps.
constexpr float kWorstMiss = 0.87f;

// Steps as shares of the tolerance. The errors along a chain are independent, so each joint gets
// one over the root of their number. That holds for most poses, and the rest are refined.
constexpr float kRootStep = 1;
constexpr float kChainStep = 1.4f;

// What one joint's error moves. A joint that rotates undoes its parent's error, so it ends a lever.
struct Leverage {
  Vec3 levers = Vec3::Zero();  // About each of its axes, in the skeleton's units.
  int rotating_above = 0;
  int rotating_below = 0;  // In the longest chain.
  int rotating_parent = kNoJoint;
};

std::vector<Leverage> MeasureLeverage(const Rig& rig, std::span<const JointMotion> tracked,
                                      const std::vector<int>& order,
                                      const std::vector<Affine>& rest) {
  std::vector<Leverage> all(rest.size());
  const auto reach = [&](int joint, const Vec3& point) {
    if (joint == kNoJoint) return;
    const Vec3 offset = point - rest[joint].translation();
    const Mat3 moments = rest[joint].linear().colwise().normalized().colwise().cross(offset);
    all[joint].levers = all[joint].levers.cwiseMax(moments.colwise().norm().transpose());
  };
  for (const int joint : order) {
    Leverage& own = all[joint];
    if (const int parent = rig.skeleton.joints[joint].parent; parent != kNoJoint) {
      own.rotating_parent = tracked[parent].rotates ? parent : all[parent].rotating_parent;
      own.rotating_above = all[parent].rotating_above + tracked[parent].rotates;
    }
    reach(own.rotating_parent, rest[joint].translation());
    const int carrier = tracked[joint].rotates ? joint : own.rotating_parent;
    for (const Vec3& point : rig.skeleton.joints[joint].skin_local) {
      reach(carrier, rest[joint] * point);
    }
  }
  for (int i = static_cast<int>(order.size()) - 1; i >= 0; --i) {
    const int joint = order[i];
    if (const int parent = rig.skeleton.joints[joint].parent; parent != kNoJoint) {
      int& below = all[parent].rotating_below;
      below = std::max(below, all[joint].rotating_below + tracked[joint].rotates);
    }
  }
  return all;
}

// A scale moves all that is under its joint, and no joint there undoes it.
float ScaleLever(const Rig& rig, int scaled, const std::vector<Affine>& rest) {
  float lever = rig.leg_length;
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    if (!IsUnder(rig.skeleton, joint, scaled)) continue;
    lever = std::max(lever, (rest[joint].translation() - rest[scaled].translation()).norm());
    for (const Vec3& point : rig.skeleton.joints[joint].skin_local) {
      lever = std::max(lever, (rest[joint] * point - rest[scaled].translation()).norm());
    }
  }
  return lever;
}

Track TrackWith(const Vec3& steps) {
  return {{{StepCode(steps.x())}, {StepCode(steps.y())}, {StepCode(steps.z())}}};
}

}  // namespace

Precision MeasurePrecision(const Rig& rig, std::span<const JointMotion> tracked, float scale) {
  const float tolerance =
      std::clamp(kMaxErrorM / scale, kTightestLegs * rig.leg_length, kLoosestLegs * rig.leg_length);
  const std::vector<int> order = ParentsFirst(rig.skeleton);
  const std::vector<Affine> rest = RestModel(rig.skeleton);
  const std::vector<Leverage> leverage = MeasureLeverage(rig, tracked, order, rest);
  const auto shift_of = [&](int joint) {
    const int chain = leverage[joint].rotating_above + 2 + leverage[joint].rotating_below;
    return kChainStep * tolerance / std::sqrt(static_cast<float>(chain));
  };

  // A local rotation is off by its own joint's error and its parent's, so the two share the limit.
  constexpr float kStepLimitRad = 0.98f * kMaxErrorRad / kWorstMiss;
  std::vector<Vec3> steps_rad(rest.size());
  for (const int joint : order) {
    const Leverage& own = leverage[joint];
    float limit_rad = kStepLimitRad;
    if (own.rotating_parent != kNoJoint)
      limit_rad -= steps_rad[own.rotating_parent].norm() / std::sqrt(3.0f);
    if (own.rotating_below > 0) limit_rad = kStepLimitRad / 2;
    steps_rad[joint] = shift_of(joint) / own.levers.array().max(shift_of(joint) / limit_rad);
  }

  Precision precision = {tolerance, {TrackWith(Vec3::Constant(kRootStep * tolerance * scale))}};
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    const Joint& source = rig.skeleton.joints[joint];
    if (tracked[joint].rotates) precision.tracks.push_back(TrackWith(steps_rad[joint] / 4));
    if (tracked[joint].translates) {
      const float stretch =
          source.parent == kNoJoint ? 1 : rest[source.parent].linear().colwise().norm().maxCoeff();
      precision.tracks.push_back(TrackWith(Vec3::Constant(shift_of(joint) / stretch)));
    }
    Eigen::AlignedBox3f& box = precision.skin.emplace_back(Vec3::Zero());
    for (const Vec3& point : source.skin_local) box.extend(point);
  }
  for (const int joint : rig.scaled_joints) {
    const float share = shift_of(joint) / ScaleLever(rig, joint, rest);
    precision.tracks.push_back(TrackWith(rig.rest_pose[joint].scale.cwiseAbs() * share));
  }
  return precision;
}

}  // namespace footfall::codec
