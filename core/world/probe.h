// The two halves of a question about the ground: probes go out, samples come in.
#pragma once

#include <cstdint>

#include "core/math/types.h"

namespace footfall {

using CreatureId = uint64_t;
using PlatformId = uint32_t;

inline constexpr PlatformId kNoPlatform = 0;

// A sphere cast in the world's frame.
struct Probe {
  CreatureId creature = 0;
  uint64_t id = 0;  // Never zero.
  Point origin_m = Point::Zero();
  Vec3 direction = -Vec3::UnitY();
  float length_m = 0;
  float radius_m = 0;
};

enum class Contact : uint8_t {
  kMiss,
  kHit,
  kStartedInside,  // The sphere touched the ground at its origin. Point and normal are not read.
};

// The answer to a probe or, with `probe` zero, a hit that nobody asked for.
struct Sample {
  CreatureId creature = 0;
  uint64_t probe = 0;
  Contact contact = Contact::kMiss;
  Point point_m = Point::Zero();  // On the surface. Local to `platform`, as the normal is.
  Vec3 normal = Vec3::UnitY();
  uint32_t surface = 0;  // The caller's own tag, handed back in step events.
  PlatformId platform = kNoPlatform;
  // If what was hit can be pushed: the caller's own id for it, its mass, and its velocity in the
  // world. Without a mass it is a wall.
  uint64_t object = 0;
  float object_mass_kg = 0;
  Vec3 object_velocity_mps = Vec3::Zero();
};

}  // namespace footfall
