#include "core/locomotion/ground/sole_fit.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/extremes.h"

namespace footfall {
namespace {

using Span = Profile::Span;

constexpr float kSliverLegs = 0.1f;      // So short a tread says little about its slope.
constexpr float kOverhangLegs = 0.013f;  // A pivot this far over the ground bears nothing.
constexpr float kHarmlessTilt = 0.06f;
constexpr float kMaxTwistLegs = 0.012f;

bool Meets(const Span& span, float from_m, float to_m) {
  return span.tread != Profile::kNoTread && span.to_m > from_m && span.from_m < to_m;
}

// The spans of the highest tread in a stretch.
std::span<const Span> HighestTread(const Profile& profile, float from_m, float to_m) {
  int tread = Profile::kNoTread;
  float top = -std::numeric_limits<float>::infinity();
  for (const Span& span : profile.spans()) {
    if (!Meets(span, from_m, to_m)) continue;
    const float height = span.HeightAt((Max(span.from_m, from_m) + Min(span.to_m, to_m)) / 2);
    if (height > top) top = height, tread = span.tread;
  }
  const auto bears = [&](const Span& span) {
    return span.tread == tread && Meets(span, from_m, to_m);
  };
  const auto first = std::ranges::find_if(profile.spans(), bears);
  return {first, std::find_if_not(first, profile.spans().end(), bears)};
}

// Through the two ends of what bears it and raised over any hump between, or along one side of the
// hump if it sits lower so.
void LayAlong(const Profile& profile, std::span<const Span> tread, const Sole& sole, float leg_m,
              SoleFit& fit) {
  const float borne = fit.borne_m();
  const float from =
      Clamped(fit.shift_m - sole.back_m, fit.borne_from_m, fit.borne_from_m + 0.4f * borne);
  const float to =
      Clamped(fit.shift_m + sole.front_m, fit.borne_from_m + 0.6f * borne, fit.borne_to_m);
  const float length = sole.back_m + sole.front_m + 2 * kEdgeMarginLegs * leg_m;
  const bool sliver = borne <= Min(kSliverLegs * leg_m, 0.9f * length);
  const float rise =
      tread.back().HeightAt(fit.borne_to_m) - tread.front().HeightAt(fit.borne_from_m);
  fit.slope = sliver ? 0 : rise / borne;
  fit.height_m = profile.Clearing(from, to, fit.shift_m, fit.slope);
  if (sliver || tread.size() == 1) return;
  for (const float slope : {tread.front().slope, tread.back().slope}) {
    const float height = profile.Clearing(from, to, fit.shift_m, slope);
    if (height < fit.height_m - 0.001f * leg_m) fit.slope = slope, fit.height_m = height;
  }
}

// Whether a ground sample was asked for on the flank that `downhill`, 1 or -1, names.
bool IsOnFlank(const GroundSample& ground_sample, const Line& middle, float downhill, float leg_m) {
  const Vec3 asked = Horizontal(Offset(middle.origin_m, ground_sample.asked_at())) / leg_m;
  const Vec3 outwards = middle.left() * downhill;
  return (asked - outwards * kFlankLegs).norm() < 0.11f && asked.dot(outwards) > 0.05f;
}

}  // namespace

std::optional<SoleFit> FitSoleAt(const Profile& profile, float shift_m, const Sole& sole,
                                 float leg_m) {
  const float from = shift_m - sole.back_m - kEdgeMarginLegs * leg_m;
  const float to = shift_m + sole.front_m + kEdgeMarginLegs * leg_m;
  const std::span<const Span> tread = HighestTread(profile, from, to);
  if (tread.empty()) return std::nullopt;

  SoleFit fit = {.shift_m = shift_m,
                 .borne_from_m = Max(tread.front().from_m, from),
                 .borne_to_m = Min(tread.back().to_m, to),
                 .ground_sample = tread.front().ground_sample};
  for (const Span& span : tread) {
    const float width = Min(span.to_m, to) - Max(span.from_m, from);
    fit.cross_slope += span.cross_slope * width / fit.borne_m();
    if (span.from_m <= shift_m) fit.ground_sample = span.ground_sample;
  }
  LayAlong(profile, tread, sole, leg_m, fit);
  if (profile.smooth()) {  // Ground that twists under a wide sole meets two of its corners first.
    const float twist = std::abs(tread.front().cross_slope - tread.back().cross_slope);
    fit.height_m +=
        Clamped(twist * sole.half_width_m / 4 - 0.003f * leg_m, 0.0f, kMaxTwistLegs * leg_m);
  }
  return fit;
}

bool Overhangs(const Profile& profile, const SoleFit& fit, const Vec3& pivot_m, float leg_m) {
  const float s = fit.shift_m + pivot_m.z();
  if (s < fit.borne_from_m || s > fit.borne_to_m) return true;
  const float near = 0.002f * leg_m;
  const float gap = fit.height_m - profile.Clearing(s - near, s + near, fit.shift_m, fit.slope);
  return gap > Max(kOverhangLegs * leg_m - pivot_m.y(), 0.005f * leg_m);
}

bool RestOnFlank(const GroundCache& ground_cache, const Line& line, const Sole& sole, float leg_m,
                 SoleFit& fit) {
  // A ray is caught by nothing, and touches straight below where it was cast.
  const float caught =
      std::abs(fit.ground_sample->to_asked_m().dot(line.left())) / (kProbeRadiusLegs * leg_m);
  if (std::abs(fit.cross_slope) < kHarmlessTilt || caught < kHarmlessTilt / 2 ||
      sole.half_width_m == 0) {
    return true;
  }

  const Line middle = {line.At(fit.shift_m), line.along};
  const float downhill = fit.cross_slope > 0 ? -1 : 1;
  const float lip = Offset(middle.origin_m, fit.ground_sample->point_m).dot(line.left());
  bool known = false;
  for (const GroundSample& flank : ground_cache.ground_samples()) {
    if (flank.state < GroundSample::State::kHit || !IsOnFlank(flank, middle, downhill, leg_m))
      continue;
    known = true;
    const Vec3 offset = Offset(middle.origin_m, flank.point_m);
    const float aside = offset.dot(line.left());
    const float run = downhill * (aside - lip);
    const float above =
        offset.y() - fit.height_m - fit.slope * offset.dot(line.along) - fit.cross_slope * aside;
    if (flank.state != GroundSample::State::kHit || above <= 0 || run < 0.03f * leg_m) continue;
    const float change = downhill * Min(above / run, std::abs(fit.cross_slope));
    fit.cross_slope += change;
    fit.height_m -= change * lip;
  }
  return known;
}

}  // namespace footfall
