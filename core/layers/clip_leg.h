// Where a pose of bones puts one leg.
#pragma once

#include <array>

#include "core/layers/bone_pose.h"
#include "core/math/plain.h"

namespace footfall {

// In the root's frame, with the floor at zero.
struct ClipLeg {
  // `local_of` gives a bone's frame. `sole` is in metres, as all of the result is.
  ClipLeg(const Figure& figure, int leg, const Sole& sole, float scale, const auto& local_of) {
    const LimbFigure& limb = figure.handles.legs[leg];
    const int toe_bone = figure.legs[leg].toe;
    const BoneFrame last = InModel(figure, limb.end.bone, local_of);
    hip_m = InModel(figure, limb.upper, local_of).offset * scale;
    const Vec3 knee_m = InModel(figure, limb.knee, local_of).offset * scale;
    ankle_m = (last.offset + last.turn * ToEigen(limb.end.point)) * scale;
    reach_m = (knee_m - hip_m).norm() + (ankle_m - knee_m).norm();
    foot = limb.hand == kNoBone ? Quat(Quat::Identity()) : last.turn;
    if (limb.hand != kNoBone && limb.hand != limb.end.bone) foot *= local_of(limb.hand).turn;
    toe = toe_bone == kNoBone ? foot : Quat(foot * local_of(toe_bone).turn);
    const Vec3 ball_m = ankle_m + foot * (sole.ball_m - sole.ankle_m);
    sole_m = {ankle_m + foot * (sole.heel_m - sole.ankle_m), ball_m,
              ball_m + toe * (sole.toe_m - sole.ball_m)};
    middle_m = ankle_m - foot * sole.ankle_m;
    for (int i = 1; i < std::ssize(sole_m); ++i) {
      if (sole_m[i].y() < sole_m[lowest].y()) lowest = i;
    }
  }

  float height_m() const { return sole_m[lowest].y(); }

  Vec3 hip_m;
  Vec3 ankle_m;
  float reach_m;  // With the knee straight.
  Quat foot;
  Quat toe;
  std::array<Vec3, 3> sole_m;  // Its heel, ball and toe.
  int lowest = 0;
  Vec3 middle_m;
};

}  // namespace footfall
