// How far a follower's joints are from those that a history's hit tests use.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/history/history.h"
#include "core/history/placing.h"

namespace footfall {

class JointMisses {
 public:
  // The poses ride no platform. Tails and ears swing on their own, and are left out.
  void Add(std::span<const Pose> poses, double time_s, const History& history) {
    for (const Pose& pose : poses) {
      const std::vector<JointToWorld> truth = history.JointsAt(pose.id, time_s).value();
      const std::vector<JointToWorld> seen = PlaceJoints(pose, history.convention());
      for (size_t joint = 0; joint < seen.size(); ++joint) {
        const std::string& name = pose.rig->skeleton.joints[joint].name;
        if (name.starts_with("tail") || name.starts_with("ear")) continue;
        misses_m_.push_back((seen[joint].translation() - truth[joint].translation()).norm());
      }
    }
  }

  // Throws if there are none.
  double p99_m() {
    std::ranges::sort(misses_m_);
    return misses_m_.at(misses_m_.size() * 99 / 100);
  }

 private:
  std::vector<double> misses_m_;
};

}  // namespace footfall
