// Between the Eigen types of Decide and the plain floats of Pose.
#pragma once

#include "core/math/rows.h"
#include "core/math/types.h"

namespace footfall {

inline Float3 Plain(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline Float4 Plain(const Quat& q) { return {q.x(), q.y(), q.z(), q.w()}; }
inline Vec3 ToEigen(const Float3& v) { return {v.x, v.y, v.z}; }
inline Quat ToEigen(const Float4& q) { return {q.w, q.x, q.y, q.z}; }

}  // namespace footfall
