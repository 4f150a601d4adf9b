// The project's own elementary functions and springs, against what they stand in for.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/math/bounded.h"
#include "core/math/spring.h"
#include "core/math/trig.h"

namespace footfall {
namespace {

constexpr double kStatedError = 3e-7;

TEST(Math, TrigonometryKeepsItsStatedError) {
  for (int i = -5000; i <= 5000; ++i) {
    const float x = static_cast<float>(i) * 0.002f;
    const double exact = x;
    const auto [sin, cos] = SinCos(x);
    ASSERT_NEAR(sin, std::sin(exact), kStatedError) << x;
    ASSERT_NEAR(cos, std::cos(exact), kStatedError) << x;
    ASSERT_NEAR(Atan2(sin, cos), std::atan2(double{sin}, double{cos}), kStatedError) << x;
    ASSERT_NEAR(Exp(x) / std::exp(exact), 1, kStatedError) << x;
    ASSERT_NEAR(std::sin(WrapAngle(x)), std::sin(exact), 1e-6) << x;
    ASSERT_LE(std::abs(WrapAngle(x)), std::numbers::pi + 1e-6) << x;
  }
  EXPECT_EQ(Atan2(0, 0), 0);
  EXPECT_NEAR(Pow(0.16f, -0.4f), std::pow(0.16, -0.4), 1e-5);
}

TEST(Math, SpringCoversHalfItsWayInAHalfLife) {
  Spring<float> spring;
  spring.Follow(1, Damping(0.2f, 0.2f));
  EXPECT_NEAR(spring.value, 0.5, 1e-5);
}

TEST(Math, SpringDoesNotShowTheTickRate) {
  const auto after_half_a_second = [](int ticks) {
    const float dt_s = 0.5f / static_cast<float>(ticks);
    Spring<float> spring;
    for (int i = 1; i <= ticks; ++i) spring.Follow(1 + 2 * dt_s * i, Damping(0.3f, dt_s), 2);
    return spring.value;
  };
  EXPECT_NEAR(after_half_a_second(10), after_half_a_second(72), 1e-5);
}

TEST(Bounded, GivesANumberInRangeForAnyAtAll) {
  EXPECT_EQ(Bounded(2.0f, 1.0f, 3.0f), 2);
  EXPECT_EQ(Bounded(INFINITY, 1.0f, 3.0f), 3);
  EXPECT_EQ(Bounded(-INFINITY, 1.0f, 3.0f), 1);
  EXPECT_EQ(Bounded(NAN, 1.0f, 3.0f), 1);
}

}  // namespace
}  // namespace footfall
