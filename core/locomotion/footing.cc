#include "core/locomotion/footing.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/foot_roll.h"
#include "core/locomotion/footwork.h"
#include "core/locomotion/ground/profile.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kMaxShiftLegs = 0.3f;
constexpr float kSparseSpacingLegs = 0.4f;
constexpr float kReplanLegs = 0.003f;
constexpr float kSwerveLegs = 3.5f;    // In a beat, with about a beat to go.
constexpr float kMaxCurlLegs = 0.13f;  // How far curling a long foot may move its ankle.
constexpr float kMaxDropLegs = 0.75f;  // Ground farther down is out of reach.
constexpr float kRecheckS = 0.25f;
constexpr float kSilentS = 2;  // After this long without an answer, the root is the only guide.

Scout ScoutFor(const Walker& walker, int leg, const Moment& moment) {
  const Travel& travel = walker.travel;
  const Foot& foot = walker.feet[leg];
  const bool loose = foot.loose();
  return {.moment = moment,
          .leg = leg,
          .platform = travel.platform,
          .known_m = loose ? travel.place.position_m : foot.hold.point_m,
          .gradient = loose ? Vec3::Zero() : walker.posture.gradient.value,
          .root_y_m = travel.place.position_m.y(),
          .fall_m = walker.airborne ? 0.3f * walker.fall_speed_mps : 0};
}

// Unanswered is not a miss: the nearest ground that any foot knows is taken to go on.
Foothold Guess(const Walker& walker, const Foot& foot, const FootholdWish& wish,
               const Moment& moment) {
  const Point& place = wish.line.origin_m;
  Foothold known = {.point_m = walker.travel.place.position_m, .platform = walker.travel.platform};
  if (moment.prober.silence_s < kSilentS && !foot.loose()) known = foot.hold;
  float nearest = 2 * moment.body.leg_m;
  for (const Foot& other : walker.feet) {
    for (const Sounding& sounding : other.survey.soundings()) {
      const float distance = Level(Offset(place, sounding.point_m)).norm();
      if (sounding.state != Sounding::State::kHit || sounding.normal.y() < 0.75f ||
          distance >= nearest)
        continue;
      nearest = distance;
      known = {.point_m = sounding.point_m,
               .normal = sounding.normal,
               .surface = sounding.surface,
               .platform = sounding.platform};
    }
  }
  const double height = known.point_m.y() + known.gradient().dot(Offset(known.point_m, place));
  return {.point_m = {place.x(), height, place.z()},
          .normal = known.normal,
          .yaw_rad = wish.yaw_rad,
          .surface = known.surface,
          .platform = known.platform};
}

Foothold Choose(const Walker& walker, int leg, const FootholdWish& wish, const Moment& moment) {
  const Foot& foot = walker.feet[leg];
  const float leg_m = moment.body.leg_m;
  const std::optional<Foothold> found =
      FindFoothold(foot.survey, wish, moment.body.legs[leg].sole, leg_m);
  if (!found) return Guess(walker, foot, wish, moment);

  const Point& root = walker.travel.place.position_m;
  const Vec3 from_root = Offset(root, found->point_m);
  const float expected =
      std::min(0.0f, walker.posture.level_m.value + walker.posture.gradient.value.dot(from_root));
  const float allowed = kMaxDropLegs * leg_m + 0.25f * Level(from_root).norm();
  if (found->footing != Footing::kNone && from_root.y() > expected - allowed) return *found;
  return {.point_m = wish.line.origin_m,
          .yaw_rad = wish.yaw_rad,
          .platform = walker.travel.platform,
          .footing = Footing::kNone};
}

FootholdWish WishAt(const Point& point_m, float yaw_rad) {
  return {.line = {point_m, Heading(yaw_rad).forward()}, .yaw_rad = yaw_rad};
}

void CoverSole(Survey& survey, const Line& line, const Sole& sole, const Scout& scout) {
  const float leg_m = scout.moment.body.leg_m;
  const float more = survey.rough() ? 0.8f * kMaxShiftLegs * leg_m : 0;
  survey.Cover(line, -sole.back_m - more, sole.front_m + more,
               (survey.rough() ? kProbeRadiusLegs : kSparseSpacingLegs) * leg_m, scout);
}

