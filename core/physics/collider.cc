#include "core/physics/collider.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

constexpr float kGoldenAngleRad = 2.399963f;

// How far a capsule reaches from its centre, along a unit vector.
float ExtentOf(const Collider& capsule, const Vec3& way) {
  return capsule.radius_m + capsule.half_length_m * std::abs(capsule.forward.dot(way));
}

// Capsules whose spines cross come apart soonest to one side of either.
Vec3 WayOut(const Collider& first, const Collider& second, const Vec3& apart, int salt) {
  if (apart.norm() < 1e-3f * first.radius_m) {
    return Heading(kGoldenAngleRad * static_cast<float>(salt % 1024)).forward();
  }
  const auto side = [&](const Collider& of) {
    const Vec3 left(of.forward.z(), 0, -of.forward.x());
    return Vec3(left.dot(apart) < 0 ? -left : left);
  };
  const auto gap = [&](const Vec3& way) {
    return apart.dot(way) - ExtentOf(first, way) - ExtentOf(second, way);
  };
  return gap(side(first)) > gap(side(second)) ? side(first) : side(second);
}

}  // namespace

Separation Separate(const Collider& first, const Collider& second, int salt) {
  const Vec3 apart = Horizontal(Offset(first.centre_m(), second.centre_m()));
  if (second.plane) {
    const Vec3 normal = -second.forward;
    const float end_m = std::copysign(first.half_length_m, first.forward.dot(normal));
    return {apart.dot(normal) - ExtentOf(first, normal), normal, first.ahead_m + end_m, 0};
  }

  // The nearest points of the two spines, from their centres.
  const auto on = [](const Collider& capsule, float along_m) {
    return std::clamp(along_m, -capsule.half_length_m, capsule.half_length_m);
  };
  const float cosine = first.forward.dot(second.forward);
  const float along_first = apart.dot(first.forward);
  const float along_second = apart.dot(second.forward);
  const float skew = 1 - cosine * cosine;
  float s =
      on(first, skew > 1e-4f ? (along_first - cosine * along_second) / skew : along_first / 2);
  const float t = on(second, s * cosine - along_second);
  s = on(first, t * cosine + along_first);

  const Vec3 between = apart + second.forward * t - first.forward * s;
  const float distance = between.norm();
  const Vec3 normal = distance > 0.01f * (first.radius_m + second.radius_m)
                          ? Vec3(between / distance)
                          : WayOut(first, second, apart, salt);
  return {apart.dot(normal) - ExtentOf(first, normal) - ExtentOf(second, normal), normal,
          first.ahead_m + s, second.ahead_m + t};
}

}  // namespace footfall
