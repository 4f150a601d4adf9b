#include "core/codec/quantizer.h"

#include <algorithm>
#include <cmath>

namespace footfall::codec {
namespace {

Affine Compose(const Affine& parent, const Quat& rotation, const Vec3& translation,
               const Vec3& scale) {
  Affine child;
  child.linear() = parent.linear() * rotation.toRotationMatrix() * scale.asDiagonal();
  child.translation() = parent * translation;
  return child;
}

// The same turn, seen from under a scale that may mirror.
Quat ThroughMirror(Quat turn, const Vec3& scale) {
  const Vec3 signs = scale.cwiseSign();
  turn.vec() = turn.vec().cwiseProduct(signs) * signs.prod();
  return turn;
}

}  // namespace

Quantizer::Quantizer(const Rig& rig, std::span<const int> awake, float scale)
    : tracked_(TrackedMotion(rig, awake)),
      precision_(MeasurePrecision(rig, tracked_, scale)),
      parents_first_(ParentsFirst(rig.skeleton)),
      scale_of_(rig.motion.size(), -1),
      placed_(rig.motion.size()) {
  for (const Track& track : tracks()) steps_.emplace_back(StepSizes(track).cast<float>());
  int track = 1;
  for (const JointMotion& motion : tracked_) {
    first_track_.push_back(track);
    track += motion.rotates + motion.translates;
  }
  for (int i = 0; i < std::ssize(rig.scaled_joints); ++i) scale_of_[rig.scaled_joints[i]] = i;
}

void Quantizer::Round(const CreaturePose& pose, const Point& anchor_m, Delta& delta) {
  delta.ticks.resize(steps_.size());
  for (delta.refinement = 0;; ++delta.refinement) {
    const Placed root = RoundRoot(pose, anchor_m, delta);
    const bool accepted = std::ranges::all_of(parents_first_, [&](int joint) {
      const int parent = pose.rig->skeleton.joints[joint].parent;
      placed_[joint] = RoundJoint(pose, joint, parent == kNoJoint ? root : placed_[parent], delta);
      return delta.refinement == kMaxRefinement || IsWithinTolerance(joint);
    });
    if (accepted) return;
  }
}

// Returns the vector as it will be decoded.
Vec3 Quantizer::RoundTrack(const Vec3& vector, int track, Delta& delta) const {
  const Vec3 steps = steps_[track] / static_cast<float>(1 << delta.refinement);
  const auto limit = static_cast<float>(kMaxCentre << delta.refinement);
  for (int axis = 0; axis < 3; ++axis) {
    const float ticks = std::max(-limit, std::min(limit, vector[axis] / steps[axis]));
    delta.ticks[track][axis] = static_cast<int32_t>(ticks + std::copysign(0.5f, ticks));
  }
  return delta.ticks[track].cast<float>().cwiseProduct(steps);
}

Quantizer::Placed Quantizer::RoundRoot(const CreaturePose& pose, const Point& anchor_m,
                                       Delta& delta) const {
  const Vec3 offset_m = Offset(anchor_m, pose.root.position_m);
  const Vec3 miss_m = RoundTrack(offset_m, 0, delta) - offset_m;
  const float yaw_rad = std::remainder(pose.root.yaw_rad, 2 * kPi);
  delta.yaw = static_cast<int16_t>(std::lround(yaw_rad / YawRad(1)));
  const Quat miss(Eigen::AngleAxisf(YawRad(delta.yaw) - yaw_rad, Vec3::UnitY()));
  const Vec3 miss_local = Eigen::AngleAxisf(-yaw_rad, Vec3::UnitY()) * miss_m / pose.scale;
  return {.exact = Affine::Identity(),
          .decoded = Compose(Affine::Identity(), miss, miss_local, Vec3::Ones()),
          .mend = miss.conjugate()};
}

Quantizer::Placed Quantizer::RoundJoint(const CreaturePose& pose, int joint, const Placed& parent,
                                        Delta& delta) const {
  const Transform& rest = pose.rig->rest_pose[joint];
  const JointMotion motion = tracked_[joint];
  const Quat exact_rotation = pose.joints.rotation(joint);
  const int scaled = scale_of_[joint];
  const Vec3 exact_scale = scaled < 0 ? rest.scale : pose.joints.scale(scaled);
  const Affine exact =
      Compose(parent.exact, exact_rotation, pose.joints.translation(joint), exact_scale);
  const Quat wanted = parent.mend * exact_rotation;

  Transform local = rest;
  int track = first_track_[joint];
  if (motion.rotates) {
    const bool at_rest = exact_rotation.coeffs() == rest.rotation.coeffs();  // Then it stays so.
    const Vec3 turn = at_rest ? Vec3::Zero() : ToRodrigues(rest.rotation.conjugate() * wanted);
    local.rotation *= FromRodrigues(RoundTrack(turn, track++, delta));
  }
  if (motion.translates) {
    const Vec3 place = parent.decoded.inverse() * exact.translation();
    local.translation += RoundTrack(place - rest.translation, track, delta);
  }
  if (scaled >= 0) {
    const auto first_scale = static_cast<int>(steps_.size() - pose.rig->scaled_joints.size());
    local.scale += RoundTrack(exact_scale - rest.scale, first_scale + scaled, delta);
  }
  return {.exact = exact,
          .decoded = Compose(parent.decoded, local.rotation, local.translation, local.scale),
          .mend = ThroughMirror(local.rotation.conjugate() * wanted, rest.scale)};
}

// The error is an affine map of the skin, so it is largest at a corner of the skin's box.
bool Quantizer::IsWithinTolerance(int joint) const {
  const Eigen::Matrix<float, 3, 4> error =
      placed_[joint].decoded.matrix() - placed_[joint].exact.matrix();
  const Eigen::AlignedBox3f& box = precision_.skin[joint];
  const Vec3 first = error * box.min().homogeneous();
  const Mat3 edges = error.leftCols<3>() * box.sizes().asDiagonal();
  float worst = 0;
  for (const Vec3& x : {first, Vec3(first + edges.col(0))}) {
    for (const Vec3& y : {x, Vec3(x + edges.col(1))}) {
      worst = std::max({worst, y.squaredNorm(), (y + edges.col(2)).squaredNorm()});
    }
  }
  return worst <= 0.99f * precision_.tolerance * precision_.tolerance;
}

}  // namespace footfall::codec
