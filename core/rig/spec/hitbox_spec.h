// Capsules that take the place of the fitted ones.
#pragma once

#include <optional>
#include <string>

#include "core/math/types.h"

namespace footfall {

inline constexpr int kMaxHitboxSpecs = 512;

// A joint that is listed has one capsule for each of its entries. Lengths are in the joint's own
// space, as its skin's are, and what is absent is as fitted.
struct HitboxSpec {
  std::string joint;
  std::optional<Vec3> start;  // The centres of the two round ends.
  std::optional<Vec3> end;
  std::optional<float> radius;
  bool omit = false;  // The joint has no capsule.
};

}  // namespace footfall
