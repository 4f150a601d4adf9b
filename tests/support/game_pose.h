// A pose that a game sends for the joints that it has been handed.
#pragma once

#include <string_view>
#include <vector>

#include "core/skeleton/skeleton.h"

namespace footfall {

// It starts at rest. Turns and moves are in the skeleton's axes, as the joint's parent rests.
class GamePose {
 public:
  explicit GamePose(const Skeleton& skeleton) : rest_(RestModel(skeleton)), posed_(skeleton) {}

  GamePose& Turn(std::string_view name, const Vec3& axis, double radians) {
    Joint& joint = Named(name);
    const Vec3 local_axis = (IntoParent(joint) * axis).normalized();
    joint.rest_local.rotation =
        Eigen::AngleAxisf(static_cast<float>(radians), local_axis) * joint.rest_local.rotation;
    return *this;
  }

  GamePose& Move(std::string_view name, const Vec3& by) {
    Joint& joint = Named(name);
    joint.rest_local.translation += IntoParent(joint) * by;
    return *this;
  }

  std::vector<Affine> Model() const { return RestModel(posed_); }

  std::vector<float> Floats() const {
    std::vector<float> floats;
    for (const Joint& joint : posed_.joints) {
      const auto& [translation, rotation, scale] = joint.rest_local;
      floats.insert(floats.end(), rotation.coeffs().begin(), rotation.coeffs().end());
      floats.insert(floats.end(), translation.begin(), translation.end());
    }
    return floats;
  }

 private:
  Joint& Named(std::string_view name) { return posed_.joints[FindJoint(posed_, name).value()]; }

  Mat3 IntoParent(const Joint& joint) const {
    return joint.parent == kNoJoint ? Mat3::Identity()
                                    : Mat3(rest_[joint.parent].linear().inverse());
  }

  std::vector<Affine> rest_;
  Skeleton posed_;
};

}  // namespace footfall
