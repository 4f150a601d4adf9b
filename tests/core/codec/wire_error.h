// How far a decoded pose is from the one that was encoded, by forward kinematics in double.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "core/codec/decoder.h"
#include "core/codec/encoder.h"

namespace footfall {

// The largest of some errors, and where it was.
struct WorstError {
  double value = 0;
  std::string joint;

  void Note(double error, const std::string& at) {
    if (!(error <= value)) *this = {error, at};
  }
  friend std::ostream& operator<<(std::ostream& out, const WorstError& worst) {
    return out << worst.value << " at " << worst.joint;
  }
};

struct WireError {
  WorstError place_m;   // Of any joint or skin point, in the root's platform.
  WorstError turn_deg;  // Of any joint, both from its parent and from the platform.

  void Measure(const CreaturePose& sent, const Pose& got);
};

// One creature's encoder, as one watcher sees it.
class Sender {
 public:
  // The key if the watcher lacks it, and the delta.
  std::string Send(const CreaturePose& pose);

 private:
  PoseEncoder encoder_;
  std::shared_ptr<const std::string> key_;
};

// A pose that a test sets joint by joint. It starts at rest.
class HandPose {
 public:
  explicit HandPose(std::shared_ptr<const Rig> rig);
  HandPose(const HandPose&) = delete;
  HandPose& operator=(const HandPose&) = delete;

  void Set(int joint, const Quat& rotation, const Vec3& translation);

  CreaturePose pose;

 private:
  std::shared_ptr<const Rig> rig_;
  std::vector<FrameRows> lanes_;
};

}  // namespace footfall
