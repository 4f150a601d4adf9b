#include "core/locomotion/ground/foothold.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/locomotion/ground/sole_fit.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kShiftStepLegs = 0.02f;
constexpr float kRoomLegs = 0.08f;  // From a riser, for the foot to roll and swing in.
constexpr float kStepLegs = 0.02f;  // What stands out more is in the way.

// Costs are in squared legs: each is as bad as a shift by its root.

// Reaching farther is worse than stepping short, and a foot in the air is loath to change course.
float CostOfShift(float shift_m, const FootholdWish& wish, float leg_m) {
  return (Square(shift_m) * (shift_m > 0 ? 1.6f : 1) +
          20 * Square(wish.commitment * (shift_m - wish.earlier_shift_m))) /
         Square(leg_m);
}

float CostOfOverhang(const SoleFit& fit, const Sole& sole, float leg_m) {
  const float share =
      1 - fit.borne_m() / (sole.back_m + sole.front_m + 2 * kEdgeMarginLegs * leg_m);
  if (share <= 1e-3f) return 0;
  const float unbalanced_m =
      std::max({fit.borne_from_m - fit.shift_m, fit.shift_m - fit.borne_to_m, 0.0f});
  return 0.03f + 0.25f * share + 2 * Square(std::max(share - 0.5f, 0.0f)) + unbalanced_m / leg_m;
}

float CostOfRhythm(const SoleFit& fit, const FootholdWish& wish, float leg_m) {
  const float legs = std::abs(fit.height_m - wish.partner_m) / leg_m;
  const bool two_stairs = legs > 0.3f && legs < 0.5f;
  return (wish.shuns_same_stair && legs < kStepLegs) || (wish.shuns_two_stairs && two_stairs)
             ? 0.15f
             : 0;
}

float CostOfRisers(const Profile& profile, const SoleFit& fit, const Sole& sole, float leg_m) {
  const auto blocked_within = [&](float legs) {
    const float clear =
        profile.Clearing(fit.shift_m - sole.back_m - 0.6f * legs * leg_m,
                         fit.shift_m + sole.front_m + legs * leg_m, fit.shift_m, fit.slope);
    return clear > fit.height_m + kStepLegs * leg_m;
  };
  // A leg without a foot slants down to its tip, so it needs the most room.
  const float room = sole.half_width_m > 0 ? kRoomLegs : 3 * kRoomLegs;
  if (!blocked_within(room)) return 0;
  return 0.25f * room + (blocked_within(0.4f * room) ? 0.2f : 0) + (blocked_within(0) ? 1.0f : 0);
}

std::optional<SoleFit> BestFit(const Profile& profile, const FootholdWish& wish, const Sole& sole,
                               float leg_m) {
  if (profile.smooth()) {
    return FitSoleAt(profile, wish.earlier_shift_m * Saturate(2 * wish.commitment), sole, leg_m);
  }
  std::optional<SoleFit> best;
  float least = std::numeric_limits<float>::infinity();
  const float step = kShiftStepLegs * leg_m;
  const auto steps = static_cast<int>(wish.max_shift_m / step);
  // The earlier choice goes first, and then the nearest, since a good fit rules out most others.
  // The clamp is on an int, or g++ for ARM64 would skip the conversion and keep a zero's sign.
  const auto nearest =
      static_cast<int>(std::round(Clamped(wish.earlier_shift_m / step, -1e6f, 1e6f)));
  const int first = std::clamp(nearest, -steps, steps);
  const auto consider = [&](int i) {
    const float shift = static_cast<float>(i) * step;
    float cost = CostOfShift(shift, wish, leg_m);
    // An edge may lie just past the last ground sample.
    const float doubt = Min(std::abs(shift) / 2, kRoomLegs * leg_m);
    if (cost >= least || !profile.Covers(shift - sole.back_m - doubt, shift + sole.front_m + doubt))
      return;
    const std::optional<SoleFit> fit = FitSoleAt(profile, shift, sole, leg_m);
    if (!fit) return;
    cost += 0.15f * std::abs(fit->height_m) / leg_m + CostOfOverhang(*fit, sole, leg_m);
    cost += CostOfRhythm(*fit, wish, leg_m);
    if (cost < least) cost += CostOfRisers(profile, *fit, sole, leg_m);
    if (cost < least) least = cost, best = fit;
  };
  consider(first);
  for (int turn = 0; turn <= 2 * steps; ++turn) {
    if (const int i = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2; i != first) consider(i);
  }
  return best;
}

