#include "core/locomotion/plan/foot_planner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/ground/profile.h"
#include "core/locomotion/plan/aim.h"
#include "core/locomotion/plan/swing_shape.h"
#include "core/locomotion/queries.h"
#include "core/locomotion/schedule/stepping.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kMaxShiftLegs = 0.3f;
constexpr float kSparseSpacingLegs = 0.36f;
constexpr float kMaxDropLegs = 0.75f;   // Ground farther down is out of reach.
constexpr float kMaxSlideLegs = 0.02f;  // Well within what its samples vouch for.
constexpr float kLeastStepTreads = 0.75f;
constexpr float kHurriedVigour = 0.33f;
constexpr float kRecheckS = 0.25f;

// Unanswered is not a miss: the nearest ground that any foot knows is taken to go on.
Foothold Guess(const Walker& walker, const Foot& foot, const FootholdWish& wish,
               const Substep& substep) {
  const Point& place = wish.line.origin_m;
  Foothold known = {.point_m = walker.travel.place.position_m, .platform = walker.travel.platform};
  if (substep.prober.silence_s < kSilentS && !foot.loose()) known = foot.hold;
  float nearest = Square(2 * substep.body.leg_m);
  for (const Foot& other : walker.feet) {
    for (const GroundSample& ground_sample : other.ground_cache.ground_samples()) {
      const float square = Horizontal(Offset(place, ground_sample.point_m)).squaredNorm();
      if (ground_sample.state != GroundSample::State::kHit || ground_sample.normal.y() < 0.75f ||
          square >= nearest) {
        continue;
      }
      nearest = square;
      known = {.point_m = ground_sample.point_m,
               .normal = ground_sample.normal,
               .surface = ground_sample.surface,
               .platform = ground_sample.platform};
    }
  }
  const double height = known.point_m.y() + known.gradient().dot(Offset(known.point_m, place));
  return {.point_m = {place.x(), height, place.z()},
          .normal = known.normal,
          .yaw_rad = wish.yaw_rad,
          .surface = known.surface,
          .platform = known.platform};
}

