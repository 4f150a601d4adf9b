#include "core/rig/build/hitboxes/fit_capsule.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "core/math/trig.h"

namespace footfall {
namespace {

// A shot through visible skin that misses is this many times worse than one beside it that hits.
constexpr float kMissWeight = 12;
constexpr int kFitRounds = 16;

// How far the points reach in one direction. Unlike the points, these are evenly spread, so a
// finely modelled part has no more say than a coarse one.
struct SkinExtent {
  Vec3 direction;
  Vec3 farthest;
  float reach;
};

// A Fibonacci spiral over the left half of the sphere, and its mirror, so that twins match.
std::vector<Vec3> EvenDirections() {
  constexpr int kPairs = 96;
  constexpr float kGoldenAngleRad = 2.39996323f;
  std::vector<Vec3> directions;
  for (int i = 0; i < kPairs; ++i) {
    const float x = (static_cast<float>(i) + 0.5f) / kPairs;
    const float ring = std::sqrt(1 - x * x);
    const SineCosine around = SinCos(WrapAngle(kGoldenAngleRad * static_cast<float>(i)));
    for (const float side : {x, -x}) {
      directions.emplace_back(side, ring * around.sin, ring * around.cos);
    }
  }
  return directions;
}

std::vector<SkinExtent> MeasureExtents(std::span<const Vec3> points, const Vec3& origin) {
  std::vector<SkinExtent> extents;
  for (const Vec3& direction : EvenDirections()) {
    SkinExtent extent = {direction, Vec3::Zero(), std::numeric_limits<float>::lowest()};
    for (const Vec3& point : points) {
      const float reach = (point - origin).dot(direction);
      if (reach > extent.reach) extent = {direction, point - origin, reach};
    }
    extents.push_back(extent);
  }
  return extents;
}

// A line between two points that are far apart.
Hitbox LongAxis(std::span<const SkinExtent> extents) {
  const auto farthest_from = [&](const Vec3& from) {
    const auto distance = [&](const SkinExtent& e) { return (e.farthest - from).squaredNorm(); };
    return std::ranges::max_element(extents, {}, distance)->farthest;
  };
  const Vec3 start = farthest_from(Vec3::Zero());
  return {.start = start, .end = farthest_from(start)};
}

// A capsule reaches `direction · end + radius`, by whichever end is farther that way. Once those
// are chosen, the best ends and radius are a problem of linear least squares.
void Refit(std::span<const SkinExtent> extents, Hitbox& capsule) {
  using Unknowns = Eigen::Matrix<float, 7, 1>;
  // The diagonal holds an end still when no direction has chosen it.
  Eigen::Matrix<float, 7, 7> normal = Eigen::Matrix<float, 7, 7>::Identity() * 0.1f;
  Unknowns pull = Unknowns::Zero();
  for (const SkinExtent& extent : extents) {
    const float by_start = extent.direction.dot(capsule.start);
    const float by_end = extent.direction.dot(capsule.end);
    const float short_by = extent.reach - std::max(by_start, by_end) - capsule.radius;
    Unknowns slope = Unknowns::Unit(6);
    slope.segment<3>(by_start > by_end ? 0 : 3) = extent.direction;
    const float weight = short_by > 0 ? kMissWeight : 1;
    normal += (weight * slope).lazyProduct(slope.transpose());
    pull += weight * short_by * slope;
  }
  const Unknowns step = normal.llt().solve(pull);
  capsule.start += step.segment<3>(0);
  capsule.end += step.segment<3>(3);
  capsule.radius += step[6];
}

}  // namespace

Hitbox FitCapsule(std::span<const Vec3> points) {
  Eigen::AlignedBox3f box;
  for (const Vec3& point : points) box.extend(point);
  const std::vector<SkinExtent> extents = MeasureExtents(points, box.center());
  Hitbox capsule = LongAxis(extents);
  for (int round = 0; round < kFitRounds; ++round) Refit(extents, capsule);
  capsule.start += box.center();
  capsule.end += box.center();
  return capsule;
}

}  // namespace footfall
