// The core's geometric types. Space is in metres, right-handed, with +Y up and +Z forward, so a
// creature's left is +X. None of these types is over-aligned, whatever flags include this file.
#pragma once

#include <Eigen/Geometry>

namespace footfall {

using Vec3 = Eigen::Vector3f;
using Quat = Eigen::Quaternion<float, Eigen::DontAlign>;
using Mat3 = Eigen::Matrix3f;
using Affine = Eigen::Transform<float, 3, Eigen::AffineCompact, Eigen::DontAlign>;

// A place in the world or on a platform. Floats are 8 mm apart at 100 km.
using Point = Eigen::Vector3d;

// State that lane code advances is a template over its `Real`: float as one creature keeps it, or
// a `Float` of lanes. It holds nothing but reals, so that the one is the other's transpose.
template <typename Real>
struct VectorOf {
  using Type = Vec3;
};
template <typename Real>
using BasicVec3 = typename VectorOf<Real>::Type;

inline constexpr float kPi = 3.14159265358979f;
inline constexpr float kGravityMps2 = 9.81f;

constexpr float Radians(float degrees) { return degrees * (kPi / 180); }
constexpr float Degrees(float radians) { return radians * (180 / kPi); }

inline Vec3 Offset(const Point& from, const Point& to) { return (to - from).cast<float>(); }
inline Point Moved(const Point& from, const Vec3& by) { return from + by.cast<double>(); }

}  // namespace footfall
