// One substep of a clip.
#pragma once

#include <algorithm>

#include "core/layers/bone_pose.h"

namespace footfall {

class ClipCursor {
 public:
  // `time_s` is within the clip.
  ClipCursor(const Clip& clip, float time_s, bool loops)
      : clip_(&clip), bones_(clip.frames.size() / clip.times_s.size()) {
    const std::vector<float>& times_s = clip.times_s;
    next_ = std::min<size_t>(std::ranges::upper_bound(times_s, time_s) - times_s.begin(),
                             times_s.size() - 1);
    last_ = next_ == 0 ? 0 : next_ - 1;
    if (last_ == next_) return;
    share_ = Saturate((time_s - times_s[last_]) / (times_s[next_] - times_s[last_]));
    if (loops) drift_ = clip.drift * (time_s / clip.duration_s);
  }

  BoneFrame At(int bone) const {
    BoneFrame frame =
        Mix(clip_->frames[last_ * bones_ + bone], clip_->frames[next_ * bones_ + bone], share_);
    if (bone == 0) frame.offset -= drift_;
    return frame;
  }

  RootTravel Root() const {
    const RootTravel& last = clip_->root[last_];
    const RootTravel& next = clip_->root[next_];
    return {Mix(last.shift, next.shift, share_) + drift_, Mix(last.yaw_rad, next.yaw_rad, share_)};
  }

 private:
  const Clip* clip_;
  size_t bones_;
  size_t last_;
  size_t next_;
  float share_ = 0;
  Vec3 drift_ = Vec3::Zero();
};

}  // namespace footfall
