// Gives a creature what its trunk, head and hands have from its authority.
#pragma once

#include <optional>
#include <vector>

#include "core/replication/following/following.h"
#include "core/replication/format/motion_records.h"
#include "core/replication/format/walk_records.h"

namespace footfall::replication {

class TrunkFollower {
 public:
  // Each takes a record of its kind.
  void TakeBody(const Received& received, const Following& following);
  void TakeGaze(const Received& received, const Following& following);
  void TakeObstacle(const Received& received, const Following& following);
  void TakeTumble(const Received& received, const Following& following);

  void Follow(const Following& following);

 private:
  void FollowGaze(const Following& following) const;
  void FollowTumble(const Following& following);

  float life_clock_ = 0;
  std::optional<double> body_s_;
  std::optional<double> gaze_s_;
  std::optional<double> tumble_s_;
  std::vector<ObstacleRecord> obstacles_;
  GazeRecord gaze_;
  Spring<Vec3> tip_rad_;
};

}  // namespace footfall::replication