void CoverFlank(Survey& survey, const Foothold& hold, const Scout& scout) {
  if (hold.unsure_side == 0) return;
  const Heading heading(hold.yaw_rad);
  const float leg_m = scout.moment.body.leg_m;
  const Point flank = Moved(hold.point_m, heading.left() * (hold.unsure_side * kFlankLegs * leg_m));
  survey.Cover({flank, heading.forward()}, 0, 0, leg_m, scout);
}

// Smooth ground takes a probe at the heel, one at the toe and one sweep. Only when those disagree
// is the whole way sounded.
void ScoutStep(Foot& foot, const Line& landing, const Sole& sole, const Scout& scout) {
  const float leg_m = scout.moment.body.leg_m;
  const Way way(foot.hold, landing.origin_m, sole);
  if (foot.hold.among_steps || foot.next.among_steps || foot.next.footing == Footing::kNone ||
      (!foot.survey.rough() &&
       !Profile(foot.survey, way.line, -way.back_m, way.length_m + way.front_m, leg_m).smooth())) {
    foot.survey.MarkRough();
  }
  CoverSole(foot.survey, landing, sole, scout);
  CoverFlank(foot.survey, foot.next, scout);
  if (foot.loose()) return;
  if (foot.survey.rough()) {
    const float passed =
        foot.swinging() ? Offset(foot.hold.point_m, foot.placement.point_m).dot(way.line.along) : 0;
    foot.survey.Cover(way.line, std::min(passed, way.length_m), way.length_m,
                      kProbeRadiusLegs * leg_m, scout);
  } else if (foot.next.footing == Footing::kConfirmed) {
    foot.survey.Sweep(foot.hold.point_m, foot.next.point_m, scout);
  }
}

void ShapeSwing(Walker& walker, int leg, const StepTiming& timing, const Moment& moment) {
  const Physique& body = moment.body;
  const LegPhysique& limb = body.legs[leg];
  Foot& foot = walker.feet[leg];
  const float bounce = walker.pace.bounce.value;
  const float vigour = std::min(walker.pace.vigour.value, 2.0f);
  const Vec3 step = Offset(foot.hold.point_m, foot.next.point_m);
  const float effort = SmoothStep(0, 0.9f * body.travel_m, Level(step).norm());

  const Place root = walker.travel.PlaceIn(timing.lands_in_s);
  const Vec3 home = HomeOf(limb, body, walker.travel.MotionIn(timing.lands_in_s), walker.pace);
  const float ahead =
      (Heading(root.yaw_rad).ToLocal(Offset(root.position_m, foot.next.point_m)) - home).z();
  foot.swing.landing_roll_rad = LandingRoll(limb, foot.next, ahead, -step.y(), bounce);
  if (foot.swing.own_duration_s > 0) return;

  // A person's foot skims the ground, since its roll lifts the heel. Other feet are picked up.
  const bool skims = limb.kind == FootKind::kPlantigrade;
  const float natural_legs =
      Mix(0.04f, skims ? 0.055f : 0.09f, effort) + 0.04f * body.sprawl +
      0.11f * bounce * vigour * Saturate(FoldingRoom(limb) / (0.65f * limb.length_m));
  const float lift =
      body.lift * moment.orders.style.lift * (1 - 0.3f * foot.lameness.value) *
      Square(Saturate(1 - walker.posture.crouch_m.value / body.froude_height_m + 0.1f));
  const float rising = Mix(0.4f, 0.5f, body.sprawl);
  foot.swing.arch = {std::max(natural_legs * lift, 0.005f) * limb.length_m, rising, 1 - rising};
  const float forwards = Saturate(Heading(foot.hold.yaw_rad).ToLocal(step).z() / body.travel_m);
  const float curl =
      std::min(skims ? Radians(8 + 22 * bounce) : Radians(limb.frontness > 0.5f ? 50 : 28),
               kMaxCurlLegs * limb.length_m / (limb.sole.toe_m - limb.sole.ankle_m).norm());
  foot.swing.curl_rad = limb.kind == FootKind::kPoint ? 0
                                                      : curl * forwards * std::min(lift, 1.0f) *
                                                            (foot.survey.rough() ? 0.5f : 1);
  if (foot.survey.rough())
    foot.swing.ClearGround(foot.survey, foot.hold, foot.next, limb.sole, body.leg_m);
}

