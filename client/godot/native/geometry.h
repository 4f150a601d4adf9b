// Geometry in Eigen's types, and its conversions to and from the C library's.
#pragma once

#include <Eigen/Geometry>
#include <cmath>
#include <numbers>

#include "footfall.h"

namespace footfall::godot {

// These two lie in memory as Godot's Vector3 and Quaternion do.
using Vec3 = Eigen::Vector3f;
using Quat = Eigen::Quaternionf;
using Affine = Eigen::AffineCompact3f;

// An Affine, as it lies in Godot's memory.
struct Transform3D {
  static Transform3D From(const Affine& affine) { return {affine.linear(), affine.translation()}; }
  Affine ToAffine() const {
    Affine affine;
    affine.linear() = basis;
    affine.translation() = origin;
    return affine;
  }

  Eigen::Matrix<float, 3, 3, Eigen::RowMajor> basis = Eigen::Matrix3f::Identity();
  Vec3 origin = Vec3::Zero();
};

inline Vec3 FromC(const FootfallVec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 FromC(const FootfallPoint& p) { return Eigen::Vector3d(p.x, p.y, p.z).cast<float>(); }
inline Quat FromC(const FootfallQuat& q) { return {q.w, q.x, q.y, q.z}; }
inline FootfallVec3 ToC(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline FootfallQuat ToC(const Quat& q) { return {q.x(), q.y(), q.z(), q.w()}; }
inline FootfallPoint ToPoint(const Vec3& p) { return {p.x(), p.y(), p.z()}; }

inline Affine FromC(const FootfallTransform& transform) {
  Affine affine;
  affine.linear() = FromC(transform.rotation).matrix() * FromC(transform.scale).asDiagonal();
  affine.translation() = FromC(transform.translation);
  return affine;
}

// A mirror turns all three scales negative, as it does in Godot.
inline FootfallTransform ToC(const Affine& affine) {
  const float sign = affine.linear().determinant() < 0 ? -1 : 1;
  const Vec3 scale = sign * affine.linear().colwise().norm();
  const Eigen::Matrix3f turn = affine.linear() * scale.cwiseInverse().asDiagonal();
  return {ToC(Quat(turn).normalized()), ToC(Vec3(affine.translation())), ToC(scale)};
}

inline Affine WithoutScale(Affine affine) {
  affine.linear().colwise().normalize();
  return affine;
}

inline float WrapAngle(float rad) { return std::remainder(rad, 2 * std::numbers::pi_v<float>); }
inline float YawOf(const Affine& frame) { return std::atan2(frame(0, 2), frame(2, 2)); }

inline Eigen::Matrix3f Yaw(float rad) {
  const float sine = std::sin(rad);
  const float cosine = std::cos(rad);
  return Eigen::Matrix3f{{cosine, 0, sine}, {0, 1, 0}, {-sine, 0, cosine}};
}

inline Vec3 UpOf(const Affine& frame) { return frame.linear().col(1).normalized(); }
inline bool IsUpright(const Affine& frame) { return (UpOf(frame) - Vec3::UnitY()).norm() < 1e-4f; }

// From its up and its forward, so that a mirror does not turn it over.
inline Quat RotationOf(const Affine& frame) {
  const Vec3 up = UpOf(frame);
  const Vec3 left = up.cross(frame.linear().col(2)).normalized();
  Eigen::Matrix3f axes;
  axes << left, up, left.cross(up);
  return Quat(axes).normalized();
}

// The part of a rotation that is about +Y.
inline float TwistOf(const Quat& turn) { return WrapAngle(2 * std::atan2(turn.y(), turn.w())); }

// A platform carries a root's place, but turns the root only about +Y.
inline Affine CarryRoot(const Affine& platform, Affine root) {
  root.translation() = platform * root.translation();
  root.linear() = Yaw(TwistOf(RotationOf(platform))) * root.linear();
  return root;
}

// Unless it `tilts`, only the frame's yaw counts.
inline FootfallRoot ToRoot(const Affine& frame, bool tilts, uint32_t platform = 0) {
  FootfallRoot root = {ToPoint(frame.translation()), YawOf(frame), platform};
  if (!tilts || IsUpright(frame)) return root;
  const Quat rotation = RotationOf(frame);
  // A heading is unsteady on a wall, and a twist on a ceiling.
  if (UpOf(frame).y() > -0.5f) root.yaw_rad = TwistOf(rotation);
  root.tilt = ToC(rotation * Quat(Yaw(-root.yaw_rad)));
  return root;
}

inline Affine FromC(const FootfallRoot& root, float scale) {
  Affine frame;
  frame.linear() = scale * FromC(root.tilt).matrix() * Yaw(root.yaw_rad);
  frame.translation() = FromC(root.position_m);
  return frame;
}

}  // namespace footfall::godot
