#include "core/history/capsule.h"

#include <gmock/gmock.h>

#include <random>

namespace footfall {
namespace {

using testing::DoubleNear;
using testing::Optional;

const Capsule kUpright = {.start_m = {0, 1, 0}, .end_m = {0, 2, 0}, .radius_m = 0.25f};

// By a search along the axis, which shares nothing with the closed form.
double SearchedGapM(const Capsule& capsule, const Point& point_m) {
  const auto distance_m = [&](double share) {
    return (capsule.start_m + share * (capsule.end_m - capsule.start_m) - point_m).norm();
  };
  double low = 0;
  double high = 1;
  for (int round = 0; round < 60; ++round) {
    const double third = (high - low) / 3;
    if (distance_m(low + third) < distance_m(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return distance_m(low) - capsule.radius_m;
}

TEST(Capsules, RayEntersTheSideOrAnEnd) {
  EXPECT_THAT(EnterCapsule({{-3, 1.5, 0}, Point::UnitX()}, kUpright, 0), Optional(2.75));
  EXPECT_THAT(EnterCapsule({{-3, 1.5, 0}, Point::UnitX()}, kUpright, 0.5), Optional(2.25));
  EXPECT_THAT(EnterCapsule({{-3, 2.15, 0}, Point::UnitX()}, kUpright, 0),
              Optional(DoubleNear(2.8, 1e-9)));
  EXPECT_EQ(EnterCapsule({{-3, 2.26, 0}, Point::UnitX()}, kUpright, 0), std::nullopt);
  EXPECT_EQ(EnterCapsule({{-3, 1.5, 0}, -Point::UnitX()}, kUpright, 0), std::nullopt);
}

TEST(Capsules, RayAlongTheAxisMeetsTheNearerEnd) {
  EXPECT_THAT(EnterCapsule({{0, 5, 0}, -Point::UnitY()}, kUpright, 0), Optional(2.75));
  EXPECT_THAT(EnterCapsule({{0, 0, 0}, Point::UnitY()}, kUpright, 0), Optional(0.75));
  EXPECT_EQ(EnterCapsule({{0.3, 0, 0}, Point::UnitY()}, kUpright, 0), std::nullopt);
}

TEST(Capsules, PointOnTheAxisStillHasANormal) {
  const Capsule sphere = {.start_m = {0, 1.5, 0}, .end_m = {0, 1.5, 0}, .radius_m = 0.25f};
  for (const Capsule& capsule : {kUpright, sphere}) {
    const NearestSurface surface = SurfaceNearest(capsule, {0, 1.5, 0});
    EXPECT_EQ(surface.gap_m, -0.25);
    EXPECT_NEAR(surface.normal.norm(), 1, 1e-12);
    EXPECT_NEAR(SearchedGapM(capsule, surface.point_m), 0, 1e-9);
  }
}

TEST(Capsules, FingerIsHitFromAThousandKilometres) {
  const Capsule finger = {.start_m = {1e6, 0, 0}, .end_m = {1e6, 0.05, 0}, .radius_m = 0.005f};
  EXPECT_THAT(EnterCapsule({{0, 0.02, 0.003}, Point::UnitX()}, finger, 0),
              Optional(DoubleNear(1e6 - 0.004, 1e-6)));
  EXPECT_EQ(EnterCapsule({{0, 0.02, 0.0051}, Point::UnitX()}, finger, 0), std::nullopt);
}

// A march by the gap never passes through a surface.
TEST(Capsules, RandomCastsAgreeWithAMarch) {
  std::mt19937 bits(7);
  std::uniform_real_distribution<double> any(-1, 1);
  const auto place = [&] { return Point{any(bits), any(bits), any(bits)}; };
  int hits = 0;
  int misses = 0;
  for (int i = 0; i < 2000; ++i) {
    SCOPED_TRACE(i);
    Capsule capsule = {0, place(), place(), static_cast<float>(0.31 + 0.3 * any(bits))};
    if (i % 10 == 0) capsule.end_m = capsule.start_m;
    const double margin_m = i % 3 == 0 ? 0.2 : 0;
    UnitRay ray = {2 * place(), {}};
    ray.direction = (place() - ray.origin_m).normalized();
    if (i % 10 == 1) ray.direction = (capsule.end_m - capsule.start_m).normalized();
    const auto gap_m = [&](double at_m) { return SearchedGapM(capsule, ray.At(at_m)) - margin_m; };

    const NearestSurface nearest = SurfaceNearest(capsule, ray.origin_m);
    ASSERT_NEAR(nearest.gap_m - margin_m, gap_m(0), 1e-7);
    ASSERT_LT((nearest.point_m + nearest.gap_m * nearest.normal - ray.origin_m).norm(), 1e-9);
    if (gap_m(0) <= 0) continue;

    double marched_m = 0;
    while (marched_m < 10 && gap_m(marched_m) > 1e-7) marched_m += gap_m(marched_m);
    const std::optional<double> entry_m = EnterCapsule(ray, capsule, margin_m);
    ASSERT_EQ(entry_m.has_value(), marched_m < 10);
    ASSERT_NEAR(entry_m.value_or(marched_m), marched_m, 1e-4);
    ++(entry_m ? hits : misses);
  }
  EXPECT_GT(hits, 300);
  EXPECT_GT(misses, 300);
}

}  // namespace
}  // namespace footfall
