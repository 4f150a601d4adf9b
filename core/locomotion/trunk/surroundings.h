// What the trunk itself might run into: a ceiling to duck under, and a hump to lift a low belly
// over.
#pragma once

#include <cstdint>

#include "core/locomotion/ground/ground_cache.h"
#include "core/locomotion/root/travel.h"
#include "core/locomotion/substep.h"
#include "core/locomotion/trunk/posture.h"

namespace footfall {

struct Obstacle {
  bool operator==(const Obstacle&) const = default;

  void Visit(auto& field) {
    field("known", known);
    field("point", point_m);
    field("normal", normal, kUnitLength);
    field("platform", platform);
  }

  bool known = false;
  Point point_m = Point::Zero();
  Vec3 normal = Vec3::UnitY();
  PlatformId platform = kNoPlatform;
};

struct Surroundings {
  // Probes ahead when the body has moved far enough to need it, and forgets what it has passed.
  void Look(const Travel& travel, const GroundPlane& ground, const Substep& substep);
  void ApplySample(const Sample& sample, const ScaledBody& body);

  // Remembers the highest ground that the feet have found in the body's way.
  void Notice(const GroundCache& ground_cache, const GroundPlane& ground, const ScaledBody& body);

  // How far the trunk must rise for its belly to pass over that.
  float RiseBy(const GroundPlane& ground, const ScaledBody& body) const;

  // How much of the creature's height the ceiling takes.
  float DuckBy(const GroundPlane& ground, const ScaledBody& body) const;

  void Visit(auto& field) {
    field("ceiling", ceiling);
    field("hump", hump);
    field("first_probe", first_probe);
    field("look_up_in", look_up_in_m);
  }

  Obstacle ceiling;
  Obstacle hump;
  uint64_t first_probe = 0;  // Any earlier one was asked somewhere else.
  float look_up_in_m = 0;
};

// How far the trunk reaches from the root, on the level.
float BodyRadius(const ScaledBody& body);

}  // namespace footfall
