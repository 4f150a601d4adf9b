// Shows a creature by the poses that come for it, over its own motion, which goes on unseen.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/codec/decoder.h"
#include "core/replication/following/motion_followers.h"

namespace footfall::replication {

class PoseFollower {
 public:
  // Takes a key or a pose.
  void Take(const Received& received, const Following& following);

  // Before the creature's tick: fades the poses in while they are `wanted`, and otherwise out.
  void Follow(bool wanted, const Following& following, RootFollower& root);
  bool hides_own_pose() const { return weight_ == 1; }

  // After it: points `pose` at the mix, which lasts until the next call.
  void MixInto(CreaturePose& pose);

 private:
  struct Timed {
    double time_s;
    double due_s;  // Later, if it has to be caught up with.
    Pose pose;
  };

  void PassOld(const Following& following);

  PoseDecoder decoder_;
  std::deque<Timed> coming_;
  std::optional<Timed> last_;
  bool stalled_ = false;
  float share_ = 0;  // Of the way from the last pose to the next.
  float weight_ = 0;
  Pose mixed_;
  std::vector<FrameRows> rows_;
};

}  // namespace footfall::replication
