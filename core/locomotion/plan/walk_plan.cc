#include "core/locomotion/plan/walk_plan.h"

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/schedule/stepping.h"

namespace footfall {

FootPlan PlanOf(const Foot& foot) {
  FootPlan plan = {.mode = foot.mode,
                   .sits_out = foot.phase < 0,
                   .leap = foot.leap,
                   .hold = foot.hold,
                   .next = foot.has_next ? std::optional(foot.next) : std::nullopt,
                   .swing = foot.swing,
                   .put = foot.step_request->put,
                   .progress = {foot.phase, foot.swing.progress, foot.stood_s, foot.strike_rad,
                                foot.step_request->lifts_in_s, foot.blend}};
  plan.swing.progress = 0;
  return plan;
}

TrunkPlan PlanOf(const Walker& walker) {
  const auto if_known = [](const Obstacle& obstacle) {
    return obstacle.known ? obstacle : Obstacle();
  };
  return {.stepping = walker.pace.stepping,
          .airborne = walker.airborne,
          .tread_m = walker.pace.tread_m,
          .ceiling = if_known(walker.surroundings.ceiling),
          .hump = if_known(walker.surroundings.hump),
          .progress = {walker.pace.clock, walker.pace.hurry, walker.pace.life_clock}};
}

void Adopt(const FootPlan& plan, float dt_s, Foot& foot) {
  const FootPlan::Progress& progress = plan.progress;
  foot.mode = plan.mode;
  foot.leap = plan.leap;
  foot.hold = plan.hold;
  foot.has_next = plan.next.has_value();
  foot.next = plan.next.value_or(foot.next);
  foot.swing = plan.swing;
  foot.swing.progress = progress.swung;
  foot.phase = progress.phase;
  foot.stood_s = progress.stood_s - (foot.planted() ? dt_s : 0);  // Step 3 is still to count it.
  foot.strike_rad = progress.strike_rad;
  foot.blend = progress.blend;
  if (foot.step_request || plan.put || progress.lifts_in_s > 0) {
    foot.step_request.Edit() = {.lifts_in_s = progress.lifts_in_s, .put = plan.put};
  }
}

void FollowPlans(const std::optional<TrunkPlan>& plan, WalkJob& job) {
  Walker& walker = job.walker;
  job.due.changed = AllLegs(walker);
  ForEachLeg(job.due.lands,
             [&](int leg) { Land(walker, leg, job.due.landed_ago_s[leg], job.substep); });
  if (plan) {
    if (walker.airborne && !plan->airborne) AbsorbLanding(walker, job.substep);
    walker.pace.stepping = plan->stepping;
    walker.pace.tread_m = plan->tread_m;
    walker.pace.clock = plan->progress.clock;
    walker.pace.hurry = plan->progress.hurry;
    walker.pace.life_clock = plan->progress.life_clock;
    walker.airborne = plan->airborne;
    walker.surroundings.ceiling = plan->ceiling;
    walker.surroundings.hump = plan->hump;
  }
  walker.fall_speed_mps = walker.airborne ? -walker.travel.climb_mps : 0;
}

}  // namespace footfall
