#include "core/replication/following/pose_follower.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/history/blending.h"
#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall::replication {
namespace {

constexpr float kFadeS = 0.15f;
constexpr double kCatchUpS = 0.1;  // After the poses have run out.
constexpr size_t kMostComing = 512;

bool IsSound(const Pose& pose) {
  const auto in_range = [](float number) { return std::abs(number) <= kMaxCoordinateM; };
  return std::ranges::all_of(pose.joints, in_range) &&
         pose.root.position_m.norm() <= 2 * kMaxCoordinateM &&
         std::ranges::all_of(pose.scales,
                             [&](const Vec3& scale) { return in_range(scale.norm()); });
}

}  // namespace

// A pose whose key was lost is lost too.
void PoseFollower::Take(const Received& received, const Following& following) {
  const Rig& rig = *following.creature.rig;
  if (received.kind == Kind::kPoseKey) {
    decoder_ = PoseDecoder();
    decoder_.AddRig(SimulatedRig(*following.assets.FindRig(rig.id)));
  }
  absl::StatusOr<std::vector<Pose>> poses = decoder_.Decode(received.body());
  if (!poses.ok() || poses->size() != 1 || !IsSound(poses->front())) return;
  if (coming_.size() == kMostComing) coming_.pop_front();
  coming_.push_back({received.time_s(), received.time_s(), std::move(poses->front())});
}

void PoseFollower::PassOld(const Following& following) {
  if (stalled_ && !coming_.empty() && !following.creature.cut) {
    const double due_s = following.now_s + kCatchUpS;
    while (coming_.size() > 1 && coming_.front().time_s < due_s) coming_.pop_front();
    coming_.front().due_s = std::max(coming_.front().due_s, due_s);
  }
  while (!coming_.empty() && (!last_ || coming_.front().due_s <= following.now_s)) {
    last_ = std::move(coming_.front());
    coming_.pop_front();
  }
  stalled_ = coming_.empty();
  if (stalled_ && last_) last_->due_s = following.now_s;
}

void PoseFollower::Follow(bool wanted, const Following& following, RootFollower& root) {
  if (!wanted && (weight_ == 0 || following.creature.cut)) {
    while (!coming_.empty() && coming_.front().time_s < following.start_s()) coming_.pop_front();
    last_.reset();
    stalled_ = false;
    weight_ = 0;
    return;
  }
  PassOld(following);
  if (!last_) return;
  weight_ = following.creature.cut
                ? 1
                : Saturate(weight_ + (wanted ? 1.0f : -1.0f) * following.dt_s / kFadeS);
  root.KeepTo(last_->pose.root, last_->time_s);
  const bool holds = stalled_ || coming_.front().pose.cut;
  share_ = holds ? 0
                 : Saturate(following.Since(last_->due_s) /
                            Max(static_cast<float>(coming_.front().due_s - last_->due_s), 1e-6f));
}

void PoseFollower::MixInto(CreaturePose& pose) {
  if (weight_ == 0 || !last_) return;
  mixed_ = last_->pose;
  if (share_ > 0) BlendJoints(coming_.front().pose, share_, mixed_);
  const Quat tilt = share_ > 0 ? Blend(mixed_.root.tilt, coming_.front().pose.root.tilt, share_)
                               : mixed_.root.tilt;
  pose.root.tilt = Blend(tilt, Quat::Identity(), 1 - SmoothStep(weight_));
  if (weight_ < 1) {
    Pose own;
    own.Assign(pose);
    BlendJoints(own, 1 - SmoothStep(weight_), mixed_);
  }
  const size_t joints = mixed_.joint_count();
  rows_.resize(joints + mixed_.scales.size());
  for (size_t joint = 0; joint < joints; ++joint) {
    rows_[joint].rotation.Set(0, Plain(mixed_.rotation(joint)));
    rows_[joint].position.Set(0, Plain(mixed_.translation(joint)));
  }
  for (size_t i = 0; i < mixed_.scales.size(); ++i)
    rows_[joints + i].position.Set(0, Plain(mixed_.scales[i]));
  pose.joints = {rows_.front().rotation.x.data(), pose.joints.joint_count()};
  pose.gait = mixed_.gait;
  pose.planted_legs = mixed_.planted_legs;
}

}  // namespace footfall::replication
