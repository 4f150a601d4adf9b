// The limb solvers at their degenerate cases.
#include "core/pose/ik/limb.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "core/pose/ik/two_bone.h"

namespace footfall::HWY_NAMESPACE {
namespace {

float Only(Float lanes) { return hn::GetLane(lanes.raw); }
float Distance(const Vec3& a, const Vec3& b) { return Only(Length(a - b)); }

TEST(Limb, TwoBoneIsFiniteAtEveryReach) {
  const Vec3 upper = {0, -0.45f, 0};
  const Vec3 lower = {0, -0.42f, 0};
  for (const Vec3& way : {Vec3{0, -1, 0}, Vec3{0, 1, 0}, UnitZ(), Vec3{0.6f, -0.8f, 0}}) {
    for (const float distance : {0.0f, 0.03f, 0.5f, 0.87f, 2.0f}) {
      SCOPED_TRACE(distance);
      const TwoBoneSolution solution = SolveTwoBone(upper, lower, way * distance, UnitZ());
      const Vec3 end = solution.upper * upper + solution.lower * lower;
      const float miss = std::abs(distance - std::clamp(distance, 0.03f, 0.87f));
      EXPECT_NEAR(Distance(end, way * distance), miss, 5e-4);
      EXPECT_NEAR(Only(solution.missed_by), miss, 5e-4);
    }
  }
}

TEST(Limb, TwoBoneReachesWithTheKneeTowardsThePole) {
  std::mt19937 random(7);
  const auto any = [&] {
    std::normal_distribution<float> part;
    return Normalized(Vec3{part(random), part(random), part(random)});
  };
  for (int i = 0; i < 2000; ++i) {
    const Vec3 upper = any() * 0.45f;
    const Vec3 lower = any() * 0.42f;
    const Vec3 way = any();
    const Vec3 pole = Normalized(Cross(way, any()));
    const Vec3 target = way * std::uniform_real_distribution(0.1f, 0.85f)(random);
    const TwoBoneSolution solution = SolveTwoBone(upper, lower, target, pole);
    const Vec3 knee = solution.upper * upper;
    ASSERT_LT(Distance(knee + solution.lower * lower, target), 2e-4) << "case " << i;
    ASSERT_GT(Only(Dot(knee, pole)), 0.05) << "case " << i;
  }
}

TEST(Limb, KneeCarriesThroughThePole) {
  const Limb leg = {.segments = {{{.bone = {0, -0.45f, 0}}, {.bone = {0, -0.45f, 0}}}},
                    .segment_count = 2,
                    .direction = {0, -1, 0},
                    .pole = {0, 0, 1},
                    .length = 0.9f};
  const Vec3 bone = Splat(leg.segments[0].bone);
  const Vec3 below = {0, -0.01f, 0.6f};
  const Vec3 above = {0, 0.01f, 0.6f};
  const auto knee = [&](const Vec3& target) {
    const LimbSolution solution = SolveLimb(leg, target, NoTurn(), 0);
    EXPECT_LT(Distance(solution.turns[0] * bone + solution.turns[1] * bone, target), 1e-5);
    return solution.turns[0] * bone;
  };
  EXPECT_LT(Distance(knee(below), knee(above)), 0.05);

  // A pole that stays put does flip the knee.
  const auto poled = [&](const Vec3& target) {
    return SolveTwoBone(bone, bone, target, UnitZ()).upper * bone;
  };
  EXPECT_GT(Distance(poled(below), poled(above)), 0.5);
}

}  // namespace
}  // namespace footfall::HWY_NAMESPACE
