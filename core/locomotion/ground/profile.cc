#include "core/locomotion/ground/profile.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/math/extremes.h"

namespace footfall {
namespace {

constexpr float kHalfWidthLegs = 0.085f;
constexpr float kTrustedLegs = 0.11f;  // How far the ground is taken to go on past a ground sample.
constexpr float kSamePlaceLegs = 0.004f;
constexpr float kNoiseLegs = 0.016f;
constexpr float kWallLegs = 0.7f;
constexpr float kSteepestGround = 1.1f;  // As a slope. A steeper normal is that of an edge.
constexpr float kLevelSlope = 1e-4f;
constexpr float kSharpestCrease = 0.45f;
constexpr float kTightestHump = 0.7f;  // As a change of slope over one leg.

float Flatter(float a, float b) { return std::abs(a) < std::abs(b) ? a : b; }
float Median(float a, float b, float c) { return Clamped(b, Min(a, c), Max(a, c)); }

// A floor or a stair's tread is kept as one span, however many samples are on it.
bool IsOneLevel(const Profile::Span& back, const Profile::Span& front) {
  const float slopes = std::abs(back.slope) + std::abs(back.cross_slope) + std::abs(front.slope) +
                       std::abs(front.cross_slope);
  return slopes < kLevelSlope && back.to_m == front.from_m && back.tread == front.tread &&
         std::abs(front.height_m - back.height_m) < kLevelSlope * (front.to_m - back.from_m) &&
         back.ground_sample->state == front.ground_sample->state &&
         back.ground_sample->surface == front.ground_sample->surface &&
         back.ground_sample->platform == front.ground_sample->platform;
}

}  // namespace

// A ground sample, moved sideways onto the line.
struct Profile::Knot {
  bool is_ground() const { return ground_sample->state == GroundSample::State::kHit; }
  bool is_hole() const { return ground_sample->state == GroundSample::State::kMiss; }

