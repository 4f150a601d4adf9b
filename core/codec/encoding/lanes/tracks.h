#pragma once

#include "core/codec/encoding/squad_rows.h"
#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Whether a joint has its tracks. One that does not idle always has.
HWY_INLINE Mask IsAwake(const codec::SquadRows& squad, int idler, int first) {
  return Float(0) < (idler == codec::kNone ? Float(1) : Load(squad.frames_awake[idler], first));
}

HWY_INLINE Vec3 Scaled(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