Foothold Choose(const Walker& walker, int leg, const FootholdWish& wish, const Substep& substep) {
  const Foot& foot = walker.feet[leg];
  const float leg_m = substep.body.leg_m;
  const std::optional<Foothold> found =
      FindFoothold(foot.ground_cache, wish, substep.body.sole(leg), leg_m);
  if (!found) return Guess(walker, foot, wish, substep);

  const Point& root = walker.travel.place.position_m;
  const Vec3 from_root = Offset(root, found->point_m);
  const float expected =
      std::min(0.0f, walker.posture.level_m.value + walker.posture.gradient.value.dot(from_root));
  const float allowed = kMaxDropLegs * leg_m + 0.25f * Horizontal(from_root).norm();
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

void CoverSole(GroundCache& ground_cache, const Line& line, const Sole& sole,
               const ProbeContext& probing) {
  const float leg_m = probing.substep.body.leg_m;
  const float more = ground_cache.rough() ? 0.9f * MaxShift(sole, leg_m) : 0;
  ground_cache.Cover(line, -sole.back_m - more, sole.front_m + more,
                     (ground_cache.rough() ? kProbeRadiusLegs : kSparseSpacingLegs) * leg_m,
                     probing);
}

void CoverFlank(GroundCache& ground_cache, const Foothold& hold, const ProbeContext& probing) {
  if (hold.unsure_side == 0) return;
  const Heading heading(hold.yaw_rad);
  const float leg_m = probing.substep.body.leg_m;
  const Point flank = Moved(hold.point_m, heading.left() * (hold.unsure_side * kFlankLegs * leg_m));
  ground_cache.Cover({flank, heading.forward()}, 0, 0, leg_m, probing);
}

float PassedOn(const Way& way, const Walker& walker, const ProbeContext& probing) {
  const float progress = walker.feet[probing.leg].swing.progress;
  const Vec3 now_m = SwingAt(walker, probing.substep.body, probing.leg, progress).point_m;
  return Offset(way.line.origin_m, walker.travel.ToWorld(now_m)).dot(way.line.along);
}

// Smooth ground takes a probe at the heel, one at the toe and one sweep. Only when those disagree
// is the whole way sounded.
void ProbeStep(Walker& walker, const Line& landing, const Sole& sole, bool news,
               const ProbeContext& probing) {
  Foot& foot = walker.feet[probing.leg];
  const float leg_m = probing.substep.body.leg_m;
  const Way way(foot.hold, landing.origin_m, sole);
  const bool among_steps = std::ranges::any_of(
      walker.feet, [](const Foot& any) { return any.hold.among_steps || any.next.among_steps; });
  if (among_steps || foot.next.footing == Footing::kNone ||
      (news && !foot.ground_cache.rough() &&
       !Profile(foot.ground_cache, way.line, -way.back_m, way.length_m + way.front_m, leg_m)
            .smooth())) {
    foot.ground_cache.MarkRough();
  }
  CoverSole(foot.ground_cache, landing, sole, probing);
  CoverFlank(foot.ground_cache, foot.next, probing);
  if (foot.loose()) return;
  if (probing.substep.body.steps().reactive) {
    foot.ground_cache.Cover(way.line, way.length_m / 2, way.length_m / 2, leg_m, probing);
  }
  if (foot.ground_cache.rough()) {
    const float passed = foot.swinging() ? PassedOn(way, walker, probing) : 0;
    foot.ground_cache.Cover(way.line, std::min(passed, way.length_m), way.length_m,
                            kProbeRadiusLegs * leg_m, probing);
  } else if (foot.next.footing == Footing::kConfirmed) {
    foot.ground_cache.Sweep(foot.hold.point_m, foot.next.point_m, probing);
  }
}

// A foot that stands on a guess, or on ground that has changed, moves along its normal.
void Reground(Walker& walker, int leg, bool news, const ProbeContext& probing) {
  const Substep& substep = probing.substep;
  Foot& foot = walker.feet[leg];
  const bool guessed = foot.hold.footing == Footing::kGuessed;
  if (!guessed && (!news || foot.step_request->put)) return;
  const FootholdWish wish = WishAt(foot.hold.point_m, foot.hold.yaw_rad);
  const Sole sole = substep.body.sole(leg);
  if (guessed) {
    foot.ground_cache.Cover(wish.line, -sole.back_m, sole.front_m,
                            kProbeRadiusLegs * substep.body.leg_m * 1.5f, probing);
  }

  Foothold found = Choose(walker, leg, wish, substep);
  if (found.footing == Footing::kNone) return LetGo(walker, leg, substep);
  if (found.unsure_side != 0) return CoverFlank(foot.ground_cache, found, probing);
  const Vec3& normal = foot.hold.normal;
  const float off = Offset(foot.hold.point_m, found.point_m).dot(found.normal) /
                    std::max(normal.dot(found.normal), 0.5f);
  const bool same =
      std::abs(off) < 1e-4f * substep.body.leg_m && normal.dot(found.normal) > 1 - 1e-6f;
  // What is confirmed gives way only to news that noise cannot explain.
  if (!guessed && found.footing == Footing::kGuessed) return;
  if (!guessed && std::abs(off) < 0.04f * substep.body.leg_m) return;
  if (same && found.footing == Footing::kGuessed) return;
  found.point_m = Moved(foot.hold.point_m, normal * off);
  found.shift_m = foot.hold.shift_m;
  ChangePlan(walker, leg, substep, [&] { foot.hold = found; });
}

void RecheckStandingGround(Walker& walker, const Substep& substep) {
  walker.recheck_in_s = walker.pace.stepping ? kRecheckS : walker.recheck_in_s - substep.dt_s;
  if (walker.recheck_in_s > 0) return;
  walker.recheck_in_s = kRecheckS;
  const auto leg = static_cast<int>(walker.rechecks++ % walker.feet.size());
  walker.feet[leg].ground_cache.Recheck(ProbeContextFor(walker, leg, substep));
}

// A loose foot's aim moves with the body, so it also asks where that will be when the answer comes.
void ProbeAhead(Walker& walker, StepTiming timing, const ProbeContext& probing) {
  const Substep& substep = probing.substep;
  timing.lands_in_s += substep.prober.patience_s();
  const Place aim = AimOf(walker, substep.body, probing.leg, timing);
  CoverSole(walker.feet[probing.leg].ground_cache, WishAt(aim.position_m, aim.yaw_rad).line,
            substep.body.sole(probing.leg), probing);
}

void PlanLooseFoot(Walker& walker, int leg, const ProbeContext& probing) {
  const Substep& substep = probing.substep;
  const StepRules& rules = substep.body.steps();
  Foot& foot = walker.feet[leg];
  foot.ground_cache.ForgetMisses(substep.prober.patience_s() + (walker.airborne ? 0 : kRecheckS));
  const StepTiming timing = CatchTiming(walker, substep.body, leg);
  PlanCatch(walker, leg, timing, substep);
  if (!walker.airborne && (rules.tucks || rules.reactive)) ProbeAhead(walker, timing, probing);
  foot.tucking_s = std::max(foot.tucking_s - substep.dt_s, 0.0f);
  if (rules.tucks || walker.airborne) return;
  if (foot.next.footing == Footing::kConfirmed) Catch(walker, leg, substep);
}

// Once one has found ground they all reach for it, but for those that know they have none.
void ExtendTuckedFeet(Walker& walker, const Substep& substep) {
  const auto may_reach = [](const Foot& foot) {
    return foot.loose() && foot.has_next && foot.next.footing != Footing::kNone;
  };
  const bool found = std::ranges::any_of(walker.feet, [&](const Foot& foot) {
    return may_reach(foot) && foot.next.footing == Footing::kConfirmed && foot.tucking_s == 0;
  });
  for (int leg = 0; found && leg < std::ssize(walker.feet); ++leg) {
    if (may_reach(walker.feet[leg])) Catch(walker, leg, substep);
  }
}

// The caller has chosen the foothold, and the ground only shapes the way there.
void PlanCommandedStep(Walker& walker, int leg, const StepTiming& timing, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  const FootholdWish wish = WishAt(foot.next.point_m, foot.next.yaw_rad);
  const Foothold ground = Guess(walker, foot, wish, substep);
  foot.next.surface = ground.surface;
  ProbeStep(walker, wish.line, substep.body.sole(leg), /*news=*/true,
            ProbeContextFor(walker, leg, substep));
  ShapeSwing(walker, leg, timing, std::nullopt, substep);
  foot.swing.landing_roll_rad = 0;
}

// Nothing if the plan that the foot has still holds.
std::optional<Place> AimToPlanFor(Walker& walker, int leg, bool reaims, const StepTiming& timing,
                                  const Substep& substep) {
  Foot& foot = walker.feet[leg];
  const Foothold& next = foot.next;
  const bool news = foot.ground_cache.has_news() || next.footing == Footing::kGuessed;
  const bool due = reaims || !foot.has_next || foot.loose();
  if (!news && !due) return std::nullopt;
  const Vec3 shift_m =
      next.shift_m == 0 ? Vec3::Zero() : Vec3(Heading(next.yaw_rad).forward() * next.shift_m);
  const Place earlier = {Moved(next.point_m, -shift_m), next.yaw_rad};
  if (!due) return earlier;
  const std::optional<Place> aim = ReviseAim(walker, leg, earlier, timing, substep);
  foot.aimed_s = 0;
  if (!news && !aim) return std::nullopt;
  return aim.value_or(earlier);
}

// Two legs that go on along a flight do not share a stair unless it is deep, or skip one unless
// they hurry.
void KeepStairRhythm(const Walker& walker, const ScaledBody& body, int leg, FootholdWish& wish) {
  const int partner = body.unscaled->legs[leg].partner;
  if (body.unscaled->ranks > 1 || partner == kNoLeg) return;
  const Pace& pace = walker.pace;
  const Foot& other = walker.feet[partner];
  const Foothold& hold = other.swinging() ? other.next : other.hold;
  const float step_m = walker.travel.velocity_mps.value.z() * pace.cycle_s.value / 2;
  wish.partner_m = Offset(wish.line.origin_m, hold.point_m).y();
  wish.shuns_same_stair =
      hold.among_steps && pace.tread_m > 0 && step_m > kLeastStepTreads * pace.tread_m;
  wish.shuns_two_stairs = step_m > 0 && pace.vigour.value < kHurriedVigour;
}

// Ground with no step near it ends a flight.
void NoteTread(const Foothold& next, Pace& pace) {
  if (next.footing != Footing::kConfirmed) return;
  if (next.tread_m > 0 || !next.among_steps) pace.tread_m = next.tread_m;
}

void PlanStepTo(const Place& aim, Walker& walker, int leg, const StepTiming& timing,
                const Substep& substep) {
  const ScaledBody& body = substep.body;
  Foot& foot = walker.feet[leg];
  const ProbeContext probing = ProbeContextFor(walker, leg, substep);
  Point place = aim.position_m;
  place.y() = probing.known_m.y() + probing.gradient.dot(Offset(probing.known_m, place));
  FootholdWish wish = WishAt(place, aim.yaw_rad);
  const Sole sole = body.sole(leg);
  wish.max_shift_m = foot.loose() ? 0 : MaxShift(sole, body.leg_m);
  KeepStairRhythm(walker, body, leg, wish);
  if (foot.has_next && foot.next.footing == Footing::kConfirmed) {
    wish.earlier_shift_m =
        foot.next.among_steps ? Offset(place, foot.next.point_m).dot(wish.line.along) : 0;
    wish.commitment = std::max(foot.swinging() ? foot.swing.progress : 0, 0.15f);
  }
  foot.next = Choose(walker, leg, wish, substep);
  foot.has_next = true;
  NoteTread(foot.next, walker.pace);
  ProbeStep(walker, wish.line, sole, foot.ground_cache.TakeNews(), probing);
  if (foot.swinging()) ShapeSwing(walker, leg, timing, std::nullopt, substep);
}

// On ground that is known to be smooth, a foothold follows a small change of aim along its plane.
bool SlideFoothold(const Place& aim, float leg_m, Foot& foot) {
  Foothold& next = foot.next;
  const Vec3 move_m = Horizontal(Offset(next.point_m, aim.position_m));
  const bool smooth = next.footing == Footing::kConfirmed && !next.among_steps &&
                      next.shift_m == 0 && next.unsure_side == 0 && !foot.ground_cache.rough();
  if (!foot.has_next || !smooth || foot.ground_cache.has_news() ||
      move_m.norm() > kMaxSlideLegs * leg_m) {
    return false;
  }
  next.point_m = Moved(next.point_m, move_m + Vec3(0, next.gradient().dot(move_m), 0));
  next.yaw_rad = aim.yaw_rad;
  return true;
}

void ReplanSwing(Walker& walker, int leg, bool reaims, const StepTiming& timing,
                 const Substep& substep) {
  // So near the landing a change would be a jolt. It is made afterwards.
  if (timing.lands_in_s < std::min(0.2f * substep.body.beat_s, 0.25f * timing.swing_s)) return;
  if (walker.feet[leg].commanded()) {
    ChangePlan(walker, leg, substep, [&] { PlanCommandedStep(walker, leg, timing, substep); });
  } else if (const std::optional<Place> aim = AimToPlanFor(walker, leg, reaims, timing, substep)) {
    ChangePlan(walker, leg, substep, [&] { PlanStepTo(*aim, walker, leg, timing, substep); });
  }
}

void PlanPlantedFoot(Walker& walker, int leg, bool reaims, const StepTiming& timing,
                     const ProbeContext& probing) {
  const Substep& substep = probing.substep;
  Foot& foot = walker.feet[leg];
  const bool soon = LiftsSoon(walker, timing, substep);
  Reground(walker, leg, !soon && foot.ground_cache.TakeNews(), probing);
  foot.has_next &= soon;
  if (!soon || !foot.planted()) return;
  if (const std::optional<Place> aim = AimToPlanFor(walker, leg, reaims, timing, substep)) {
    PlanStepTo(*aim, walker, leg, timing, substep);
  }
}

void PlanFoot(Walker& walker, int leg, const DueFeet& due, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  const ProbeContext probing = ProbeContextFor(walker, leg, substep);
  foot.ground_cache.Advance(probing);
  if ((due.plans >> leg & 1) == 0 && !foot.ground_cache.has_news()) return;
  if (foot.loose()) return PlanLooseFoot(walker, leg, probing);
  if (foot.skid) return;
  const bool reaims = (due.reaims >> leg & 1) != 0;
  const StepTiming timing = TimingOf(walker, substep.body, leg);
  if (foot.swinging()) return ReplanSwing(walker, leg, reaims, timing, substep);
  PlanPlantedFoot(walker, leg, reaims, timing, probing);
  if (foot.planted() && foot.hold.creep_m > 0) Creep(walker, leg, substep);
}

}  // namespace

