#include "core/locomotion/feet/foot_state.h"

#include <algorithm>
#include <tuple>

#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/queries.h"
#include "core/locomotion/schedule/reactive/command.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kBlendBeats = 0.65f;
constexpr float kCatchBeats = 0.9f;
constexpr float kTouchdownBeats = 0.25f;  // A catch at the end of a jump.

// Of a pair, the foot that was on its way forwards leads. A long body leads with its front legs.
float LeapOf(const Walker& walker, const ScaledBody& body, int leg) {
  const LegMetrics limb = body.leg(leg);
  if (body.unscaled->ranks > 1) return (2 * limb.frontness - 1) * (1 - body.unscaled->extent);
  if (limb.partner == kNoLeg) return 0;
  const auto foremost = [&](int i) { return Cos(2 * kPi * (walker.feet[i].phase - 0.8f)); };
  return foremost(leg) > foremost(limb.partner) ? 1 : -1;
}

// In the world's axes.
Displacement Difference(const Placement& to, const Placement& from, const Heading& heading) {
  Displacement by;
  by.head<3>() = heading.ToWorld(to.point_m - from.point_m);
  by.segment<3>(3) = heading.ToWorld(to.normal - from.normal);
  by.tail<3>() = Vec3(WrapAngle(to.yaw_rad - from.yaw_rad), to.roll_rad - from.roll_rad,
                      to.freedom - from.freedom);
  return by;
}

