// Writes a model as binary glTF. Node i of the file is joint i of the skeleton. The top joints hang
// under one more node, "footfall_root", which carries the creature's scale and its root's motion.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/model.h"

namespace footfall {

struct ClipFrame {
  double time_s = 0;  // From 0, and later than the frame before.
  Point root_position_m = Point::Zero();
  float root_yaw_rad = 0;
  // For each joint, its local rotation x, y, z, w and translation x, y, z: see `PoseView::CopyTo`.
  std::vector<float> joints;
  std::vector<Vec3> scales;  // One for each of the clip's `scaled_joints`.
  Quat root_tilt = Quat::Identity();
};

struct BakedClip {
  std::string name = "footfall";
  std::vector<Transform> rest_pose;  // `Rig::rest_pose`.
  std::vector<int> scaled_joints;    // `Rig::scaled_joints`.
  float scale = 1;                   // Metres per unit of the skeleton.
  std::vector<ClipFrame> frames;     // At least one.
  std::string extras_json;           // For its animation, if not empty.
};

// The bytes of a GLB file whose first animation is the clip. The model's own follow it.
absl::StatusOr<std::string> EncodeGlb(const Model& model, const BakedClip& clip);

// The same with only these animations, which share one rest pose and scale.
absl::StatusOr<std::string> EncodeGlbOfClips(const Model& model, std::span<const BakedClip> clips);

// The same with no animation or light, in the skeleton's own rest pose, for a viewer that poses the
// joints.
absl::StatusOr<std::string> EncodeGlb(const Model& model);

}  // namespace footfall
