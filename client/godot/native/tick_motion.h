// Spreads what a node moved in the last physics tick over the frames until the next, where Godot's
// own physics interpolation does not. What it moves in frames passes through at once.
#pragma once

#include "client/godot/native/geometry.h"

namespace footfall::godot {

class TickMotion {
 public:
  void Reset(const Affine& now) {
    seen_ = now;
    shift_ = Vec3::Zero();
    turn_.angle() = 0;
  }

  void EndTick(const Affine& now) {
    shift_ = now.translation() - seen_.translation();
    turn_ = RotationOf(now) * RotationOf(seen_).conjugate();
    seen_ = now;
  }

  // `fraction` is how far the frame is from the last tick to the next.
  Affine Smooth(Affine now, float fraction) {
    seen_ = now;
    now.translation() -= (1 - fraction) * shift_;
    if (turn_.angle() == 0) return now;
    now.linear() = Eigen::AngleAxisf((fraction - 1) * turn_.angle(), turn_.axis()) * now.linear();
    return now;
  }

  float distance() const { return shift_.norm(); }

 private:
  Affine seen_ = Affine::Identity();
  Vec3 shift_ = Vec3::Zero();
  Eigen::AngleAxisf turn_ = Eigen::AngleAxisf::Identity();
};

}  // namespace footfall::godot