void Dangle(Foot& foot) {
  foot.mode = Foot::Mode::kLoose;
  foot.has_next = false;
  foot.step_request.Clear();
  foot.skid.reset();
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

// The root stopped within this tick, so part of the tick's fall is still to be counted.
float LandingSpeed(const Walker& walker, float dt_s) {
  const Travel& travel = walker.travel;
  const float fell_s = walker.fall_speed_mps > 0 ? -travel.rise_m / walker.fall_speed_mps : 0;
  return std::max({walker.fall_speed_mps + kGravityMps2 * Clamped(fell_s, 0.0f, dt_s),
                   -travel.climb_mps, 0.0f});
}

void SwingFor(Walker& walker, int leg, float seconds, const Substep& substep) {
  if (const std::optional<float> ago_s = AdvanceSwing(walker, substep.body, leg, seconds)) {
    Land(walker, leg, *ago_s, substep);
  }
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

void TakeOff(Walker& walker, int leg, float ago_s, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  foot.swing = {
      {.cycles = 1 - foot.phase, .softness = 0.5f * (1 - Saturate(walker.pace.bounce.value))}};
  foot.swing.lift_roll_rad = foot.stance_roll_rad + foot.stance_roll_radps * (substep.dt_s - ago_s);
  foot.mode = Foot::Mode::kSwinging;
}

void Lift(Walker& walker, int leg, float ago_s, const Substep& substep,
          const std::optional<Place>& aim) {
  Foot& foot = walker.feet[leg];
  TakeOff(walker, leg, ago_s, substep);
  BeginCommand(walker, substep.body, leg);
  foot.step_request.Clear();
  StepTiming timing = TimingOf(walker, substep.body, leg);
  foot.swing.lift_roll_rate_rad = foot.stance_roll_radps * timing.swing_s;
  timing.lands_in_s = Max(timing.swing_s - ago_s, 0.0f);
  PlanLift(walker, leg, timing, aim, substep);

  Event lift = StepEvent(EventType::kLift, leg, foot.next);
  lift.lands_in_s = timing.swing_s;
  substep.Emit(lift, ago_s);
  SwingFor(walker, leg, ago_s, substep);
}

void Land(Walker& walker, int leg, float ago_s, const Substep& substep) {
  const ScaledBody& body = substep.body;
  Foot& foot = walker.feet[leg];
  Event plant = StepEvent(EventType::kPlant, leg, foot.next);
  const float swing_s = TimingOf(walker, body, leg).swing_s;
  foot.swing.progress = 1;
  if (foot.next.footing == Footing::kNone) {
    return ChangePlan(walker, leg, substep, [&] { Dangle(foot); });
  }
  // A foot comes to rest as it lands, so this is its speed over the last fifth of its swing.
  const Vec3 last_m =
      walker.travel.ToLocal(foot.next.point_m) - SwingAt(walker, body, leg, 0.8f).point_m;
  plant.impact_speed_mps = last_m.norm() / (0.2f * swing_s);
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
  foot.strike_rad = 0;
  foot.strike_rad = foot.stance_roll_rad - StanceRoll(walker, body, leg);
  const Sole sole = body.sole(leg);
  foot.ground_cache.Restart(foot.hold.point_m, Max(sole.front_m, sole.back_m) + 0.25f * body.leg_m);
}

void LetGo(Walker& walker, int leg, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  if (foot.planted()) substep.Emit(StepEvent(EventType::kLift, leg, foot.hold), 0);
  ChangePlan(walker, leg, substep, [&] { Dangle(foot); });
}

StepTiming CatchTiming(const Walker& walker, const ScaledBody& body, int leg) {
  const StepTiming step = TimingOf(walker, body, leg);
  float swing_s = (walker.airborne ? kTouchdownBeats : kCatchBeats) * body.beat_s;
  if (body.steps().reactive) swing_s = Min(swing_s, step.swing_s);
  return {0, swing_s, swing_s, step.stance_s};
}

void StartCatch(Walker& walker, int leg, float duration_s, const Substep& substep) {
  Foot& foot = walker.feet[leg];
  const Travel& travel = walker.travel;
  const Placement from = Planned(walker, substep.body, leg, 0).front();
  ChangePlan(walker, leg, substep, [&] {
    foot.hold = {.point_m = travel.ToWorld(from.point_m),
                 .yaw_rad = travel.place.yaw_rad + from.yaw_rad,
                 .platform = travel.platform};
    foot.swing = {{.own_duration_s = duration_s, .lift_roll_rad = from.roll_rad}};
    foot.mode = Foot::Mode::kSwinging;
    foot.tucking_s = 0;
  });
}

void Catch(Walker& walker, int leg, const Substep& substep) {
  StartCatch(walker, leg, CatchTiming(walker, substep.body, leg).swing_s, substep);
}

void AbsorbLanding(Walker& walker, float speed_mps, const ScaledBody& body) {
  walker.posture.crouch_m.velocity += Min(speed_mps, 2.4f * body.hips_m.y() / body.beat_s);
}

void LeaveOrMeetGround(Walker& walker, bool airborne, const Substep& substep) {
  const Travel& travel = walker.travel;
  if (airborne && !walker.airborne) {
    walker.airborne = true;
    walker.fall_speed_mps = -travel.climb_mps;
    walker.pace.stepping = false;
    substep.Emit(BodyEvent(EventType::kFall, walker, &Foot::hold), substep.dt_s);
    for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
      walker.feet[leg].leap = LeapOf(walker, substep.body, leg);
      LetGo(walker, leg, substep);
    }
  } else if (!airborne && walker.airborne) {
    walker.fall_speed_mps = LandingSpeed(walker, substep.dt_s);
    AbsorbLanding(walker, walker.fall_speed_mps, substep.body);
    for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
      PlanCatch(walker, leg, CatchTiming(walker, substep.body, leg), substep);
      if (walker.feet[leg].next.footing != Footing::kNone) Catch(walker, leg, substep);
    }
    Event land = BodyEvent(EventType::kLand, walker, &Foot::next);
    land.impact_speed_mps = walker.fall_speed_mps;
    substep.Emit(land, 0);
    walker.airborne = false;
    for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
      if (walker.feet[leg].swinging()) SwingFor(walker, leg, substep.dt_s, substep);
    }
  }
  walker.fall_speed_mps = airborne ? -travel.climb_mps : 0;
}

void ChangePlan(Walker& walker, int leg, const Substep& substep, absl::FunctionRef<void()> change) {
  const ScaledBody& body = substep.body;
  Foot& foot = walker.feet[leg];
  const float glance_s = 0.02f * body.beat_s;
  const auto [before, soon_before] = Planned(walker, body, leg, glance_s);
  change();
  const auto [after, soon_after] = Planned(walker, body, leg, glance_s);
  const Displacement jump = Difference(before, after, walker.travel.heading);
  const Displacement rate_jump =
      (Difference(soon_before, soon_after, walker.travel.heading) - jump) / glance_s;
  // A change that is only rounding must not restart a blend that is under way.
  const float rounding = 1e-5f * body.leg_m;
  if (substep.cut || (jump.isZero(rounding) && rate_jump.isZero(rounding / glance_s))) return;
  float within_s = kBlendBeats * body.beat_s;
  if (foot.swinging()) within_s = Min(within_s, TimingOf(walker, body, leg).lands_in_s);
  foot.blend.Add(jump, rate_jump, within_s);
}

}  // namespace footfall
