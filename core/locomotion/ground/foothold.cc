#include "core/locomotion/ground/foothold.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/locomotion/ground/profile.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kShiftStepLegs = 0.02f;
constexpr float kEdgeMarginLegs = 0.02f;
constexpr float kRoomLegs = 0.08f;  // From a riser, for the foot to roll and swing in.
constexpr float kStepLegs = 0.02f;  // What stands out more is in the way.

constexpr float kOverhangLegs = 0.013f;  // A pivot this far over the ground bears nothing.
constexpr float kHarmlessTilt = 0.06f;

// How a sole lies on one tread.
struct Seat {
  float shift_m = 0;
  float height_m = 0;
  float slope = 0;
  float cross_slope = 0;
  float borne_from_m = 0;
  float borne_to_m = 0;
  const Sounding* sounding = nullptr;
};

// The highest tread under a stretch is the one that a sole would rest on.
const Profile::Span* HighestTread(const Profile& profile, float from_m, float to_m) {
  const Profile::Span* highest = nullptr;
  float top = -std::numeric_limits<float>::infinity();
  for (const Profile::Span& span : profile.spans()) {
    if (span.tread == Profile::kNoTread || span.to_m <= from_m || span.from_m >= to_m) continue;
    const float height =
        span.HeightAt((std::max(span.from_m, from_m) + std::min(span.to_m, to_m)) / 2);
    if (height > top) top = height, highest = &span;
  }
  return highest;
}

// Lays the sole through the two ends of what bears it and raises it over any hump between, or lays
// it along one side of the hump if it sits lower so.
std::optional<Seat> SeatAt(const Profile& profile, float shift_m, const Sole& sole, float leg_m) {
  const float margin = kEdgeMarginLegs * leg_m;
  const float from = shift_m - sole.back_m - margin;
  const float to = shift_m + sole.front_m + margin;
  const Profile::Span* highest = HighestTread(profile, from, to);
  if (highest == nullptr) return std::nullopt;

  Seat seat = {.shift_m = shift_m};
  const Profile::Span* first = nullptr;
  const Profile::Span* last = highest;
  for (const Profile::Span& span : profile.spans()) {
    if (span.tread != highest->tread || span.to_m <= from || span.from_m >= to) continue;
    if (first == nullptr) first = &span;
    last = &span;
    const float width = std::min(span.to_m, to) - std::max(span.from_m, from);
    seat.cross_slope += span.cross_slope * width;
    if (span.from_m <= shift_m || seat.sounding == nullptr) seat.sounding = span.sounding;
  }
  if (first == nullptr) return std::nullopt;
  seat.borne_from_m = std::max(first->from_m, from);
  seat.borne_to_m = std::min(last->to_m, to);
  const float borne = seat.borne_to_m - seat.borne_from_m;
  seat.cross_slope /= borne;
  const auto height_at = [&](float slope) {
    return profile.Clearing(
        std::clamp(from + margin, seat.borne_from_m, seat.borne_to_m - borne * 0.6f),
        std::clamp(to - margin, seat.borne_from_m + borne * 0.6f, seat.borne_to_m), shift_m, slope);
  };
  // A sliver of a tread says little about its slope.
  const bool sliver = borne <= std::min(0.1f * leg_m, 0.9f * (to - from));
  if (!sliver)
    seat.slope = (last->HeightAt(seat.borne_to_m) - first->HeightAt(seat.borne_from_m)) / borne;
  seat.height_m = height_at(seat.slope);
  for (const float slope : {first->slope, last->slope}) {
    if (sliver || first == last) break;
    const float height = height_at(slope);
    if (height < seat.height_m - 0.001f * leg_m) seat.slope = slope, seat.height_m = height;
  }
  // Ground that twists under a wide sole meets two of its corners first.
  const float twist_m = std::abs(first->cross_slope - last->cross_slope) * sole.half_width_m / 2;
  if (profile.smooth())
    seat.height_m += std::clamp(twist_m / 2 - 0.003f * leg_m, 0.0f, 0.012f * leg_m);
  return seat;
}

float Cost(const Profile& profile, const Seat& seat, const FootholdWish& wish, const Sole& sole,
           float leg_m) {
  const float length = sole.back_m + sole.front_m + 2 * kEdgeMarginLegs * leg_m;
  const float overhang = 1 - (seat.borne_to_m - seat.borne_from_m) / length;
  // A leg without a foot slants down to its tip, so it needs the most room.
  const float room = sole.half_width_m > 0 ? kRoomLegs : 3 * kRoomLegs;
  const auto blocked_within = [&](float room_legs) {
    const float clear =
        profile.Clearing(seat.shift_m - sole.back_m - 0.6f * room_legs * leg_m,
                         seat.shift_m + sole.front_m + room_legs * leg_m, seat.shift_m, seat.slope);
    return clear > seat.height_m + kStepLegs * leg_m ? 1.0f : 0.0f;
  };
  const float unbalanced_m =
      std::max({seat.borne_from_m - seat.shift_m, seat.shift_m - seat.borne_to_m, 0.0f});
  // Reaching farther costs more than stepping short.
  return Square(seat.shift_m / leg_m) * (seat.shift_m > 0 ? 1.6f : 1) +
         Square((seat.shift_m - wish.earlier_shift_m) / leg_m) * 20 * Square(wish.commitment) +
         (overhang > 1e-3f ? 0.03f + 0.25f * overhang + 2 * Square(std::max(overhang - 0.5f, 0.0f))
                           : 0) +
         0.2f * blocked_within(0.4f * room) + 0.25f * room * blocked_within(room) +
         blocked_within(0) + (0.15f * std::abs(seat.height_m) + unbalanced_m) / leg_m;
}