// A foot that stands on a guess, or on ground that has changed, moves along its normal.
void Reground(Walker& walker, int leg, bool news, const Scout& scout) {
  const Moment& moment = scout.moment;
  Foot& foot = walker.feet[leg];
  const bool guessed = foot.hold.footing == Footing::kGuessed;
  if (!guessed && !news) return;
  const FootholdWish wish = WishAt(foot.hold.point_m, foot.hold.yaw_rad);
  const Sole& sole = moment.body.legs[leg].sole;
  if (guessed)
    foot.survey.Cover(wish.line, -sole.back_m, sole.front_m,
                      kProbeRadiusLegs * moment.body.leg_m * 1.5f, scout);

  Foothold found = Choose(walker, leg, wish, moment);
  if (found.footing == Footing::kNone) return LetGo(walker, leg, moment);
  if (found.unsure_side != 0) return CoverFlank(foot.survey, found, scout);
  const Vec3& normal = foot.hold.normal;
  const float off = Offset(foot.hold.point_m, found.point_m).dot(found.normal) /
                    std::max(normal.dot(found.normal), 0.5f);
  const bool same =
      std::abs(off) < 1e-4f * moment.body.leg_m && normal.dot(found.normal) > 1 - 1e-6f;
  // What is confirmed gives way only to news that noise cannot explain.
  if (!guessed && found.footing == Footing::kGuessed) return;
  if (!guessed && std::abs(off) < 0.04f * moment.body.leg_m) return;
  if (same && found.footing == Footing::kGuessed) return;
  found.point_m = Moved(foot.hold.point_m, normal * off);
  found.shift_m = foot.hold.shift_m;
  ChangePlan(walker, leg, moment, [&] { foot.hold = found; });
}

void RecheckStandingGround(Walker& walker, const Moment& moment) {
  walker.recheck_in_s = walker.pace.stepping ? kRecheckS : walker.recheck_in_s - moment.dt_s;
  if (walker.recheck_in_s > 0) return;
  walker.recheck_in_s = kRecheckS;
  const auto leg = static_cast<int>(walker.rechecks++ % walker.feet.size());
  walker.feet[leg].survey.Recheck(ScoutFor(walker, leg, moment));
}

// Nothing if the earlier aim will do. The nearer a foot is to landing, the less it can swerve.
std::optional<Place> ReviseAim(const Walker& walker, int leg, const Place& earlier,
                               const StepTiming& timing, const Moment& moment) {
  const Physique& body = moment.body;
  const Foot& foot = walker.feet[leg];
  if (!foot.has_next || foot.loose()) return AimOf(walker, body, leg, timing);
  const bool in_flight = foot.swinging() && foot.swing.own_duration_s == 0;
  // Among steps the aim must come to rest in time for the ground there to be known.
  if (in_flight && foot.survey.rough() &&
      timing.lands_in_s < 0.35f * timing.swing_s + moment.prober.delay_s)
    return std::nullopt;

  const Place aim = AimOf(walker, body, leg, timing);
  const Vec3 move = Level(Offset(earlier.position_m, aim.position_m));
  const float turn = WrapAngle(aim.yaw_rad - earlier.yaw_rad);
  const float legs = std::max(move.norm() / body.leg_m, std::abs(turn) / 4);
  if (legs <= kReplanLegs) return std::nullopt;
  const float most = kSwerveLegs * Square(std::max(timing.lands_in_s / body.beat_s - 0.25f, 0.0f)) *
                     moment.dt_s / body.beat_s;
  const float share = in_flight ? std::min(most / legs, 1.0f) : 1;
  return Place{Moved(earlier.position_m, move * share), WrapAngle(earlier.yaw_rad + turn * share)};
}

void PlanFoot(Walker& walker, int leg, const Moment& moment) {
  Foot& foot = walker.feet[leg];
  const Scout scout = ScoutFor(walker, leg, moment);
  foot.survey.Advance(scout);
  if (foot.loose()) {
    foot.survey.ForgetMisses(moment.prober.patience_s() + (walker.airborne ? 0 : kRecheckS));
    PlanStep(walker, leg, CatchTiming(walker, moment.body, leg), moment);
    if (!walker.airborne && foot.next.footing == Footing::kConfirmed) Catch(walker, leg, moment);
    return;
  }

  const StepTiming timing = TimingOf(walker, moment.body, leg);
  if (foot.swinging()) {
    // So near the landing a change would be a jolt. It is made afterwards.
    if (timing.lands_in_s < std::min(0.2f * moment.body.beat_s, 0.25f * timing.swing_s)) return;
    return ChangePlan(walker, leg, moment, [&] { PlanStep(walker, leg, timing, moment); });
  }
  // Three rounds of answers should be in before the foot lifts: the sole, the sweep and the way.
  const bool soon =
      walker.pace.stepping && timing.lifts_in_s < 3 * moment.prober.delay_s + 2 * moment.dt_s;
  Reground(walker, leg, !soon && foot.survey.TakeNews(), scout);
  foot.has_next &= soon;
  if (soon && foot.planted()) PlanStep(walker, leg, timing, moment);
}

}  // namespace