  float s_m;
  float height_m;
  float aside_m;
  float slope;
  float cross_slope;
  // A sphere that touched beside its own centre was caught by something, with free air that way.
  bool open_behind;
  bool open_ahead;
  const GroundSample* ground_sample;
};

namespace {

template <typename Knots>
Knots MergeTwins(Knots knots, float leg_m) {
  size_t kept = 0;
  for (const auto& knot : knots) {
    auto* twin = kept > 0 ? &knots[kept - 1] : nullptr;
    if (twin && twin->is_ground() && knot.is_ground() &&
        knot.s_m - twin->s_m < kSamePlaceLegs * leg_m &&
        std::abs(knot.height_m - twin->height_m) < kNoiseLegs * leg_m) {
      twin->open_behind |= knot.open_behind;
      twin->open_ahead |= knot.open_ahead;
      twin->slope = Flatter(twin->slope, knot.slope);
      twin->cross_slope = Flatter(twin->cross_slope, knot.cross_slope);
    } else {
      knots[kept++] = knot;
    }
  }
  return knots.first(kept);
}

// One contact with an edge must not tilt the ground, so its neighbours outvote it.
template <typename Knots>
void MoveOntoLine(Knots knots) {
  float before = 0;
  for (size_t i = 0; i < knots.size(); ++i) {
    const float own = knots[i].cross_slope;
    const bool first = i == 0;
    const bool last = i + 1 == knots.size();
    const float after = last ? own : knots[i + 1].cross_slope;
    float voted = first || last ? Flatter(own, first ? after : before) : Median(before, own, after);
    if (std::abs(voted - own) < 0.15f) voted = own;
    knots[i].cross_slope = std::abs(voted) < kSteepestGround ? voted : 0;
    knots[i].height_m -= knots[i].cross_slope * knots[i].aside_m;
    before = own;
  }
}

}  // namespace

Profile::Profile(const GroundCache& ground_cache, const Line& line, float from_m, float to_m,
                 float leg_m) {
  const float trusted = kTrustedLegs * leg_m;
  const float per_same_place = 1 / (kSamePlaceLegs * leg_m);
  std::array<Knot, kMaxGroundSamples> room;
  size_t count = 0;
  for (const GroundSample& ground_sample : ground_cache.ground_samples()) {
    if (ground_sample.state < GroundSample::State::kHit) continue;
    const Vec3 offset = Offset(line.origin_m, ground_sample.point_m);
    const float s = offset.dot(line.along);
    const float aside = offset.dot(line.left());
    const float asked_aside = aside + ground_sample.to_asked_m().dot(line.left());
    if (s < from_m - trusted || s > to_m + trusted) continue;
    if (Min(std::abs(aside), std::abs(asked_aside)) > kHalfWidthLegs * leg_m) continue;
    const Vec3 gradient =
        Horizontal(ground_sample.normal) * (-1 / Max(ground_sample.normal.y(), 0.1f));
    const float caught = ground_sample.to_asked_m().dot(line.along) * per_same_place;
    const float wall = ground_sample.state == GroundSample::State::kBuried ? kWallLegs * leg_m : 0;
    // Each is put in its place, after any that it ties with.
    size_t place = count++;
    for (; place > 0 && room[place - 1].s_m > s; --place) room[place] = room[place - 1];
    room[place] = {s,
                   offset.y() + wall,
                   aside,
                   gradient.dot(line.along),
                   gradient.dot(line.left()),
                   caught<-1, caught> 1,
                   &ground_sample};
  }
  if (count == 0) return;
  const std::span<Knot> knots = MergeTwins(std::span(room).first(count), leg_m);
  MoveOntoLine(knots);

  // Nothing is known of the ground past an edge.
  const auto beyond = [&](const Knot& knot, bool open) {
    return open && knot.is_ground() && std::abs(knot.slope) > kSteepestGround ? 0 : trusted;
  };
  from_m_ = knots.front().s_m - beyond(knots.front(), knots.front().open_behind);
  to_m_ = knots.back().s_m + beyond(knots.back(), knots.back().open_ahead);
  Add(knots.front(), knots.front().slope, from_m_, knots.front().s_m, tread_);
  for (size_t i = 1; i < knots.size(); ++i) Join(knots[i - 1], knots[i], leg_m);
  Add(knots.back(), knots.back().slope, knots.back().s_m, to_m_, tread_);
}

void Profile::Add(const Knot& knot, float slope, float from_m, float to_m, int tread) {
  if (!knot.is_ground() || std::abs(slope) > kSteepestGround) smooth_ = false, slope = 0;
  if (knot.is_hole() || to_m <= from_m) return;
  const Span span = {from_m,
                     to_m,
                     knot.height_m + slope * (from_m - knot.s_m),
                     slope,
                     knot.cross_slope,
                     knot.is_ground() ? tread : kNoTread,
                     knot.ground_sample};
  if (span_count_ > 0 && IsOneLevel(spans_[span_count_ - 1], span)) {
    spans_[span_count_ - 1].to_m = to_m;
  } else {
    spans_[span_count_++] = span;
  }
}

void Profile::Join(const Knot& back, const Knot& front, float leg_m) {
  const float run = front.s_m - back.s_m;
  const float rise = front.height_m - back.height_m;
  if (back.is_ground() && front.is_ground()) {
    // Between ground samples that are far apart, hills may do more than the two slopes tell.
    const float doubt = kNoiseLegs * leg_m + 0.06f * Max(run - 0.4f * leg_m, 0.0f);
    const auto [low, high] = std::minmax(back.slope, front.slope);
    const float flatter = Flatter(low, high);
    const bool gentle = high - low < kSharpestCrease && std::abs(flatter) < kSteepestGround;
    // Spheres round off an edge, so a tight hump may be one.
    if (back.slope - front.slope > 0.1f + kTightestHump * run / leg_m) smooth_ = false;
    if (gentle && rise > low * run && rise < high * run) {
      const float crease = back.s_m + (rise - front.slope * run) / (back.slope - front.slope);
      Add(back, back.slope, back.s_m, crease, tread_);
      Add(front, front.slope, crease, front.s_m, tread_);
      return;
    }
    const bool in_line =
        gentle ? rise > low * run - doubt && rise < high * run + doubt
               : std::abs(rise - flatter * run) < doubt && std::abs(flatter) < kSteepestGround;
    if (in_line || std::abs(rise) < kNoiseLegs * leg_m) {
      const float chord =
          Clamped(rise / Max(run, kNoiseLegs * leg_m), -kSteepestGround, kSteepestGround);
      Add(back, chord, back.s_m, front.s_m, tread_);
      return;
    }
  }

  // A step. If the upper ground sample caught its edge, the lower tread runs right up to it.
  smooth_ = false;
  const bool goes_up = back.is_hole() || (!front.is_hole() && rise > 0);
  const Knot& upper = goes_up ? front : back;
  const Knot& lower = goes_up ? back : front;
  if (goes_up ? upper.open_behind : upper.open_ahead) {
    const bool lower_is_edge = std::abs(lower.slope) > kSharpestCrease;
    Add(lower, lower_is_edge ? 0 : lower.slope, back.s_m, front.s_m, goes_up ? tread_ : tread_ + 1);
  } else if (!lower.is_hole()) {
    Add(upper, 0, back.s_m, front.s_m, kNoTread);
  }
  ++tread_;
}

float Profile::Clearing(float from_m, float to_m, float at_m, float slope) const {
  float height = -std::numeric_limits<float>::infinity();
  for (const Span& span : spans()) {
    if (span.to_m <= from_m || span.from_m >= to_m) continue;
    for (const float s : {Max(span.from_m, from_m), Min(span.to_m, to_m)}) {
      height = Max(height, span.HeightAt(s) - slope * (s - at_m));
    }
  }
  return height;
}

}  // namespace footfall