ProbeContext ProbeContextFor(const Walker& walker, int leg, const Substep& substep) {
  const Travel& travel = walker.travel;
  const Foot& foot = walker.feet[leg];
  const bool loose = foot.loose();
  return {.substep = substep,
          .leg = leg,
          .platform = travel.platform,
          .known_m = loose ? travel.place.position_m : foot.hold.point_m,
          .gradient = loose ? Vec3::Zero() : walker.posture.gradient.value,
          .root_y_m = travel.place.position_m.y(),
          .fall_m = walker.airborne ? 0.3f * walker.fall_speed_mps : 0};
}

void PlanCatch(Walker& walker, int leg, const StepTiming& timing, const Substep& substep) {
  if (const std::optional<Place> aim = AimToPlanFor(walker, leg, true, timing, substep)) {
    PlanStepTo(*aim, walker, leg, timing, substep);
  }
}

void PlanLift(Walker& walker, int leg, const StepTiming& timing, const std::optional<Place>& given,
              const Substep& substep) {
  Foot& foot = walker.feet[leg];
  if (foot.commanded()) return PlanCommandedStep(walker, leg, timing, substep);
  const Place aim = given ? *given : AimOf(walker, substep.body, leg, timing);
  foot.aimed_s = 0;
  if (SlideFoothold(aim, substep.body.leg_m, foot))
    return ShapeSwing(walker, leg, timing, std::nullopt, substep);
  foot.has_next = false;
  PlanStepTo(aim, walker, leg, timing, substep);
}

