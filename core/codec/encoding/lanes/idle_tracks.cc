#include "core/codec/encoding/lanes/tracks.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// What rounding leaves of a rest pose. It turns a lever of 100 m by less than half a millimetre.
constexpr float kStill = 1e-6f;

Mask HasMoved(const codec::JointPlan& plan, const FrameRows& pose, int first) {
  const Vec3 turn = (Inverse(Splat(plan.rest_rotation)) * Load(pose.rotation, first)).v;
  Float excess = Dot(turn, turn) - kStill * kStill;
  if (plan.translation_track != codec::kNone) {
    const Vec3 rest = Splat(plan.rest_translation);
    const Vec3 shift = Load(pose.position, first) - rest;
    excess = Max(excess, Dot(shift, shift) - Dot(rest, rest) * (kStill * kStill));
  }
  return Float(0) < excess;
}

}  // namespace

void WatchIdleTracks(codec::EncoderRows& batch) {
  for (int first = 0; first < kRowWidth; first += kLanes) {
    Float stirred = 0;
    for (const codec::JointPlan& plan : batch.plan->joints) {
      if (plan.idler == codec::kNone) continue;
      const Float before = Load(batch.frames_awake[plan.idler], first);
      const Float after = Select(HasMoved(plan, batch.joints[plan.joint], first),
                                 codec::kFramesUntilSleep, Max(before - 1, 0));
      Store(after, batch.frames_awake[plan.idler], first);
      stirred = Max(stirred, Abs(Min(after, 1) - Min(before, 1)));
    }
    Store(stirred, batch.creatures.stirred, first);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
