// What each engine's manual says about its space, so that a test can speak and listen as that
// engine would, without the product's conversions.
#pragma once

#include <cmath>
#include <vector>

#include "core/history/pose.h"
#include "core/math/convention.h"

namespace footfall {

// A place or a direction as a person would give it, in metres.
struct Bearing {
  float ahead = 0;
  float left = 0;
  float up = 0;
};

inline float Distance(const Bearing& a, const Bearing& b) {
  return std::hypot(a.ahead - b.ahead, a.left - b.left, a.up - b.up);
}

struct Engine {
  const char* name;
  Convention convention;
  Vec3 forward;
  Vec3 right;
  Vec3 up;
  Vec3 facing_at_quarter_turn;  // Where a yaw of +90° looks.
  float units_per_m;

  Vec3 Way(const Bearing& way) const {
    return way.ahead * forward - way.left * right + way.up * up;
  }
  Vec3 Vector(const Bearing& offset) const { return Way(offset) * units_per_m; }
  Point Place(const Bearing& place) const { return Vector(place).cast<double>(); }

  Bearing ReadWay(const Vec3& way) const {
    return {way.dot(forward), -way.dot(right), way.dot(up)};
  }
  Bearing Read(const Vec3& offset) const { return ReadWay(offset / units_per_m); }
  Bearing Read(const Point& place) const { return Read(Vec3(place.cast<float>())); }

  float Yaw(const Bearing& facing) const {
    return std::atan2(Way(facing).dot(facing_at_quarter_turn), facing.ahead);
  }
  Vec3 Facing(float yaw_rad) const {
    return std::cos(yaw_rad) * forward + std::sin(yaw_rad) * facing_at_quarter_turn;
  }

  // As FQuat::FindBetween and Quaternion.FromToRotation give them.
  Vec3 Axis(const Bearing& from, const Bearing& to) const {
    return Way(from).cross(Way(to)).normalized();
  }
  Quat Turn(const Bearing& from, const Bearing& to) const {
    const float angle = std::acos(Way(from).normalized().dot(Way(to).normalized()));
    return Quat(Eigen::AngleAxisf(angle, Axis(from, to)));
  }

  // Where the engine would draw each joint and each point of skin. Parents come first.
  std::vector<Bearing> Draw(const Pose& pose) const {
    const Affine actor = Eigen::Translation3f(pose.root.position_m.cast<float>()) *
                         Eigen::AngleAxisf(pose.root.yaw_rad, up) * Eigen::Scaling(pose.scale);
    std::vector<Affine> frames;
    std::vector<Bearing> drawn;
    for (size_t i = 0; const Joint& joint : pose.rig->skeleton.joints) {
      const Transform local{pose.translation(i), pose.rotation(i), joint.rest_local.scale};
      frames.emplace_back((joint.parent == kNoJoint ? actor : frames[joint.parent]) *
                          local.ToAffine());
      drawn.push_back(Read(Vec3(frames.back().translation())));
      for (const Vec3& skin : joint.skin_local) drawn.push_back(Read(Vec3(frames.back() * skin)));
      ++i;
    }
    return drawn;
  }
};

inline const Engine kGltfEngine = {
    "gltf", Convention::kGltf, Vec3::UnitZ(), -Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitX(), 1};
inline const Engine kUnrealEngine = {
    "unreal", Convention::kUnreal, Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ(), Vec3::UnitY(), 100};
inline const Engine kUnityEngine = {
    "unity", Convention::kUnity, Vec3::UnitZ(), Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitX(), 1};

}  // namespace footfall