void PlanFootholds(Walker& walker, DueFeet& due, const Substep& substep) {
  // A caller is not silent while it has no room for the question.
  if (std::exchange(substep.prober.held_back, false)) substep.prober.silence_s -= substep.dt_s;
  uint32_t busy = due.plans;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    busy |= static_cast<uint32_t>(!walker.feet[leg].ground_cache.idle()) << leg;
  }
  due.changed |= busy;
  ForEachLeg(busy, [&](int leg) { PlanFoot(walker, leg, due, substep); });
  if (substep.body.steps().tucks && !walker.airborne) ExtendTuckedFeet(walker, substep);
  RecheckStandingGround(walker, substep);
}

void Creep(Walker& walker, int leg, const Substep& substep) {
  const LegMetrics limb = substep.body.leg(leg);
  Foothold& hold = walker.feet[leg].hold;
  const Vec3 leaned_rad = walker.travel.motion().At(limb.hip_m) * (substep.dt_s / limb.length_m);
  hold.point_m = Moved(hold.point_m, walker.travel.heading.ToWorld(leaned_rad) * hold.creep_m);
}

void DeferFootProbe(Walker& walker, int leg, uint64_t probe) {
  GroundCache& ground_cache = walker.feet[leg].ground_cache;
  const bool recheck = ground_cache.IsRecheck(probe);
  ground_cache.Defer(probe);
  if (!recheck) return;
  walker.recheck_in_s = 0;
  walker.rechecks = leg;
}

}  // namespace footfall
