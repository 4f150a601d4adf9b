#include "core/prediction/correction.h"

#include <algorithm>
#include <utility>

#include "core/history/placing.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

Platform PlatformUnder(const Pose& pose, const PosedTick& tick) {
  const auto found = std::ranges::find(tick.platforms, pose.root.platform, &Platform::id);
  if (found == tick.platforms.end()) return {};
  return {found->id, found->position_m, found->rotation.normalized()};
}

}  // namespace

void Correction::Add(const PosedTick& before, const PosedTick& after, CreatureId id) {
  const Pose& was = *before.Find(id);
  const Pose& is = *after.Find(id);
  const Root from = WorldRoot(was.root, PlatformUnder(was, before), options_.convention);
  const Root to = WorldRoot(is.root, PlatformUnder(is, after), options_.convention);
  root_shift_.value += (from.position_m - to.position_m).cast<float>();
  root_yaw_rad_.value = WrapAngle(root_yaw_rad_.value + from.yaw_rad - to.yaw_rad);
  root_tilt_.value = QuarterTangent(FromQuarterTangent(root_tilt_.value) * was.root.tilt *
                                    is.root.tilt.conjugate());
  const float shift_m = root_shift_.value.norm() / UnitsPerMetre(options_.convention);
  if (shift_m > options_.cut_past_m || was.rig->id != is.rig->id) return Cut();

  joints_.resize(is.joint_count());
  for (size_t joint = 0; joint < joints_.size(); ++joint) {
    Offset& offset = joints_[joint];
    const Quat shown = FromQuarterTangent(offset.turn.value) * was.rotation(joint);
    offset.turn.value = QuarterTangent(shown * is.rotation(joint).conjugate());
    offset.shift.value += was.translation(joint) - is.translation(joint);
  }
}

void Correction::Cut() {
  *this = Correction(options_);
  cut_ = true;
}

void Correction::Fade(float dt_s) {
  const Damping damping(options_.half_life_s, dt_s);
  root_shift_.Follow(Vec3::Zero(), damping);
  root_yaw_rad_.Follow(0, damping);
  root_tilt_.Follow(Vec3::Zero(), damping);
  for (Offset& offset : joints_) {
    offset.turn.Follow(Vec3::Zero(), damping);
    offset.shift.Follow(Vec3::Zero(), damping);
  }
}

Pose Correction::Show(const PosedTick& tick, CreatureId id) {
  const Pose& exact = *tick.Find(id);
  if (exact.cut) Cut();
  Pose shown = exact;
  shown.cut = std::exchange(cut_, false);
  const Vec3 shift_local = PlatformUnder(exact, tick).rotation.conjugate() * root_shift_.value;
  shown.root.position_m += shift_local.cast<double>();
  shown.root.yaw_rad += root_yaw_rad_.value;
  shown.root.tilt = FromQuarterTangent(root_tilt_.value) * exact.root.tilt;
  if (!joints_.empty()) shown.joints.clear();
  for (size_t joint = 0; joint < joints_.size(); ++joint) {
    shown.AddJoint(FromQuarterTangent(joints_[joint].turn.value) * exact.rotation(joint),
                   exact.translation(joint) + joints_[joint].shift.value);
  }
  return shown;
}

}  // namespace footfall
