#include "core/locomotion/plan/swing.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/locomotion/ground/profile.h"
#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr int kStations = 24;
constexpr float kNegligibleLegs = 0.005f;
constexpr float kClearanceLegs = 0.03f;
constexpr float kQuickestRise = 0.34f;
constexpr float kLongestWait = 0.26f;

// How far into its rise a foot has gained this share of the arch's height. It errs late.
float TimeToRise(float height_share) {
  return height_share < 0.5f ? std::sqrt(height_share / 2) : 1 - std::sqrt((1 - height_share) / 3);
}

// Shortens one side of the arch until it clears each station, and waits if that is too sudden.
// `needs` are shares of its height, in order from that side's foothold.
void FitSide(const std::array<float, kStations + 1>& needs, float other_wait, float& duration,
             float& wait) {
  std::array<float, kStations + 1> rates;  // One over the time to rise, or zero where it need not.
  for (int i = 0; i <= kStations; ++i) rates[i] = needs[i] > 0 ? 1 / TimeToRise(needs[i]) : 0;
  const float natural = duration;
  for (wait = 0; wait < kLongestWait; wait += 0.02f) {
    duration = natural;
    const float between = (1 - wait - other_wait) / kStations;
    for (int i = 0; i <= kStations; ++i) {
      if (rates[i] > 0)
        duration = Min(duration, (wait + between * static_cast<float>(i)) * rates[i]);
    }
    if (duration >= std::min(natural, kQuickestRise)) return;
  }
  duration = kQuickestRise;
}

}  // namespace

Way::Way(const Foothold& from, const Point& to_m, const Sole& sole) {
  const Heading foot(from.yaw_rad);
  const Vec3 step = Horizontal(Offset(from.point_m, to_m));
  length_m = step.norm();
  line = {from.point_m, length_m > 1e-9f ? Vec3(step / length_m) : foot.forward()};
  const Vec3 along = foot.ToLocal(line.along);
  const float beside = std::abs(along.x()) * sole.half_width_m;
  back_m = beside + std::max(along.z() * sole.back_m, -along.z() * sole.front_m);
  front_m = beside + std::max(along.z() * sole.front_m, -along.z() * sole.back_m);
}

void Swing::ClearGround(const GroundCache& ground_cache, const Foothold& from, const Foothold& to,
                        const Sole& sole, float leg_m) {
  const Way way(from, to.point_m, sole);
  const Profile profile(ground_cache, way.line, -way.back_m, way.length_m + way.front_m, leg_m);
  const float rise = Offset(from.point_m, to.point_m).y();
  std::array<float, kStations + 3> travels;
  for (int i = 0; i < std::ssize(travels); ++i) travels[i] = static_cast<float>(i - 1) / kStations;
  SwingTravels(softness, travels);
  const float from_slope = from.gradient().dot(way.line.along);
  const float to_slope = to.gradient().dot(way.line.along);
  const auto along = [&](int station) { return travels[station + 1]; };

  // Each station answers for the ground as far as its neighbours.
  std::array<float, kStations + 1> needs = {};
  for (int i = 0; i <= kStations; ++i) {
    const float slope = Mix(from_slope, to_slope, along(i));
    // A foot that hangs toes down reaches farther than a flat one.
    const float spare = 0.05f * leg_m * Saturate(6 * std::min(along(i), 1 - along(i)));
    const float ground = profile.Clearing(way.length_m * along(i - 1) - way.back_m - spare / 2,
                                          way.length_m * along(i + 1) + way.front_m + spare,
                                          way.length_m * along(i), slope);
    const float in_the_way = ground - rise * along(i) - kNegligibleLegs * leg_m;
    if (in_the_way > 0) needs[i] = in_the_way + std::min(in_the_way, kClearanceLegs * leg_m);
  }
  const float highest = std::ranges::max(needs);
  if (highest == 0) return;
  obstructed = true;
  arch.height_m = std::max(arch.height_m, 1.1f * highest);
  for (float& need : needs) need /= arch.height_m;
  FitSide(needs, 0, arch.rising, arch.wait_before);
  std::ranges::reverse(needs);
  FitSide(needs, arch.wait_before, arch.falling, arch.wait_after);
}

}  // namespace footfall
