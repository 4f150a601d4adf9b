#include "core/locomotion/plan/walk_plan.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/queries.h"
#include "core/locomotion/schedule/reactive/react.h"
#include "core/locomotion/schedule/stepping.h"

namespace footfall {
namespace {

struct FollowTuning {
  float late_progress = 0.07f;  // A swing that is farther behind its plan hurries, and never skips.
  float quickest_swing = 0.6f;  // Of its planned time. Lower flicks. Higher stays late for longer.
  float unseen_progress = 0.015f;
  float longest_swerve_beats = 0.6f;
  float fresh_tempo_s = 0.5f;  // An older plan says nothing of the clock.
};
constexpr FollowTuning kFollow;

void TakeTempo(const StepPlan& plan, const Substep& substep, Pace& pace) {
  const auto since_s = static_cast<float>(substep.end_s - plan.time_s);
  if (plan.catches || since_s > kFollow.fresh_tempo_s) return;
  if (plan.cycle_s > 0) pace.cycle_s.value = plan.cycle_s;
  pace.tread_m = plan.tread_m;
  pace.clock = std::remainder(plan.clock + since_s * pace.hurry.value / pace.cycle_s.value, 1.0f);
  pace.gait = plan.gait;
  pace.rotary = plan.rotary;
  pace.stepping = true;
}

// To a follower every step is a commanded one, since it is told where and when.
void Aim(const StepPlan& plan, bool at_once, Walker& walker, const Substep& substep) {
  Foot& foot = walker.feet[plan.leg];
  Swing& swing = foot.swing;
  const auto left_s = static_cast<float>(plan.lands_s() - substep.end_s);
  const float progress = 1 - left_s / plan.swing_s;
  float swing_s = plan.swing_s;
  // A foot needs time to swerve, and a plan that comes late may not leave it any.
  const float swerve_legs =
      foot.has_next && swing.progress > 0.5f
          ? Offset(foot.next.point_m, plan.foothold.point_m).norm() / substep.body.leg_m
          : 0;
  const float least_s =
      Min(std::sqrt(swerve_legs), kFollow.longest_swerve_beats) * substep.body.beat_s;
  if (at_once ||
      (std::abs(progress - swing.progress) < kFollow.late_progress && left_s >= least_s)) {
    swing.progress = Clamped(progress, 0, 0.999f);
  } else {
    swing_s = Max(Max(left_s, least_s) / Max(1 - swing.progress, 1e-3f),
                  kFollow.quickest_swing * swing_s);
  }
  foot.next = plan.foothold;
  foot.has_next = true;
  swing.cycles = plan.cycles;
  foot.phase = 1 - swing.cycles * (1 - swing.progress);
  swing.commanded_s = plan.commanded ? swing_s : 0;
  ShapeSwing(walker, plan.leg, {0, (1 - swing.progress) * swing_s, swing_s, 0}, plan.ground,
             substep);
  if (plan.commanded) swing.landing_roll_rad = 0;
  swing.commanded_s = swing_s;
}

// The other's tempo changes with no blend, so a swing that is all but on time takes none for that.
void KeepTime(const StepPlan& plan, const Substep& substep, Foot& foot) {
  const auto progress = static_cast<float>((substep.end_s - plan.lifts_s()) / plan.swing_s);
  if (std::abs(progress - foot.swing.progress) > kFollow.unseen_progress) return;
  foot.swing.progress = Clamped(progress, 0, 0.999f);
  foot.swing.commanded_s = plan.swing_s;
}

void LandAsPlanned(int leg, float ago_s, const WalkPlans& plans, WalkJob& job) {
  if ((plans.commanded_legs >> leg & 1) == 0) job.walker.feet[leg].swing.commanded_s = 0;
  Land(job.walker, leg, ago_s, job.substep);
}

void BeginSwing(const StepPlan& plan, bool at_once, Walker& walker, const Substep& substep) {
  Foot& foot = walker.feet[plan.leg];
  const float flown_s =
      Clamped(static_cast<float>(substep.end_s - plan.lifts_s()), 0, substep.dt_s);
  const auto set_off = [&] {
    foot.swing.own_duration_s = plan.catches ? plan.swing_s : 0;
    foot.swing.progress = Min(flown_s / plan.swing_s, 0.5f);
    Aim(plan, at_once, walker, substep);
  };
  if (foot.planted() && !plan.catches) {
    TakeOff(walker, plan.leg, flown_s, substep);
    foot.step_request.Clear();
    foot.swing.lift_roll_rate_rad = foot.stance_roll_radps * plan.swing_s;
    return set_off();
  }
  StartCatch(walker, plan.leg, plan.swing_s, substep);
  ChangePlan(walker, plan.leg, substep, set_off);
}

void Put(const Foothold& foothold, Foot& foot) {
  foot.mode = Foot::Mode::kPlanted;
  foot.hold = foothold;
  foot.has_next = false;
}

void GuessStep(int leg, const DueFeet::Lift& lift, WalkPlans& plans, WalkJob& job) {
  Walker& walker = job.walker;
  const Substep& substep = job.substep;
  Foot& foot = walker.feet[leg];
  foot.phase = lift.phase;
  StepTiming timing = TimingOf(walker, substep.body, leg);
  timing.lands_in_s = timing.swing_s - lift.ago_s;
  const Place aim = AimOf(walker, substep.body, leg, timing);
  const Vec3 way_m = Horizontal(Offset(foot.hold.point_m, aim.position_m));
  StepPlan plan = {.leg = leg,
                   .time_s = substep.end_s - lift.ago_s,
                   .foothold = foot.hold,
                   .swing_s = timing.swing_s,
                   .cycles = 1 - lift.phase,
                   .ground = {foot.hold.among_steps}};
  plan.foothold.point_m =
      Moved(foot.hold.point_m, way_m + Vec3(0, walker.posture.gradient.value.dot(way_m), 0));
  plan.foothold.yaw_rad = aim.yaw_rad;
  BeginSwing(plan, /*at_once=*/false, walker, substep);
  plans.guessed_legs |= 1u << leg;
  plans.guessed_s[leg] = plan.time_s;
}

// Returns whether the plan is still of use. That of a step which was guessed only corrects it.
bool Reconcile(StepPlan& plan, WalkPlans& plans) {
  const uint32_t bit = 1u << plan.leg;
  if ((plans.guessed_legs & bit) == 0) return true;
  const double later_s = plan.lifts_s() - plans.guessed_s[plan.leg];
  const bool swings = plan.mode == Foot::Mode::kSwinging && !plan.catches;
  if (swings && later_s < -plan.swing_s) return false;
  plans.guessed_legs &= ~bit;
  if (swings && later_s < plan.swing_s) plan.begins = false;
  return true;
}

void Adopt(StepPlan plan, WalkPlans& plans, WalkJob& job) {
  if (!Reconcile(plan, plans)) return;
  Walker& walker = job.walker;
  const Substep& substep = job.substep;
  Foot& foot = walker.feet[plan.leg];
  const bool at_once = substep.cut || plans.unseen;
  const bool swings = plan.mode == Foot::Mode::kSwinging;
  if (swings) {
    TakeTempo(plan, substep, walker.pace);
    plans.commanded_legs &= ~(1u << plan.leg);
    plans.commanded_legs |= static_cast<uint32_t>(plan.commanded) << plan.leg;
  }
  if (plan.mode == Foot::Mode::kLoose) {
    foot.leap = plan.leap;
    if (!foot.loose()) LetGo(walker, plan.leg, substep);
  } else if (swings && plan.begins) {
    BeginSwing(plan, at_once, walker, substep);
  } else if (swings && foot.swinging()) {
    KeepTime(plan, substep, foot);
    ChangePlan(walker, plan.leg, substep, [&] { Aim(plan, at_once, walker, substep); });
  } else if (plan.foothold.footing != Footing::kNone) {
    ChangePlan(walker, plan.leg, substep, [&] { Put(plan.foothold, foot); });
  }
  if (!at_once) return;
  if (const double ago_s = substep.end_s - plan.lands_s(); foot.swinging() && ago_s > 0) {
    LandAsPlanned(plan.leg, static_cast<float>(ago_s), plans, job);
    foot.phase = Min(static_cast<float>(ago_s) / walker.pace.cycle_s.value, walker.pace.duty.value);
  }
  foot.blend = {};
}

}  // namespace

SwingGround GroundOfSwing(const Foot& foot) {
  return {foot.ground_cache.rough(),
          foot.swing.obstructed ? std::optional(foot.swing.arch) : std::nullopt};
}

StepPlan PlanOf(const Walker& walker, const ScaledBody& body, int leg, double time_s) {
  const Foot& foot = walker.feet[leg];
  StepPlan plan = {
      .leg = leg, .mode = foot.mode, .time_s = time_s, .foothold = foot.hold, .leap = foot.leap};
  if (!foot.swinging()) return plan;
  const Swing& swing = foot.swing;
  const Pace& pace = walker.pace;
  plan.foothold = foot.next;
  plan.swing_s = TimingOf(walker, body, leg).swing_s;
  plan.progress = swing.progress;
  plan.cycles = swing.cycles;
  plan.catches = swing.own_duration_s > 0;
  plan.commanded = foot.commanded();
  plan.ground = GroundOfSwing(foot);
  plan.clock = pace.clock;
  plan.gait = pace.gait;
  plan.rotary = pace.rotary;
  plan.tread_m = pace.tread_m;
  plan.cycle_s = pace.tread_m > 0 ? pace.cycle_s.value : 0;
  return plan;
}

void FollowPlans(WalkPlans& plans, WalkJob& job) {
  Walker& walker = job.walker;
  const Substep& substep = job.substep;
  DueFeet& due = job.due;
  due.changed = due.lands | due.lifts;
  ForEachLeg(due.lands, [&](int leg) { LandAsPlanned(leg, due.landed_ago_s[leg], plans, job); });
  uint32_t waiting = 0;  // For a later substep.
  std::erase_if(plans.steps, [&](const StepPlan& plan) {
    if (plan.mode == Foot::Mode::kSwinging && plan.lifts_s() > substep.end_s) {
      waiting |= 1u << plan.leg;
    }
    if ((waiting >> plan.leg & 1) != 0) return false;
    Adopt(plan, plans, job);
    due.changed |= 1u << plan.leg;
    return true;
  });
  ForEachLeg(due.lifts, [&](int leg) {
    if (TakesItsTurn(walker, leg, due.lift[leg], substep) &&
        (plans.doubtful_legs >> leg & 1) != 0) {
      GuessStep(leg, due.lift[leg], plans, job);
    }
  });
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    if (!walker.feet[leg].planted() || walker.feet[leg].hold.creep_m == 0) continue;
    Creep(walker, leg, substep);
    due.changed |= 1u << leg;
  }
  if (substep.body.steps().reactive) {
    React(walker, substep, /*lifts=*/false);
    due.changed = AllLegs(walker);
  }
  walker.fall_speed_mps = walker.airborne ? -walker.travel.climb_mps : 0;
}

}  // namespace footfall
