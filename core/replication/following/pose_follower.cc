#include "core/replication/following/pose_follower.h"

#include <algorithm>
#include <utility>

#include "core/rig/anatomy.h"

namespace footfall::replication {
namespace {

constexpr float kHandoverS = 0.15f;
constexpr double kCatchUpS = 0.1;  // After the poses have run out.
constexpr size_t kMostComing = 512;

}  // namespace

// A pose whose key was lost is lost too.
void PoseFollower::Take(const Received& received, const Following& following) {
  const Rig& rig = *following.creature.rig;
  if (received.kind == Kind::kPoseKey) {
    decoder_ = PoseDecoder();
    decoder_.AddRig(SimulatedRig(*following.assets.FindRig(rig.id)));
  }
  absl::StatusOr<std::vector<Pose>> poses = decoder_.Decode(received.body());
  if (!poses.ok() || poses->size() != 1) return;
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
  const bool had_joints = last_.has_value();
  const float blend_s = following.creature.cut ? 0 : kHandoverS;
  if (!wanted) {
    while (!coming_.empty() && coming_.front().time_s < following.start_s()) coming_.pop_front();
    last_.reset();
    stalled_ = false;
    if (had_joints)
      following.Apply({.handovers = {{.to_game = false, .blend_s = blend_s}}}).IgnoreError();
    return;
  }
  PassOld(following);
  if (!last_) return;
  root.KeepTo(last_->pose.root, last_->time_s);
  const Timed& next = stalled_ ? *last_ : coming_.front();
  const double share = (following.now_s - last_->due_s) / std::max(next.due_s - last_->due_s, 1e-9);
  CreatureInput input = {.pose = Blend(last_->pose, next.pose, static_cast<float>(share)).joints};
  if (!had_joints) input.handovers = {{.blend_s = blend_s}};
  if (!following.Apply(input).ok() && !had_joints) last_.reset();
}

}  // namespace footfall::replication