std::optional<Seat> BestSeat(const Profile& profile, const FootholdWish& wish, const Sole& sole,
                             float leg_m) {
  if (profile.smooth())
    return SeatAt(profile, wish.earlier_shift_m * Saturate(2 * wish.commitment), sole, leg_m);
  std::optional<Seat> best;
  float least = std::numeric_limits<float>::infinity();
  const float step = kShiftStepLegs * leg_m;
  const auto steps = static_cast<int>(wish.max_shift_m / step);
  for (int i = -steps; i <= steps; ++i) {
    const float shift = static_cast<float>(i) * step;
    // An edge may lie just past the last sounding.
    const float doubt = std::min(std::abs(shift) / 2, kRoomLegs * leg_m);
    if (!profile.Covers(shift - sole.back_m - doubt, shift + sole.front_m + doubt)) continue;
    const std::optional<Seat> seat = SeatAt(profile, shift, sole, leg_m);
    const float cost = seat ? Cost(profile, *seat, wish, sole, leg_m) : least;
    if (cost < least) least = cost, best = seat;
  }
  return best;
}

// A sphere that catches the lip of a crack or a kerb reports a slope that is not there, so the sole
// tilts no farther than the ground beside it allows. Returns whether the tilt can be believed.
bool RestOnFlank(const Survey& survey, const Line& line, const Sole& sole, float leg_m,
                 Seat& seat) {
  if (std::abs(seat.cross_slope) < kHarmlessTilt || sole.half_width_m == 0 ||
      std::abs(seat.sounding->to_asked_m.dot(line.left())) <
          0.5f * kHarmlessTilt * kProbeRadiusLegs * leg_m) {
    return true;
  }
  const float downhill = seat.cross_slope > 0 ? -1 : 1;
  const float pivot = Offset(line.origin_m, seat.sounding->point_m).dot(line.left());
  bool heard = false;
  for (const Sounding& flank : survey.soundings()) {
    const Vec3 offset = Offset(line.At(seat.shift_m), flank.point_m);
    const Vec3 asked = Level(offset) + flank.to_asked_m;
    const bool beside =
        (asked - line.left() * (downhill * kFlankLegs * leg_m)).norm() < 0.11f * leg_m &&
        downhill * asked.dot(line.left()) > 0.05f * leg_m;
    if (!beside || flank.state < Sounding::State::kHit) continue;
    heard = true;
    const float aside = offset.dot(line.left());
    const float run = downhill * (aside - pivot);
    const float above =
        offset.y() - seat.height_m - seat.slope * offset.dot(line.along) - seat.cross_slope * aside;
    if (flank.state != Sounding::State::kHit || above <= 0 || run < 0.03f * leg_m) continue;
    const float change = downhill * std::min(above / run, std::abs(seat.cross_slope));
    seat.cross_slope += change;
    seat.height_m -= change * pivot;
  }
  return heard;
}

// The skin's give is taken to fade from the heel to the ball.
float CreepOf(const Seat& seat, const Sole& sole) {
  const float short_of_ball_m = seat.shift_m + sole.ball_m.z() - seat.borne_to_m;
  if (sole.heel_give == 0 || short_of_ball_m <= 0) return 0;
  return sole.heel_give * sole.ankle_m.y() *
         Saturate(short_of_ball_m / (sole.ball_m.z() - sole.heel_m.z()));
}

}  // namespace

std::optional<Foothold> FindFoothold(const Survey& survey, const FootholdWish& wish,
                                     const Sole& sole, float leg_m) {
  const Line& line = wish.line;
  const Profile profile(survey, line, -sole.back_m - wish.max_shift_m,
                        sole.front_m + wish.max_shift_m, leg_m);
  if (!profile.Covers(-sole.back_m, sole.front_m)) return std::nullopt;
  std::optional<Seat> seat = BestSeat(profile, wish, sole, leg_m);
  if (!seat) {
    const bool walled = !profile.spans().empty() &&
                        std::ranges::all_of(profile.spans(), [](const Profile::Span& span) {
                          return span.sounding->state == Sounding::State::kBuried;
                        });
    if (walled) return std::nullopt;  // Inside a wall there is no telling where the floor is.
    return Foothold{.point_m = line.origin_m, .yaw_rad = wish.yaw_rad, .footing = Footing::kNone};
  }
  const float height_m = seat->height_m;
  const bool sure = RestOnFlank(survey, line, sole, leg_m, *seat);
  const auto overhangs = [&](const Vec3& pivot_m) {
    const float s = seat->shift_m + pivot_m.z();
    const float near = 0.002f * leg_m;
    return s < seat->borne_from_m || s > seat->borne_to_m ||
           profile.Clearing(s - near, s + near, seat->shift_m, seat->slope) <
               height_m - std::max(kOverhangLegs * leg_m - pivot_m.y(), 0.005f * leg_m);
  };
  const Vec3 gradient = line.along * seat->slope + line.left() * seat->cross_slope;
  return Foothold{.point_m = Moved(line.At(seat->shift_m), Vec3(0, seat->height_m, 0)),
                  .normal = (Vec3::UnitY() - gradient).normalized(),
                  .yaw_rad = wish.yaw_rad,
                  .shift_m = seat->shift_m,
                  .creep_m = CreepOf(*seat, sole),
                  .unsure_side = sure ? 0 : std::copysign(1.0f, -seat->cross_slope),
                  .surface = seat->sounding->surface,
                  .platform = seat->sounding->platform,
                  .footing = Footing::kConfirmed,
                  .among_steps = !profile.smooth(),
                  .heel_overhangs = overhangs(sole.heel_m),
                  .toe_overhangs = overhangs(sole.toe_m)};
}

}  // namespace footfall
