#include "core/locomotion/feet/foot_state.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/compiler.h"
#include "core/locomotion/feet/foot_roll.h"
#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/schedule/leash.h"
#include "core/locomotion/schedule/reactive/command.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kBlendBeats = 0.65f;
constexpr float kCatchBeats = 0.9f;
constexpr float kTouchdownBeats = 0.25f;  // A catch at the end of a jump.
constexpr float kLeapLegs = 0.42f;
constexpr float kTuckLegs = 0.38f;
constexpr float kStrikeStances = 0.24f;  // How long a foot takes to come down flat.

// By way of the root's frame, where the foot's yaw is small and its sine is quick.
float BehindHome(const Foot& foot, const Travel& travel) {
  const Heading pointing(WrapAngle(foot.hold.yaw_rad - travel.place.yaw_rad));
  return travel.heading.ToLocal(Offset(foot.hold.point_m, foot.home_m)).dot(pointing.forward());
}

// Drawn up and in, as far as the leg folds.
FOOTFALL_NOINLINE Placement Tucked(const Walker& walker, const BodyMetrics& body, int leg) {
  const LegMetrics& limb = body.legs[leg];
  const Posture& posture = walker.posture;
  const float room_m = 0.8f * FoldingRoom(limb) - Max(posture.crouch_m.value, 0.0f);
  const float raised_m = Clamped(room_m, 0.1f * limb.length_m, kTuckLegs * limb.length_m);
  Vec3 under = Mix(limb.moving_home_m, Horizontal(limb.hip_m - limb.sole.ankle_m), 0.35f);
  under.y() = posture.level_m.value + posture.tilt.value.dot(under) + raised_m;
  return {.point_m = Moved(walker.travel.place.position_m, walker.travel.heading.ToWorld(under)),
          .yaw_rad = walker.travel.place.yaw_rad,
          .roll_rad = limb.kind == FootKind::kPoint ? 0 : Radians(25),
          .freedom = 1};
}

// Drawn up on the way up, and reaching for the ground on the way down or over a ledge.
FOOTFALL_NOINLINE Placement Hanging(const Walker& walker, const BodyMetrics& body, int leg) {
  const LegMetrics& limb = body.legs[leg];
  const float falling = SmoothStep(0, 1, walker.fall_speed_mps * body.beat_s / body.leg_m);
  const float tuck_legs = walker.airborne ? Mix(0.2f, 0.02f, falling) : 0.03f;
  // A runner holds its stride in the air, and draws the trailing leg in before it lands.
  const float leap = walker.airborne ? walker.feet[leg].leap : 0;
  const float spread =
      leap * Saturate(walker.travel.velocity_mps.value.z() * body.beat_s / body.froude_height_m) *
      (leap < 0 ? 1 - 0.7f * falling : 1);
  const float pitched_m =
      Max(-walker.trunk_motion.lean_rad.value.x() * (limb.hip_m - body.hips_m).z(), 0.0f);
  const Vec3 raised =
      walker.travel.heading.forward() * (kLeapLegs * spread * limb.length_m) +
      Vec3(0, walker.posture.level_m.value + tuck_legs * limb.length_m + pitched_m, 0);
  return {.point_m = Moved(walker.feet[leg].home_m, raised),
          .yaw_rad = walker.travel.place.yaw_rad,
          .roll_rad =
              limb.kind == FootKind::kPoint ? 0 : Radians(20 + (spread < 0 ? -40 : -15) * spread),
          .freedom = 1};
}

// Of a pair, the foot that was on its way forwards leads. A long body leads with its front legs.
float LeapOf(const Walker& walker, const BodyMetrics& body, int leg) {
  const LegMetrics& limb = body.legs[leg];
  if (body.ranks > 1) return (2 * limb.frontness - 1) * (1 - body.extent);
  if (limb.partner == kNoLeg) return 0;
  const auto foremost = [&](int i) { return Cos(2 * kPi * (walker.feet[i].phase - 0.8f)); };
  return foremost(leg) > foremost(limb.partner) ? 1 : -1;
}

// Where the plan has a foot, `ahead_s` from now.
Placement Planned(const Walker& walker, const BodyMetrics& body, int leg, float ahead_s) {
  const Foot& foot = walker.feet[leg];
  if (foot.planted()) {
    return {foot.hold.point_m, foot.hold.normal, foot.hold.yaw_rad, foot.stance_roll_rad};
  }
  if (foot.swinging()) {
    const float more = ahead_s > 0 ? ahead_s / TimingOf(walker, body, leg).swing_s : 0;
    return foot.swing.At(foot.swing.progress + more, foot.hold, foot.next, body.steps.lift_curve);
  }
  return body.steps.tucks ? Tucked(walker, body, leg) : Hanging(walker, body, leg);
}

void Creep(Walker& walker, int leg, const Substep& substep) {
  const LegMetrics& limb = substep.body.legs[leg];
  Foothold& hold = walker.feet[leg].hold;
  const Vec3 leaned_rad = walker.travel.motion().At(limb.hip_m) * (substep.dt_s / limb.length_m);
  hold.point_m = Moved(hold.point_m, walker.travel.heading.ToWorld(leaned_rad) * hold.creep_m);
}

