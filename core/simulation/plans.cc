#include "core/simulation/plans.h"

#include <algorithm>
#include <utility>

#include "core/simulation/creature.h"

namespace footfall {
namespace {

// Calls `visit` with each plan of `from` and its place in `to`.
void ForEachPlan(const Plans& from, Plans& to, const auto& visit) {
  to.feet.resize(from.feet.size());
  to.walls.resize(from.walls.size());
  for (size_t i = 0; i < from.feet.size(); ++i) visit(from.feet[i], to.feet[i]);
  for (size_t i = 0; i < from.walls.size(); ++i) visit(from.walls[i], to.walls[i]);
  visit(from.trunk, to.trunk);
  visit(from.gaze, to.gaze);
}

void Merge(const Plans& changes, Plans& plans) {
  ForEachPlan(changes, plans, [](const auto& change, auto& plan) {
    if (change) plan = change;
  });
}

}  // namespace

Plans PlansOf(const Creature& creature) {
  Plans plans = {.trunk = PlanOf(creature.walker),
                 .gaze = creature.gaze.Plan(creature.walker.travel.place)};
  for (const Foot& foot : creature.walker.feet) plans.feet.emplace_back(PlanOf(foot));
  for (const Touch& touch : creature.touches) plans.walls.emplace_back(touch.wall);
  return plans;
}

Plans TakeChanges(const Plans& now, Plans& sent) {
  Plans changes = sent;
  ForEachPlan(now, changes, [](const auto& plan, auto& change) {
    change = plan == change ? std::nullopt : plan;
  });
  if (std::ranges::any_of(changes.feet, [](const auto& plan) { return plan.has_value(); })) {
    changes.trunk = now.trunk;
  }
  Merge(changes, sent);
  return changes;
}

void GivePlans(const Plans& plans, Creature& creature) {
  Merge(plans, creature.given_plans.Edit());
}

void AdoptPlans(WalkJob& job, Creature& creature) {
  Plans& plans = creature.given_plans.Edit();
  FollowPlans(std::exchange(plans.trunk, {}), job);
  for (size_t i = 0; i < plans.feet.size(); ++i) {
    if (const auto plan = std::exchange(plans.feet[i], {})) {
      Adopt(*plan, job.substep.dt_s, creature.walker.feet[i]);
    }
  }
  for (size_t i = 0; i < plans.walls.size(); ++i) {
    if (const auto wall = std::exchange(plans.walls[i], {})) creature.touches[i].wall = *wall;
  }
}

}  // namespace footfall
