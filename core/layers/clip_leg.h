// Where a pose of bones puts one leg.
#pragma once

#include <limits>

#include "core/layers/bone_pose.h"
#include "core/math/plain.h"

namespace footfall {

// In metres and in the root's frame, with the floor at zero.
struct ClipLeg {
  // `model` has the frames of the trunk and the legs against the root.
  ClipLeg(const Anatomy& anatomy, int leg, float scale, std::span<const BoneFrame> model) {
    const PoseRig& pose_rig = anatomy.pose_rig;
    const LimbRig& limb = pose_rig.handles.legs[leg];
    const BoneFrame& last = model[limb.end.bone];
    hip_m = model[limb.upper].offset * scale;
    const Vec3 knee_m = model[limb.knee].offset * scale;
    foot = limb.hand == kNoBone
               ? BoneFrame{.offset = last.offset + last.turn * ToEigen(limb.end.point)}
               : model[limb.hand];
    const LegRig& bones = pose_rig.legs[leg];
    sole = bones.detached == kNoBone
               ? foot
               : model[bones.detached] *
                     BoneFrame{.offset = -ToEigen(pose_rig.offsets[bones.detached])};
    toe = bones.toe == kNoBone ? sole : model[bones.toe];
    for (BoneFrame* frame : {&foot, &sole, &toe}) frame->offset *= scale;
    reach_m = (knee_m - hip_m).norm() + (foot.offset - knee_m).norm();
    middle_m = sole.offset - sole.turn * (anatomy.metrics.legs[leg].sole.ankle_m * scale);
    FindLowest(anatomy.treads[leg], scale);
  }

  // Where the point of skin that is now lowest is, with the sole and toes so.
  Vec3 LowestWith(const BoneFrame& its_sole, const BoneFrame& its_toe) const {
    const BoneFrame& carrier = lowest_is_toe ? its_toe : its_sole;
    return carrier.offset + carrier.turn * lowest_m;
  }

  Vec3 hip_m;
  float reach_m;   // With the knee straight.
  BoneFrame foot;  // At the ankle.
  BoneFrame sole;  // The same, as the foot's skin has it.
  BoneFrame toe;
  Vec3 middle_m;   // Of the sole.
  float height_m;  // Of its lowest point,
  Vec3 lowest_m;   // which is here in the sole's or the toe's frame.
  bool lowest_is_toe = false;

 private:
  void FindLowest(const Tread& tread, float scale) {
    height_m = std::numeric_limits<float>::infinity();
    for (const bool on_toe : {false, true}) {
      const BoneFrame& carrier = on_toe ? toe : sole;
      const Vec3 up = carrier.turn.conjugate() * Vec3(0, scale, 0);
      for (const Vec3& point : on_toe ? tread.toe : tread.foot) {
        const float height = carrier.offset.y() + up.dot(point);
        if (height < height_m) height_m = height, lowest_m = point * scale, lowest_is_toe = on_toe;
      }
    }
  }
};

}  // namespace footfall
