// 3×3 matrices with one creature in each lane.
#pragma once

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct Mat3 {
  Vec3 x, y, z;  // Rows.
};

// A matrix that is its own transpose.
struct Symmetric3 {
  HWY_INLINE Mat3 full() const { return {{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}}; }

  Float xx, yy, zz, xy, xz, yz;
};

HWY_INLINE Symmetric3 Diagonal(Float all) { return {all, all, all, 0, 0, 0}; }

// Of a matrix that is known to be symmetric. What lies below the diagonal is never computed.
HWY_INLINE Symmetric3 Upper(const Mat3& m) { return {m.x.x, m.y.y, m.z.z, m.x.y, m.x.z, m.y.z}; }

HWY_INLINE Mat3 Outer(const Vec3& a, const Vec3& b) { return {b * a.x, b * a.y, b * a.z}; }
HWY_INLINE Mat3 Transposed(const Mat3& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

HWY_INLINE Mat3 operator+(const Mat3& a, const Mat3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Mat3 operator-(const Mat3& a, const Mat3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Symmetric3 operator+(const Symmetric3& a, const Symmetric3& b) {
  return Upper(a.full() + b.full());
}
HWY_INLINE Symmetric3 operator-(const Symmetric3& a, const Symmetric3& b) {
  return Upper(a.full() - b.full());
}
HWY_INLINE Vec3 operator*(const Mat3& m, const Vec3& a) {
  return {Dot(m.x, a), Dot(m.y, a), Dot(m.z, a)};
}

// The matrix that takes the cross product of `a` with a vector.
HWY_INLINE Mat3 Skew(const Vec3& a) { return {{0, -a.z, a.y}, {a.z, 0, -a.x}, {-a.y, a.x, 0}}; }

// The cross product of `a` with each column.
HWY_INLINE Mat3 Cross(const Vec3& a, const Mat3& m) {
  return {m.z * a.y - m.y * a.z, m.x * a.z - m.z * a.x, m.y * a.x - m.x * a.y};
}

// The vector that `m` maps to `a`. `m` is far from singular.
HWY_INLINE Vec3 Solve(const Mat3& m, const Vec3& a) {
  const Vec3 first = Cross(m.y, m.z);
  return (first * a.x + Cross(m.z, m.x) * a.y + Cross(m.x, m.y) * a.z) * (1 / Dot(m.x, first));
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