void Dangle(Foot& foot) {
  foot.mode = Foot::Mode::kLoose;
  foot.has_next = false;
  foot.step_request.Clear();
  foot.skid.reset();
}

void StartCatch(Walker& walker, int leg, float duration_s, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  const Placement from = Planned(walker, substep.body, leg, 0);
  ChangePlan(walker, leg, substep, [&] {
    foot.hold = {
        .point_m = from.point_m, .yaw_rad = from.yaw_rad, .platform = walker.travel.platform};
    foot.swing = {.own_duration_s = duration_s, .lift_roll_rad = from.roll_rad};
    foot.mode = Foot::Mode::kSwinging;
    foot.tucking_s = 0;
  });
}

// The knees give under the body, by at most a third of its height.
void Absorb(Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const float most_mps = 2.4f * body.hips_m.y() / body.beat_s;
  walker.posture.crouch_m.velocity += Min(walker.fall_speed_mps, most_mps);
}

// An event of the whole body is at its root, on the ground of the foothold nearest to that. One
// that a sample confirmed comes before any guess.
Event BodyEvent(EventType type, const Walker& walker, Foothold Foot::*foothold) {
  const Travel& travel = walker.travel;
  const auto rank = [&](const Foot& foot) {
    const Foothold& hold = foot.*foothold;
    return std::tuple(hold.footing != Footing::kConfirmed, hold.footing == Footing::kNone,
                      Offset(travel.place.position_m, hold.point_m).squaredNorm());
  };
  Event event = StepEvent(type, -1, *std::ranges::min_element(walker.feet, {}, rank).*foothold);
  event.position_m = travel.place.position_m;
  event.yaw_rad = travel.place.yaw_rad;
  event.platform = travel.platform;
  return event;
}

}  // namespace

Event StepEvent(EventType type, int leg, const Foothold& hold) {
  return {.type = type,
          .leg = leg,
          .position_m = hold.point_m,
          .normal = hold.normal,
          .yaw_rad = WrapAngle(hold.yaw_rad),
          .surface = hold.surface,
          .platform = hold.platform,
          .guessed = hold.footing != Footing::kConfirmed};
}

void Lift(Walker& walker, int leg, float ago_s, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  foot.swing = {.cycles = 1 - foot.phase,
                .softness = 0.5f * (1 - Saturate(walker.pace.bounce.value))};
  foot.mode = Foot::Mode::kSwinging;
  foot.has_next = false;
  BeginCommand(walker, substep.body, leg);
  foot.step_request.Clear();
  StepTiming timing = TimingOf(walker, substep.body, leg);
  foot.swing.lift_roll_rad = foot.stance_roll_rad + foot.stance_roll_radps * (substep.dt_s - ago_s);
  foot.swing.lift_roll_rate_rad = foot.stance_roll_radps * timing.swing_s;
  timing.lands_in_s = Max(timing.swing_s - ago_s, 0.0f);
  PlanStep(walker, leg, timing, substep);

  Event lift = StepEvent(EventType::kLift, leg, foot.next);
  lift.lands_in_s = timing.swing_s;
  substep.Emit(lift, ago_s);
}

void Land(Walker& walker, int leg, float ago_s, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  Foot& foot = walker.feet[leg];
  Event plant = StepEvent(EventType::kPlant, leg, foot.next);
  const float swing_s = TimingOf(walker, body, leg).swing_s;
  foot.swing.progress = 1;
  if (foot.next.footing == Footing::kNone) {
    return ChangePlan(walker, leg, substep, [&] { Dangle(foot); });
  }
  // A foot comes to rest as it lands, so this is its speed over the last fifth of its swing.
  const Point before = foot.swing.At(0.8f, foot.hold, foot.next, body.steps.lift_curve).point_m;
  plant.impact_speed_mps = Offset(before, foot.next.point_m).norm() / (0.2f * swing_s);
  substep.Emit(plant, ago_s);

  if (foot.commanded()) {
    foot.step_request.Edit().put = {walker.travel.ToLocal(foot.next.point_m),
                                    WrapAngle(foot.next.yaw_rad - walker.travel.place.yaw_rad)};
  }
  foot.mode = Foot::Mode::kPlanted;
  foot.hold = foot.next;
  foot.has_next = false;
  foot.blend = {};
  foot.stood_s = ago_s - substep.dt_s;
  foot.stance_roll_rad = foot.swing.landing_roll_rad;
  foot.strike_rad = foot.stance_roll_rad -
                    PushOffRoll(body.legs[leg], foot.hold, BehindHome(foot, walker.travel));
  const Sole& sole = body.legs[leg].sole;
  foot.ground_cache.Restart(foot.hold.point_m, Max(sole.front_m, sole.back_m) + 0.25f * body.leg_m);
}

