// Rotations built on the project's own trigonometry, for use where bits must agree.
#pragma once

#include <cmath>

#include "core/math/trig.h"
#include "core/math/types.h"

namespace footfall {

// `axis` has unit length.
inline Quat About(const Vec3& axis, float radians) {
  const auto [sin, cos] = SinCos(radians / 2);
  return {cos, axis.x() * sin, axis.y() * sin, axis.z() * sin};
}

// Positive tips the nose down, turns to the left, and leans to the right.
inline Quat Pitch(float radians) { return About(Vec3::UnitX(), radians); }
inline Quat Yaw(float radians) { return About(Vec3::UnitY(), radians); }
inline Quat Bank(float radians) { return About(Vec3::UnitZ(), radians); }

// The same turn, once what it is measured in has turned about `axis`. No turn stays exactly none.
inline Quat Reframed(Quat turn, const Vec3& axis, float radians) {
  if (!turn.vec().isZero(0)) turn.vec() = About(axis, radians) * turn.vec();
  return turn;
}

// The part of a turn that is about +Y, which is steady however the rest tilts.
inline float TwistOf(const Quat& turn) { return WrapAngle(2 * Atan2(turn.y(), turn.w())); }

// The turn about `radians` by its length, short by 2% at 30°.
inline Quat SmallTurn(const Vec3& radians) {
  return Quat(2, radians.x(), radians.y(), radians.z()).normalized();
}

inline Vec3 Horizontal(const Vec3& v) { return {v.x(), 0, v.z()}; }

// Takes one division, where Eigen's `normalized` takes three. Zero stays zero.
inline Vec3 Unit(const Vec3& v) { return v * (1 / std::sqrt(v.squaredNorm() + 1e-30f)); }

// The part of `v` that is square to the unit vector `axis`.
inline Vec3 Across(const Vec3& v, const Vec3& axis) { return v - axis * axis.dot(v); }

inline float AngleBetween(const Vec3& a, const Vec3& b) {
  return Atan2(a.cross(b).norm(), a.dot(b));
}

// The shortest turn from one unit vector to another.
inline Quat ShortestArc(const Vec3& from, const Vec3& to) {
  const float w = 1 + from.dot(to);
  const Vec3 axis = w < 1e-6f ? Vec3(-from.y(), from.x() - from.z(), from.y()) : from.cross(to);
  return Quat(w, axis.x(), axis.y(), axis.z()).normalized();
}

// A turn as its axis times the tangent of a quarter of its angle, which needs no trigonometry.
inline Vec3 QuarterTangent(const Quat& turn) {
  return turn.vec() * (1 / (turn.w() < 0 ? turn.w() - 1 : turn.w() + 1));
}

inline Quat FromQuarterTangent(const Vec3& axis) {
  const float scale = 1 / (1 + axis.squaredNorm());
  const Vec3 sine = axis * (2 * scale);
  return {2 * scale - 1, sine.x(), sine.y(), sine.z()};
}

// Goes the short way, and is within 1° of an even share for turns up to 90°.
inline Quat Mix(const Quat& from, const Quat& to, float share) {
  const float sign = from.dot(to) < 0 ? -1 : 1;
  const Eigen::Vector4f sum = from.coeffs() * (1 - share) + to.coeffs() * (sign * share);
  return Quat(sum * (1 / std::sqrt(sum.squaredNorm() + 1e-30f)));
}

// The rate at which one rotation became another.
inline Vec3 SpinBetween(const Quat& from, const Quat& to, float seconds) {
  const Quat turn = to * from.conjugate();
  const Vec3 axis = turn.w() < 0 ? Vec3(-turn.vec()) : turn.vec();
  return Unit(axis) * (2 * Atan2(axis.norm(), std::abs(turn.w())) / seconds);
}

inline Quat Spun(const Quat& rotation, const Vec3& by_rad) {
  return About(Unit(by_rad), by_rad.norm()) * rotation;
}

// A turn about +Y that is applied to many vectors.
class Heading {
 public:
  explicit Heading(float yaw_rad) : turn_(SinCos(yaw_rad)) {}

  Vec3 forward() const { return {turn_.sin, 0, turn_.cos}; }
  Vec3 left() const { return {turn_.cos, 0, -turn_.sin}; }
  Vec3 ToWorld(const Vec3& v) const {
    return {turn_.cos * v.x() + turn_.sin * v.z(), v.y(), turn_.cos * v.z() - turn_.sin * v.x()};
  }
  Vec3 ToLocal(const Vec3& v) const {
    return {turn_.cos * v.x() - turn_.sin * v.z(), v.y(), turn_.cos * v.z() + turn_.sin * v.x()};
  }

 private:
  SineCosine turn_;
};

}  // namespace footfall
