#include "tests/core/codec/wire_error.h"

#include <numbers>
#include <utility>

#include "core/math/plain.h"

namespace footfall {
namespace {

using Placement = Eigen::Transform<double, 3, Eigen::AffineCompact>;

Vec3 ScaleOf(const PoseView& pose, int index) { return pose.scale(index); }
Vec3 ScaleOf(const Pose& pose, int index) { return pose.scales.at(index); }

// From `origin_m`, so that no digits are lost far from the world's own.
template <typename Joints>
std::vector<Placement> Place(const Rig& rig, const Root& root, float scale, const Joints& joints,
                             const Point& origin_m) {
  const Placement base =
      Eigen::Translation3d(root.position_m - origin_m) * root.tilt.cast<double>().normalized() *
      Eigen::AngleAxisd(root.yaw_rad, Point::UnitY()) * Eigen::Scaling(double{scale});
  std::vector<Placement> placed(rig.skeleton.size());
  for (const int joint : ParentsFirst(rig.skeleton)) {
    Transform local = {joints.translation(joint), joints.rotation(joint),
                       rig.rest_pose[joint].scale};
    for (int i = 0; i < std::ssize(rig.scaled_joints); ++i) {
      if (rig.scaled_joints[i] == joint) local.scale = ScaleOf(joints, i);
    }
    const int parent = rig.skeleton.joints[joint].parent;
    placed[joint] = parent == kNoJoint ? base : placed[parent];
    placed[joint] = placed[joint] * Placement(local.ToAffine().cast<double>());
  }
  return placed;
}

double DegreesOf(const Eigen::Matrix3d& turn) {
  return Eigen::AngleAxisd(turn).angle() * 180 / std::numbers::pi;
}

}  // namespace

void WireError::Measure(const CreaturePose& sent, const Pose& got) {
  const Rig& rig = *sent.rig;
  const Point& origin_m = sent.root.position_m;
  const std::vector<Placement> exact = Place(rig, sent.root, sent.scale, sent.joints, origin_m);
  const std::vector<Placement> decoded = Place(rig, got.root, got.scale, got, origin_m);
  for (int i = 0; i < rig.skeleton.size(); ++i) {
    const Joint& joint = rig.skeleton.joints[i];
    place_m.Note((exact[i].translation() - decoded[i].translation()).norm(), joint.name);
    for (const Vec3& skin : joint.skin_local) {
      const Point point = skin.cast<double>();
      place_m.Note((exact[i] * point - decoded[i] * point).norm(), joint.name);
    }
    turn_deg.Note(DegreesOf(decoded[i].linear() * exact[i].linear().inverse()), joint.name);
    turn_deg.Note(Degrees(got.rotation(i).angularDistance(sent.joints.rotation(i))), joint.name);
  }
}

std::string Sender::Send(const CreaturePose& pose) {
  encoder_.Encode({&pose, 1});
  const bool has_key = std::exchange(key_, encoder_.key(0)) == encoder_.key(0);
  return (has_key ? "" : *key_) + std::string(encoder_.delta(0));
}

HandPose::HandPose(std::shared_ptr<const Rig> rig)
    : rig_(std::move(rig)), lanes_(rig_->rest_pose.size()) {
  pose = {
      .id = 1, .rig = rig_.get(), .joints = {lanes_[0].rotation.x.data(), rig_->skeleton.size()}};
  for (int joint = 0; joint < rig_->skeleton.size(); ++joint) {
    Set(joint, rig_->rest_pose[joint].rotation, rig_->rest_pose[joint].translation);
  }
}

void HandPose::Set(int joint, const Quat& rotation, const Vec3& translation) {
  lanes_[joint].rotation.Set(0, Plain(rotation));
  lanes_[joint].position.Set(0, Plain(translation));
}

}  // namespace footfall
