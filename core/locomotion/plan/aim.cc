#include "core/locomotion/plan/aim.h"

#include <cmath>

#include "core/compiler.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kReplanLegs = 0.003f;
constexpr float kSwerveLegs = 3.5f;  // In a beat, with about a beat to go.
constexpr float kMaxMisstepLegs = 0.2f;
constexpr float kReaimBeats = 0.17f;
constexpr float kSteadyMps2 = 0.06f * kGravityMps2;
constexpr float kSteadyRadPerSquareBeat = 0.06f;
constexpr float kUphillShift = 0.3f;

// Keeps an aim, in the frame of the root at the landing, on its own side of a neighbour's foot.
Vec3 ClearOf(const Walker& walker, const BodyMetrics& body, int leg, int other,
             const StepTiming& timing, const PredictedMove& landing, const Vec3& aim) {
  const LegMetrics& limb = body.legs[leg];
  const LegMetrics& neighbour = body.legs[other];
  const bool paired = other == limb.partner && walker.pace.duty.value > 0.5f;
  const bool in_file =
      body.ranks > 2 && neighbour.side == limb.side && std::abs(neighbour.rank - limb.rank) == 1;
  if (!(paired || in_file) || !walker.feet[other].planted() ||
      TimingOf(walker, body, other).lifts_in_s <= timing.lands_in_s - 0.5f * timing.swing_s) {
    return aim;
  }
  const Vec3 apart = limb.standing_home_m - neighbour.standing_home_m;
  const Vec3 away = paired ? Vec3(limb.side, 0, 0) : apart.normalized();
  const float gap =
      Min(2 * limb.sole.half_width_m + (paired ? 0.03f : 0.1f) * limb.length_m, apart.dot(away));
  const Vec3 taken =
      Heading(landing.turned_rad)
          .ToLocal(walker.travel.ToLocal(walker.feet[other].hold.point_m) - landing.moved_m);
  return aim + away * Max(gap - (aim - taken).dot(away), 0.0f);
}

// The share of its stance for which a foot is ahead of its hip. One that rolls can trail farther.
float LeadOf(const Walker& walker, const BodyMetrics& body, const LegMetrics& leg) {
  const float forwards =
      Saturate(walker.travel.velocity_mps.value.z() * body.beat_s / (0.1f * body.leg_m));
  const float lever =
      Saturate((leg.sole.ball_m - leg.sole.ankle_m).norm() / (0.15f * leg.length_m));
  const float rolls = Saturate(leg.sole.max_toe_roll_rad / Radians(45)) * lever * forwards;
  return 0.5f - rolls * ((leg.kind == FootKind::kPlantigrade ? 0.12f : 0.04f) +
                         0.04f * walker.pace.bounce.value);
}

// On a slope a striding leg reaches farther uphill than down.
Vec3 UphillShift(const Walker& walker, const BodyMetrics& body) {
  const float striding =
      Saturate(walker.travel.velocity_mps.value.norm() * body.beat_s / (0.4f * body.leg_m));
  const float shift =
      body.steps.reactive ? kUphillShift / 2 : kUphillShift;  // Its steps are short.
  return walker.posture.gradient.value * (shift * body.hips_m.y() * striding);
}

}  // namespace

FOOTFALL_FLATTEN Place AimOf(const Walker& walker, const BodyMetrics& body, int leg,
                             const StepTiming& timing) {
  const LegMetrics& limb = body.legs[leg];
  const Travel& travel = walker.travel;
  const float under_hip_s = timing.lands_in_s + LeadOf(walker, body, limb) * timing.stance_s;
  const Vec3 home = HomeOf(limb, body, travel.MotionIn(under_hip_s), walker.pace);
  const PredictedMove then = travel.PredictMove(under_hip_s);
  const PredictedMove landing = travel.PredictMove(timing.lands_in_s);
  const Heading facing(landing.turned_rad);
  const float turned_rad = then.turned_rad - landing.turned_rad;

  // In the frame of the root at the landing, it must be in reach and on its own side.
  Vec3 out =
      facing.ToLocal(then.moved_m - landing.moved_m) + Heading(turned_rad).ToWorld(home) - home;
  const float reach = 0.49f * walker.pace.stance_travel_m;
  if (out.squaredNorm() > Square(reach)) out *= reach / out.norm();
  out += home + facing.ToLocal(travel.heading.ToLocal(UphillShift(walker, body)));
  for (int other = 0; other < std::ssize(body.legs); ++other) {
    out = ClearOf(walker, body, leg, other, timing, landing, out);
  }
  const float yaw_rad =
      travel.place.yaw_rad + landing.turned_rad + Clamped(turned_rad, -Radians(30), Radians(30));
  return {
      Moved(travel.place.position_m, travel.heading.ToWorld(landing.moved_m + facing.ToWorld(out))),
      WrapAngle(yaw_rad)};
}

Vec3 PreferredPlace(const Walker& walker, const BodyMetrics& body, int leg) {
  const Motion motion = walker.travel.MotionIn(walker.pace.swing_s.value);
  return HomeOf(body.legs[leg], body, motion, walker.pace) +
         walker.travel.heading.ToLocal(UphillShift(walker, body));
}

bool IsTimeToReaim(const Walker& walker, int leg, const Substep& substep) {
  const Foot& foot = walker.feet[leg];
  const Travel& travel = walker.travel;
  const float beat_s = substep.body.beat_s;
  return foot.aimed_s >= kReaimBeats * beat_s || !foot.has_next || foot.loose() ||
         foot.ground_cache.rough() || substep.body.steps.reactive ||
         travel.velocity_mps.velocity.squaredNorm() > Square(kSteadyMps2) ||
         std::abs(travel.turn_radps.velocity) * Square(beat_s) > kSteadyRadPerSquareBeat;
}

std::optional<Place> ReviseAim(const Walker& walker, int leg, const Place& earlier,
                               const StepTiming& timing, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const Foot& foot = walker.feet[leg];
  if (!foot.has_next || foot.loose()) return AimOf(walker, body, leg, timing);
  const bool in_flight = foot.swinging() && foot.swing.own_duration_s == 0;
  const Place aim = AimOf(walker, body, leg, timing);
  const Vec3 move = Horizontal(Offset(earlier.position_m, aim.position_m));
  const float turn = WrapAngle(aim.yaw_rad - earlier.yaw_rad);
  const float legs = Max(move.norm() / body.leg_m, std::abs(turn) / 4);
  if (legs <= kReplanLegs) return std::nullopt;
  if (!in_flight) return aim;

  // Among steps the aim must come to rest in time for the ground there to be known.
  const bool settled = foot.ground_cache.rough() &&
                       timing.lands_in_s < 0.35f * timing.swing_s + substep.prober.delay_s;
  const float beats_left = Max(timing.lands_in_s / body.beat_s - 0.25f, 0.0f);
  const float gently =
      settled ? 0
              : kSwerveLegs * Square(beats_left) * Max(foot.aimed_s, substep.dt_s) / body.beat_s;
  // After a sudden stop or turn, a jerk of the foot is better than a lunge.
  const float share = Min(Max(gently, legs - kMaxMisstepLegs) / legs, 1.0f);
  if (share == 0) return std::nullopt;
  return Place{Moved(earlier.position_m, move * share), WrapAngle(earlier.yaw_rad + turn * share)};
}

}  // namespace footfall
