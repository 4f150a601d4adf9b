// Shows a creature by the poses that come for it, as a game's ragdoll would.
#pragma once

#include <deque>
#include <optional>

#include "core/codec/decoder.h"
#include "core/replication/following/motion_followers.h"

namespace footfall::replication {

class PoseFollower {
 public:
  // Takes a key or a pose.
  void Take(const Received& received, const Following& following);

  // Takes over the creature's joints while poses are `wanted`, and then gives them back.
  void Follow(bool wanted, const Following& following, RootFollower& root);

  // Null unless it has the joints.
  const Pose* shown() const { return last_ ? &last_->pose : nullptr; }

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
};

}  // namespace footfall::replication