bool IsInsideAWall(const Profile& profile) {
  return !profile.spans().empty() &&
         std::ranges::all_of(profile.spans(), [](const Profile::Span& span) {
           return span.ground_sample->state == GroundSample::State::kBuried;
         });
}

// A stair has a step up at one end and a step down at the other.
float TreadOf(const Profile& profile, const SoleFit& fit, float leg_m) {
  const float step_m = 2 * kStepLegs * leg_m;
  const Profile::Span* behind = nullptr;
  const Profile::Span* first = nullptr;
  const Profile::Span* last = nullptr;
  for (const Profile::Span& span : profile.spans()) {
    if (span.tread == Profile::kNoTread) continue;
    const float above_m = span.height_m - fit.height_m;
    if (std::abs(above_m) < step_m) {
      if (first == nullptr) first = &span;
      last = &span;
    } else if (first == nullptr) {
      behind = &span;
    } else if (behind == nullptr || above_m * (behind->height_m - fit.height_m) > 0) {
      return 0;
    } else {  // The edges are where the higher treads end, since those catch the probes.
      return above_m > 0 ? span.from_m - first->from_m : last->to_m - behind->to_m;
    }
  }
  return 0;
}

// The skin's give is taken to fade from the heel to the ball.
float CreepOf(const SoleFit& fit, const Sole& sole) {
  const float short_of_ball_m = fit.shift_m + sole.ball_m.z() - fit.borne_to_m;
  if (sole.heel_give == 0 || short_of_ball_m <= 0) return 0;
  return sole.heel_give * sole.ankle_m.y() *
         Saturate(short_of_ball_m / (sole.ball_m.z() - sole.heel_m.z()));
}

}  // namespace

std::optional<Foothold> FindFoothold(const GroundCache& ground_cache, const FootholdWish& wish,
                                     const Sole& sole, float leg_m) {
  const Line& line = wish.line;
  const Profile profile(ground_cache, line, -sole.back_m - wish.max_shift_m,
                        sole.front_m + wish.max_shift_m, leg_m);
  if (!profile.Covers(-sole.back_m, sole.front_m) || IsInsideAWall(profile)) return std::nullopt;
  std::optional<SoleFit> fit = BestFit(profile, wish, sole, leg_m);
  if (!fit) {
    return Foothold{.point_m = line.origin_m, .yaw_rad = wish.yaw_rad, .footing = Footing::kNone};
  }

  Foothold hold = {.yaw_rad = wish.yaw_rad,
                   .shift_m = fit->shift_m,
                   .tread_m = profile.smooth() ? 0 : TreadOf(profile, *fit, leg_m),
                   .creep_m = CreepOf(*fit, sole),
                   .surface = fit->ground_sample->surface,
                   .platform = fit->ground_sample->platform,
                   .footing = Footing::kConfirmed,
                   .among_steps = !profile.smooth(),
                   .heel_overhangs = Overhangs(profile, *fit, sole.heel_m, leg_m),
                   .toe_overhangs = Overhangs(profile, *fit, sole.toe_m, leg_m)};
  if (!RestOnFlank(ground_cache, line, sole, leg_m, *fit)) {
    hold.unsure_side = fit->cross_slope > 0 ? -1 : 1;
  }
  const Vec3 gradient = line.along * fit->slope + line.left() * fit->cross_slope;
  hold.point_m = Moved(line.At(fit->shift_m), Vec3(0, fit->height_m, 0));
  hold.normal = (Vec3::UnitY() - gradient).normalized();
  return hold;
}

}  // namespace footfall