Place AimOf(const Walker& walker, const Physique& body, int leg, const StepTiming& timing) {
  const LegPhysique& limb = body.legs[leg];
  const Travel& travel = walker.travel;
  // A foot that rolls can trail farther than it can lead.
  const float rolls = Saturate(limb.sole.max_toe_roll_rad / Radians(45)) *
                      Saturate(travel.velocity_mps.value.z() * body.beat_s / (0.1f * body.leg_m));
  const float lead = 0.5f - rolls * (limb.kind == FootKind::kPlantigrade ? 0.08f : 0.04f) -
                     0.04f * walker.pace.bounce.value;
  const float under_hip_s = timing.lands_in_s + lead * timing.stance_s;
  const Vec3 home = HomeOf(limb, body, travel.MotionIn(under_hip_s), walker.pace);
  const Place then = travel.PlaceIn(under_hip_s);
  const Place landing = travel.PlaceIn(timing.lands_in_s);
  const Heading facing(landing.yaw_rad);

  // In the frame of the root at the landing, it must be in reach and on its own side.
  Vec3 out = facing.ToLocal(Offset(landing.position_m, then.position_m) +
                            Heading(then.yaw_rad).ToWorld(home)) -
             home;
  const float reach = 0.52f * walker.pace.stance_travel_m;
  out = home + out * (reach / std::max(out.norm(), reach));
  if (limb.partner != kNoLeg && walker.feet[limb.partner].planted() &&
      walker.pace.duty.value > 0.5f) {
    const Vec3 partner =
        facing.ToLocal(Offset(landing.position_m, walker.feet[limb.partner].hold.point_m));
    const float gap = std::min(2 * limb.sole.half_width_m + 0.03f * limb.length_m,
                               2 * std::abs(limb.standing_home_m.x()));
    const bool stays =
        TimingOf(walker, body, limb.partner).lifts_in_s > timing.lands_in_s - 0.5f * timing.swing_s;
    if (stays) out.x() = limb.side * std::max(limb.side * out.x(), limb.side * partner.x() + gap);
  }
  const float turned = std::clamp(then.yaw_rad - landing.yaw_rad, -Radians(30), Radians(30));
  return {Moved(landing.position_m, facing.ToWorld(out)), WrapAngle(landing.yaw_rad + turned)};
}

void PlanStep(Walker& walker, int leg, const StepTiming& timing, const Moment& moment) {
  const Physique& body = moment.body;
  Foot& foot = walker.feet[leg];
  const float progress = foot.swinging() ? foot.swing.progress : 0;
  const Point earlier_aim =
      Moved(foot.next.point_m, Heading(foot.next.yaw_rad).forward() * -foot.next.shift_m);
  const Place earlier = {earlier_aim, foot.next.yaw_rad};
  const std::optional<Place> new_aim = ReviseAim(walker, leg, earlier, timing, moment);
  if (!foot.survey.TakeNews() && !new_aim && foot.next.footing != Footing::kGuessed) return;
  const Place aim = new_aim.value_or(earlier);

  const Scout scout = ScoutFor(walker, leg, moment);
  Point place = aim.position_m;
  place.y() = scout.known_m.y() + scout.gradient.dot(Offset(scout.known_m, place));
  FootholdWish wish = WishAt(place, aim.yaw_rad);
  wish.max_shift_m = foot.loose() ? 0 : kMaxShiftLegs * body.leg_m;
  if (foot.has_next && foot.next.footing == Footing::kConfirmed) {
    wish.earlier_shift_m =
        foot.next.among_steps ? Offset(place, foot.next.point_m).dot(wish.line.along) : 0;
    wish.commitment = std::max(progress, 0.15f);
  }
  foot.next = Choose(walker, leg, wish, moment);
  foot.has_next = true;
  ScoutStep(foot, wish.line, body.legs[leg].sole, scout);
  ShapeSwing(walker, leg, timing, moment);
}

void PlanFootholds(Walker& walker, const Moment& moment) {
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) PlanFoot(walker, leg, moment);
  RecheckStandingGround(walker, moment);
}

}  // namespace footfall
