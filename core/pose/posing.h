// The creatures being posed, as many as the instruction set has lanes, and their bones on the way.
#pragma once

#include "core/math/lane_geometry.h"
#include "core/pose/block.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// What a leg is being solved for.
struct LegAim {
  Vec3 ankle;
  Quat foot;
  Quat toe;
  Quat facing;
  Float freedom;
  Float bears;  // 1 for a planted foot that the body must keep in reach.
};

struct LaneControlTarget {
  Frame target = {NoTurn(), {0, 0, 0}};
  Float position_weight = 0;
  Float rotation_weight = 0;
};

// `local` is the pose, and `model` is only ever its forward kinematics. So placing a bone again
// changes no bit, and one lane's work does not show in another.
struct Posing {
  // Brings `model` up to date from bone `from` up to bone `end`.
  void Place(int from, int end) {
    for (int bone = from; bone < end; ++bone) {
      const int carrier = pose_rig->carriers[bone];
      if (carrier == kNoBone) {
        model[bone] = local[bone];
      } else {
        model[bone] = model[carrier] * local[bone];
      }
    }
  }

  Quat CarrierTurn(int bone) const {
    const int carrier = pose_rig->carriers[bone];
    return carrier == kNoBone ? NoTurn() : model[carrier].rotation;
  }

  // Each is in the root's axes, and leaves `model` to be placed again. No turn, or no share of one,
  // changes no bit.
  void TurnBy(int bone, const Quat& turn) {
    local[bone].rotation = Reframed(Inverse(CarrierTurn(bone)), turn) * local[bone].rotation;
  }
  void TurnTo(int bone, const Quat& rotation, Float share) {
    local[bone].rotation = Mix(local[bone].rotation, Inverse(CarrierTurn(bone)) * rotation, share);
  }

  HWY_INLINE Float Read(const Row& row) const { return Load(row, first); }
  HWY_INLINE Vec3 Read(const Row3& rows) const { return Load(rows, first); }
  HWY_INLINE Quat Read(const Row4& rows) const { return Load(rows, first); }

  // By any creature of the block.
  bool IsHeld(int control) const {
    return control >= 0 && block->goals.target_of[control] != kNoTarget;
  }

  LaneControlTarget TargetOf(int control) const {
    if (!IsHeld(control)) return {};
    const ControlTargetRows& rows = block->goals.control_targets[block->goals.target_of[control]];
    return {{Read(rows.target.rotation), Read(rows.target.position)},
            Read(rows.position_weight),
            Read(rows.rotation_weight)};
  }

  // From 0 to 1, the shares of `Detail`.
  Float SecondaryMotion() const {
    return block->goals.dimmed ? Read(block->goals.secondary_motion) : Float(1);
  }
  Float Motion() const { return block->goals.dimmed ? Read(block->goals.motion) : Float(1); }

  // From 0 to 1, how far clips have a bone.
  Float BaseOf(int bone) const {
    return block->goals.base.empty() ? Float(0) : Read(block->goals.base[bone].weight);
  }

  // From 0 to 1, how firmly controls hold a bone, so that it must not swing or look about.
  Float HoldOn(int bone) const {
    Float hold = 0;
    for (const int control : pose_rig->handles.holders[bone]) {
      if (!IsHeld(control)) continue;
      const LaneControlTarget control_target = TargetOf(control);
      hold = Max(hold, Max(control_target.position_weight, control_target.rotation_weight));
    }
    return hold;
  }

  const PoseRig* pose_rig;
  Block* block;
  int first;     // The block's lane that is this one's first.
  Frame* local;  // Of each bone, against its carrier.
  Frame* model;  // The trunk's are kept up to date, and the legs' once they are planted.
  LegAim* aims;
};

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
