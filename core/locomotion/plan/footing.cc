#include "core/locomotion/plan/footing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/locomotion/feet/footwork.h"
#include "core/locomotion/ground/profile.h"
#include "core/locomotion/plan/aim.h"
#include "core/locomotion/plan/swing_shape.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kMaxShiftLegs = 0.3f;
constexpr float kSparseSpacingLegs = 0.36f;
constexpr float kMaxDropLegs = 0.75f;  // Ground farther down is out of reach.
constexpr float kRecheckS = 0.25f;

// Unanswered is not a miss: the nearest ground that any foot knows is taken to go on.
Foothold Guess(const Walker& walker, const Foot& foot, const FootholdWish& wish,
               const Moment& moment) {
  const Point& place = wish.line.origin_m;
  Foothold known = {.point_m = walker.travel.place.position_m, .platform = walker.travel.platform};
  if (moment.prober.silence_s < kSilentS && !foot.loose()) known = foot.hold;
  float nearest = Square(2 * moment.body.leg_m);
  for (const Foot& other : walker.feet) {
    for (const Sounding& sounding : other.survey.soundings()) {
      const float square = Level(Offset(place, sounding.point_m)).squaredNorm();
      if (sounding.state != Sounding::State::kHit || sounding.normal.y() < 0.75f ||
          square >= nearest) {
        continue;
      }
      nearest = square;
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

// A long sole must be able to go farther, to get clear of the same obstacle.
float MaxShift(const Sole& sole, float leg_m) {
  return std::max(kMaxShiftLegs * leg_m, 0.55f * (sole.back_m + sole.front_m));
}

void CoverSole(Survey& survey, const Line& line, const Sole& sole, const Scout& scout) {
  const float leg_m = scout.moment.body.leg_m;
  const float more = survey.rough() ? 0.9f * MaxShift(sole, leg_m) : 0;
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
void ScoutStep(Walker& walker, const Line& landing, const Sole& sole, const Scout& scout) {
  Foot& foot = walker.feet[scout.leg];
  const float leg_m = scout.moment.body.leg_m;
  const Way way(foot.hold, landing.origin_m, sole);
  const bool among_steps = std::ranges::any_of(
      walker.feet, [](const Foot& any) { return any.hold.among_steps || any.next.among_steps; });
  if (among_steps || foot.next.footing == Footing::kNone ||
      (!foot.survey.rough() &&
       !Profile(foot.survey, way.line, -way.back_m, way.length_m + way.front_m, leg_m).smooth())) {
    foot.survey.MarkRough();
  }
  CoverSole(foot.survey, landing, sole, scout);
  CoverFlank(foot.survey, foot.next, scout);
  if (foot.loose()) return;
  if (scout.moment.body.steps.reactive) {
    foot.survey.Cover(way.line, way.length_m / 2, way.length_m / 2, leg_m, scout);
  }
  if (foot.survey.rough()) {
    const float passed =
        foot.swinging() ? Offset(foot.hold.point_m, foot.placement.point_m).dot(way.line.along) : 0;
    foot.survey.Cover(way.line, std::min(passed, way.length_m), way.length_m,
                      kProbeRadiusLegs * leg_m, scout);
  } else if (foot.next.footing == Footing::kConfirmed) {
    foot.survey.Sweep(foot.hold.point_m, foot.next.point_m, scout);
  }
}

// A foot that stands on a guess, or on ground that has changed, moves along its normal.
void Reground(Walker& walker, int leg, bool news, const Scout& scout) {
  const Moment& moment = scout.moment;
  Foot& foot = walker.feet[leg];
  const bool guessed = foot.hold.footing == Footing::kGuessed;
  if (!guessed && (!news || foot.urge->put)) return;
  const FootholdWish wish = WishAt(foot.hold.point_m, foot.hold.yaw_rad);
  const Sole& sole = moment.body.legs[leg].sole;
  if (guessed) {
    foot.survey.Cover(wish.line, -sole.back_m, sole.front_m,
                      kProbeRadiusLegs * moment.body.leg_m * 1.5f, scout);
  }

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

// A loose foot's aim moves with the body, so it also asks where that will be when the answer comes.
void ScoutAhead(Walker& walker, StepTiming timing, const Scout& scout) {
  const Moment& moment = scout.moment;
  timing.lands_in_s += moment.prober.patience_s();
  const Place aim = AimOf(walker, moment.body, scout.leg, timing);
  CoverSole(walker.feet[scout.leg].survey, WishAt(aim.position_m, aim.yaw_rad).line,
            moment.body.legs[scout.leg].sole, scout);
}

void PlanLooseFoot(Walker& walker, int leg, const Scout& scout) {
  const Moment& moment = scout.moment;
  const StepRules& rules = moment.body.steps;
  Foot& foot = walker.feet[leg];
  foot.survey.ForgetMisses(moment.prober.patience_s() + (walker.airborne ? 0 : kRecheckS));
  const StepTiming timing = CatchTiming(walker, moment.body, leg);
  PlanStep(walker, leg, timing, moment);
  if (!walker.airborne && (rules.tucks || rules.reactive)) ScoutAhead(walker, timing, scout);
  foot.tucking_s = std::max(foot.tucking_s - moment.dt_s, 0.0f);
  if (rules.tucks || walker.airborne) return;
  if (foot.next.footing == Footing::kConfirmed) Catch(walker, leg, moment);
}

// Once one has found ground they all reach for it, but for those that know they have none.
void ExtendTuckedFeet(Walker& walker, const Moment& moment) {
  const auto may_reach = [](const Foot& foot) {
    return foot.loose() && foot.has_next && foot.next.footing != Footing::kNone;
  };
  const bool found = std::ranges::any_of(walker.feet, [&](const Foot& foot) {
    return may_reach(foot) && foot.next.footing == Footing::kConfirmed && foot.tucking_s == 0;
  });
  for (int leg = 0; found && leg < std::ssize(walker.feet); ++leg) {
    if (may_reach(walker.feet[leg])) Catch(walker, leg, moment);
  }
}

// The caller has chosen the foothold, and the ground only shapes the way there.
void PlanCommandedStep(Walker& walker, int leg, const StepTiming& timing, const Moment& moment) {
  Foot& foot = walker.feet[leg];
  const FootholdWish wish = WishAt(foot.next.point_m, foot.next.yaw_rad);
  const Foothold ground = Guess(walker, foot, wish, moment);
  foot.next.surface = ground.surface;
  ScoutStep(walker, wish.line, moment.body.legs[leg].sole, ScoutFor(walker, leg, moment));
  ShapeSwing(walker, leg, timing, moment);
  foot.swing.landing_roll_rad = 0;
}

// Nothing if the plan that the foot has still holds.
std::optional<Place> AimToPlanFor(Walker& walker, int leg, const StepTiming& timing,
                                  const Moment& moment) {
  Foot& foot = walker.feet[leg];
  const Foothold& next = foot.next;
  const bool news = foot.survey.TakeNews();
  const bool due = IsTimeToReaim(walker, leg, moment);
  if (!news && !due) return std::nullopt;
  const Vec3 shift_m =
      next.shift_m == 0 ? Vec3::Zero() : Vec3(Heading(next.yaw_rad).forward() * next.shift_m);
  const Place earlier = {Moved(next.point_m, -shift_m), next.yaw_rad};
  if (!due) return earlier;
  const std::optional<Place> aim = ReviseAim(walker, leg, earlier, timing, moment);
  foot.aimed_s = 0;
  if (!news && !aim && next.footing != Footing::kGuessed) return std::nullopt;
  return aim.value_or(earlier);
}

void PlanStepTo(const Place& aim, Walker& walker, int leg, const StepTiming& timing,
                const Moment& moment) {
  const Physique& body = moment.body;
  Foot& foot = walker.feet[leg];
  const Scout scout = ScoutFor(walker, leg, moment);
  Point place = aim.position_m;
  place.y() = scout.known_m.y() + scout.gradient.dot(Offset(scout.known_m, place));
  FootholdWish wish = WishAt(place, aim.yaw_rad);
  wish.max_shift_m = foot.loose() ? 0 : MaxShift(body.legs[leg].sole, body.leg_m);
  if (foot.has_next && foot.next.footing == Footing::kConfirmed) {
    wish.earlier_shift_m =
        foot.next.among_steps ? Offset(place, foot.next.point_m).dot(wish.line.along) : 0;
    wish.commitment = std::max(foot.swinging() ? foot.swing.progress : 0, 0.15f);
  }
  foot.next = Choose(walker, leg, wish, moment);
  foot.has_next = true;
  ScoutStep(walker, wish.line, body.legs[leg].sole, scout);
  ShapeSwing(walker, leg, timing, moment);
}

void ReplanSwing(Walker& walker, int leg, const StepTiming& timing, const Moment& moment) {
  // So near the landing a change would be a jolt. It is made afterwards.
  if (timing.lands_in_s < std::min(0.2f * moment.body.beat_s, 0.25f * timing.swing_s)) return;
  if (walker.feet[leg].commanded()) {
    ChangePlan(walker, leg, moment, [&] { PlanCommandedStep(walker, leg, timing, moment); });
  } else if (const std::optional<Place> aim = AimToPlanFor(walker, leg, timing, moment)) {
    ChangePlan(walker, leg, moment, [&] { PlanStepTo(*aim, walker, leg, timing, moment); });
  }
}

void PlanFoot(Walker& walker, int leg, const Moment& moment) {
  Foot& foot = walker.feet[leg];
  const Scout scout = ScoutFor(walker, leg, moment);
  foot.survey.Advance(scout);
  foot.aimed_s = foot.has_next ? foot.aimed_s + moment.dt_s : 0;
  if (foot.loose()) return PlanLooseFoot(walker, leg, scout);
  if (foot.skid) return;

  const StepTiming timing = TimingOf(walker, moment.body, leg);
  if (foot.swinging()) return ReplanSwing(walker, leg, timing, moment);
  // Three rounds of answers should be in before the foot lifts: the sole, the sweep and the way.
  const bool soon =
      walker.pace.stepping && timing.lifts_in_s < 3 * moment.prober.delay_s + 3 * moment.dt_s;
  Reground(walker, leg, !soon && foot.survey.TakeNews(), scout);
  foot.has_next &= soon;
  if (soon && foot.planted()) PlanStep(walker, leg, timing, moment);
}

}  // namespace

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

void PlanStep(Walker& walker, int leg, const StepTiming& timing, const Moment& moment) {
  if (walker.feet[leg].commanded()) return PlanCommandedStep(walker, leg, timing, moment);
  if (const std::optional<Place> aim = AimToPlanFor(walker, leg, timing, moment)) {
    PlanStepTo(*aim, walker, leg, timing, moment);
  }
}

void PlanFootholds(Walker& walker, const Moment& moment) {
  // A caller is not silent while it has no room for the question.
  if (std::exchange(moment.prober.held_back, false)) moment.prober.silence_s -= moment.dt_s;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) PlanFoot(walker, leg, moment);
  if (moment.body.steps.tucks && !walker.airborne) ExtendTuckedFeet(walker, moment);
  RecheckStandingGround(walker, moment);
}

void DeferFootProbe(Walker& walker, int leg, uint64_t probe) {
  Survey& survey = walker.feet[leg].survey;
  const bool recheck = survey.IsRecheck(probe);
  survey.Defer(probe);
  if (!recheck) return;
  walker.recheck_in_s = 0;
  walker.rechecks = leg;
}

}  // namespace footfall
