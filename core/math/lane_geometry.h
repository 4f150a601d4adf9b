// Vectors, rotations and frames with one creature in each lane.
#pragma once

#include "core/math/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

struct Vec3 {
  Float x, y, z;
};

struct Quat {
  Vec3 v;
  Float w;
};

struct Frame {
  Quat rotation;
  Vec3 position;
};

HWY_INLINE Vec3 UnitX() { return {1, 0, 0}; }
HWY_INLINE Vec3 UnitY() { return {0, 1, 0}; }
HWY_INLINE Vec3 UnitZ() { return {0, 0, 1}; }
HWY_INLINE Quat NoTurn() { return {{0, 0, 0}, 1}; }

HWY_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vec3 operator*(const Vec3& a, Float b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Float Dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Vec3 Cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Vec3 Select(Mask mask, const Vec3& yes, const Vec3& no) {
  return {Select(mask, yes.x, no.x), Select(mask, yes.y, no.y), Select(mask, yes.z, no.z)};
}

// Keeps a division by a length finite.
inline constexpr float kTinySquare = 1e-30f;

HWY_INLINE Float Length(const Vec3& a) { return Sqrt(Dot(a, a) + kTinySquare); }

// Zero stays zero.
HWY_INLINE Vec3 Normalized(const Vec3& a) { return a * (1 / Length(a)); }

HWY_INLINE Quat Normalized(const Quat& q) {
  const Float scale = 1 / Sqrt(Dot(q.v, q.v) + q.w * q.w);
  return {q.v * scale, q.w * scale};
}

HWY_INLINE Quat Inverse(const Quat& q) { return {{-q.v.x, -q.v.y, -q.v.z}, q.w}; }

HWY_INLINE Quat operator*(const Quat& a, const Quat& b) {
  return {b.v * a.w + a.v * b.w + Cross(a.v, b.v), a.w * b.w - Dot(a.v, b.v)};
}

HWY_INLINE Vec3 operator*(const Quat& q, const Vec3& a) {
  const Vec3 half = Cross(q.v, a);
  const Vec3 twice = half + half;
  return a + twice * q.w + Cross(q.v, twice);
}

HWY_INLINE Frame operator*(const Frame& parent, const Frame& local) {
  return {parent.rotation * local.rotation, parent.position + parent.rotation * local.position};
}

HWY_INLINE Vec3 operator*(const Frame& frame, const Vec3& point) {
  return frame.position + frame.rotation * point;
}

HWY_INLINE Vec3 Mix(const Vec3& from, const Vec3& to, Float share) {
  return from + (to - from) * share;
}

// The part of `a` that is square to the unit vector `axis`.
HWY_INLINE Vec3 Across(const Vec3& a, const Vec3& axis) { return a - axis * Dot(a, axis); }

HWY_INLINE Quat Select(Mask mask, const Quat& yes, const Quat& no) {
  return {Select(mask, yes.v, no.v), Select(mask, yes.w, no.w)};
}

// The same turn about an axis that is given in other axes. No turn stays exactly none.
HWY_INLINE Quat Reframed(const Quat& into, const Quat& turn) { return {into * turn.v, turn.w}; }

// The same rotation, as a turn of under 180°.
HWY_INLINE Quat ShortWay(const Quat& q) {
  const Float sign = Select(q.w < 0, Float(-1), Float(1));
  return {q.v * sign, q.w * sign};
}

// The part of a turn that is about the unit vector `axis`, as a turn of under 180°.
HWY_INLINE Quat TwistOf(const Quat& turn, const Vec3& axis) {
  const Quat q = ShortWay(turn);
  return Normalized(Quat{axis * Dot(q.v, axis), q.w + 1e-12f});
}

// The shortest turn from one direction to another. `lengths` is the product of theirs.
HWY_INLINE Quat ShortestArc(const Vec3& from, const Vec3& to, Float lengths = 1) {
  Quat arc = {Cross(from, to), lengths + Dot(from, to)};
  if (const Mask opposed = arc.w < lengths * 1e-6f; HWY_UNLIKELY(Any(opposed))) {
    arc.v = Select(opposed, Vec3{-from.y, from.x - from.z, from.y}, arc.v);
  }
  return Normalized(arc);
}

// A part of a turn of under 180°. Exact at 0, 1/2 and 1, and within 1° for turns up to 90°.
HWY_INLINE Quat PartOf(const Quat& turn, Float share) {
  return Normalized(Quat{turn.v * share, turn.w * share + (1 - share)});
}

// A share of zero changes no bit.
HWY_INLINE Quat Mix(const Quat& from, const Quat& to, Float share) {
  return PartOf(ShortWay(to * Inverse(from)), share) * from;
}

// The turn about `axis` by four times the arc tangent of its length. It needs no trigonometry.
HWY_INLINE Quat FromQuarterTangent(const Vec3& axis) {
  const Float square = Dot(axis, axis);
  const Float scale = 1 / (1 + square);
  return {axis * (scale + scale), (1 - square) * scale};
}

// The turn about `radians` by its length, short by 0.5% at 30° and by 5% at 90°.
HWY_INLINE Quat Turn(const Vec3& radians) { return FromQuarterTangent(radians * 0.25f); }

HWY_INLINE Vec3 Splat(const Float3& a) { return {a.x, a.y, a.z}; }
HWY_INLINE Quat Splat(const Float4& q) { return {{q.x, q.y, q.z}, q.w}; }

HWY_INLINE Vec3 Load(const Row3& rows, int first) {
  return {Load(rows.x, first), Load(rows.y, first), Load(rows.z, first)};
}
HWY_INLINE Quat Load(const Row4& rows, int first) {
  return {{Load(rows.x, first), Load(rows.y, first), Load(rows.z, first)}, Load(rows.w, first)};
}
HWY_INLINE void Store(const Vec3& a, Row3& rows, int first) {
  Store(a.x, rows.x, first);
  Store(a.y, rows.y, first);
  Store(a.z, rows.z, first);
}
HWY_INLINE void Store(const Quat& q, Row4& rows, int first) {
  Store(q.v.x, rows.x, first);
  Store(q.v.y, rows.y, first);
  Store(q.v.z, rows.z, first);
  Store(q.w, rows.w, first);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
