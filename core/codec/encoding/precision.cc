#include "core/codec/encoding/precision.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/codec/records.h"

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
constexpr float kChainStep = 1.22f;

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
      own.stretch = rest[parent].linear().colwise().norm().maxCoeff();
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

Vec3 Writable(const Vec3& steps) {
  return steps.unaryExpr([](float step) { return static_cast<float>(StepSize(StepCode(step))); });
}

}  // namespace

Precision::Precision(const Rig& rig, std::vector<int> awake)
    : awake_(std::move(awake)),
      tracked_(TrackedMotion(rig, awake_)),
      parents_first_(ParentsFirst(rig.skeleton)),
      leg_length_(rig.leg_length) {
  const std::vector<Affine> rest = RestModel(rig.skeleton);
  leverage_ = MeasureLeverage(rig, tracked_, parents_first_, rest);
  for (const int joint : rig.scaled_joints)
    leverage_[joint].scale_lever = ScaleLever(rig, joint, rest);
}

float Precision::ToleranceAt(float scale) const {
  return std::clamp(kMaxErrorM / scale, kTightestLegs * leg_length_, kLoosestLegs * leg_length_);
}

std::vector<Vec3> Precision::StepsAt(const Rig& rig, float scale) const {
  const float tolerance = ToleranceAt(scale);
  const auto shift_of = [&](int joint) {
    const int chain = leverage_[joint].rotating_above + 2 + leverage_[joint].rotating_below;
    return kChainStep * tolerance / std::sqrt(static_cast<float>(chain));
  };

  // A local rotation is off by its own joint's error and its parent's, so the two share the limit.
  constexpr float kStepLimitRad = 0.98f * kMaxErrorRad / kWorstMiss;
  std::vector<Vec3> steps_rad(leverage_.size());
  for (const int joint : parents_first_) {
    const Leverage& own = leverage_[joint];
    float limit_rad = kStepLimitRad;
    if (own.rotating_parent != kNoJoint)
      limit_rad -= steps_rad[own.rotating_parent].norm() / std::sqrt(3.0f);
    if (own.rotating_below > 0) limit_rad = kStepLimitRad / 2;
    steps_rad[joint] = shift_of(joint) / own.levers.array().max(shift_of(joint) / limit_rad);
  }

  std::vector<Vec3> steps = {Vec3::Constant(kRootStep * tolerance * scale)};
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    if (tracked_[joint].rotates) steps.emplace_back(steps_rad[joint] / 4);
    if (tracked_[joint].translates)
      steps.emplace_back(Vec3::Constant(shift_of(joint) / leverage_[joint].stretch));
  }
  for (const int joint : rig.scaled_joints)
    steps.emplace_back(rig.rest_pose[joint].scale.cwiseAbs() * shift_of(joint) /
                       leverage_[joint].scale_lever);
  std::ranges::transform(steps, steps.begin(), Writable);
  return steps;
}

}  // namespace footfall::codec