float AdvanceSwing(Walker& walker, int leg, float seconds, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  const StepTiming timing = TimingOf(walker, substep.body, leg);
  if (timing.lands_in_s > seconds) {
    foot.blend.left_s = Min(foot.blend.left_s, timing.lands_in_s - seconds);
    foot.swing.progress += seconds / timing.swing_s;
    foot.phase = 1 - foot.swing.cycles * (1 - foot.swing.progress);
    return 0;
  }
  foot.phase = 0;
  Land(walker, leg, seconds - timing.lands_in_s, substep);
  return seconds - timing.lands_in_s;
}

void LetGo(Walker& walker, int leg, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  if (foot.planted()) substep.Emit(StepEvent(EventType::kLift, leg, foot.hold), 0);
  ChangePlan(walker, leg, substep, [&] { Dangle(foot); });
}

StepTiming CatchTiming(const Walker& walker, const BodyMetrics& body, int leg) {
  const StepTiming step = TimingOf(walker, body, leg);
  float swing_s = (walker.airborne ? kTouchdownBeats : kCatchBeats) * body.beat_s;
  if (body.steps.reactive) swing_s = Min(swing_s, step.swing_s);
  return {0, swing_s, swing_s, step.stance_s};
}

void Catch(Walker& walker, int leg, const Substep& substep) {
  StartCatch(walker, leg, CatchTiming(walker, substep.body, leg).swing_s, substep);
}

void LeaveOrMeetGround(Walker& walker, bool airborne, const Substep& substep) {
  const Travel& travel = walker.travel;
  if (airborne && !walker.airborne) {
    walker.airborne = true;
    walker.pace.stepping = false;
    substep.Emit(BodyEvent(EventType::kFall, walker, &Foot::hold), substep.dt_s);
    for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
      walker.feet[leg].leap = LeapOf(walker, substep.body, leg);
      LetGo(walker, leg, substep);
    }
  } else if (!airborne && walker.airborne) {
    // The root stopped within this tick, so part of the tick's fall is still to be counted.
    const float fell_s = walker.fall_speed_mps > 0 ? -travel.rise_m / walker.fall_speed_mps : 0;
    walker.fall_speed_mps += kGravityMps2 * Clamped(fell_s, 0.0f, substep.dt_s);
    walker.fall_speed_mps = std::max({walker.fall_speed_mps, -travel.climb_mps, 0.0f});
    for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
      PlanStep(walker, leg, CatchTiming(walker, substep.body, leg), substep);
      if (walker.feet[leg].next.footing != Footing::kNone) Catch(walker, leg, substep);
    }
    Event land = BodyEvent(EventType::kLand, walker, &Foot::next);
    land.impact_speed_mps = walker.fall_speed_mps;
    substep.Emit(land, 0);
    Absorb(walker, substep);
    walker.airborne = false;
  }
  walker.fall_speed_mps = airborne ? -travel.climb_mps : 0;
}

void ChangePlan(Walker& walker, int leg, const Substep& substep, absl::FunctionRef<void()> change) {
  const BodyMetrics& body = substep.body;
  Foot& foot = walker.feet[leg];
  const float glance_s = 0.02f * body.beat_s;
  const Placement before = Planned(walker, body, leg, 0);
  const Displacement rate_before = Planned(walker, body, leg, glance_s) - before;
  change();
  const Placement after = Planned(walker, body, leg, 0);
  const Displacement jump = before - after;
  const Displacement rate_jump =
      (rate_before - (Planned(walker, body, leg, glance_s) - after)) / glance_s;
  if (substep.cut || (jump.isZero(0) && rate_jump.isZero(0))) return;
  float within_s = kBlendBeats * body.beat_s;
  if (foot.swinging()) within_s = Min(within_s, TimingOf(walker, body, leg).lands_in_s);
  foot.blend.Add(jump, rate_jump, within_s);
}

float StanceRoll(const Walker& walker, const BodyMetrics& body, int leg, float ahead_s) {
  const Foot& foot = walker.feet[leg];
  if (body.legs[leg].kind == FootKind::kPoint || foot.step_request->put) return 0;
  const float speed = walker.travel.motion().At(body.legs[leg].moving_home_m).z();
  const float strike_s =
      Max(kStrikeStances * walker.pace.duty.value * walker.pace.cycle_s.value, 0.3f * body.beat_s);
  return foot.strike_rad * (1 - SmoothStep((foot.stood_s + ahead_s) / strike_s)) +
         PushOffRoll(body.legs[leg], foot.hold, BehindHome(foot, walker.travel) + speed * ahead_s);
}

FOOTFALL_FLATTEN void PlaceFeet(Walker& walker, const Substep& substep) {
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    Foot& foot = walker.feet[leg];
    if (foot.planted()) {
      foot.stood_s += substep.dt_s;
      if (foot.hold.creep_m > 0) Creep(walker, leg, substep);
      if (foot.stood_s > substep.body.beat_s * 2) foot.strike_rad = 0;
      const float roll = StanceRoll(walker, substep.body, leg, 0);
      foot.stance_roll_radps = (roll - foot.stance_roll_rad) / substep.dt_s;
      foot.stance_roll_rad = roll;
    }
    foot.placement = Planned(walker, substep.body, leg, 0) + foot.blend.offset;
    if (substep.body.steps.reactive) KeepOnLeash(walker, substep.body, leg);
  }
}

}  // namespace footfall
