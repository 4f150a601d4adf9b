#include "core/replication/following/step_follower.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/schedule/stepping.h"

namespace footfall::replication {
namespace {

constexpr size_t kMostWaitingEach = 16;
constexpr float kLongestDoubtS = 0.3f;
constexpr int kFirstStepSerial = 256;  // Past those of other events.

auto OrderOf(const auto& step) { return std::tuple(step.name, step.version); }

void ExpectEvents(const StepRecord& record, Stamp name, const Version& version,
                  EventQueue& events) {
  const StepPlan& plan = record.plan;
  const int serial = kFirstStepSerial + 2 * plan.leg;
  Event event = StepEvent(EventType::kPlant, plan.leg, plan.foothold);
  event.time_s = plan.lands_s();
  events.Expect({name, serial}, version, event,
                record.tells_plant && plan.foothold.footing != Footing::kNone);
  if (!record.tells_lift) return;
  event.type = EventType::kLift;
  event.time_s = record.age == 0 ? plan.lifts_s() : TimeOf(name);
  event.lands_in_s = plan.swing_s;
  events.Expect({name, serial + 1}, version, event);
}

}  // namespace

void StepFollower::Take(const Received& received, const Following& following, EventQueue& events) {
  StepRecord record = received.As<StepRecord>(following.unit_m);
  given_.resize(following.creature.walker.feet.size());
  if (record.plan.leg >= std::ssize(given_) || record.age > received.version.first) return;
  record.plan.time_s = received.time_s();
  const Step step = {received.version.first - record.age, received.version, record.plan};
  if (record.plan.mode == Foot::Mode::kSwinging)
    ExpectEvents(record, step.name, step.version, events);
  next_due_s_ = std::min(next_due_s_, DueOf(step, following.dt_s));
  if (waiting_.size() >= kMostWaitingEach * given_.size()) waiting_.erase(waiting_.begin());
  waiting_.insert(std::ranges::upper_bound(waiting_, OrderOf(step), {}, OrderOf<Step>), step);
}

// A change comes in the frame that is nearest to the middle of its tick.
double StepFollower::DueOf(const Step& step, float dt_s) const {
  const StepPlan& plan = step.plan;
  const bool swings = plan.mode == Foot::Mode::kSwinging;
  if (swings && step.name != given_[plan.leg].name) return plan.lifts_s();
  return plan.time_s - dt_s / 2 - (swings && !plan.catches ? 0.49 * kUsualTickS : 0);
}

// A guess that no plan has borne out, once none can be missing, is taken back with another step.
void StepFollower::SettleDoubts(const Following& following) {
  WalkPlans& plans = following.plans().walk;
  plans.doubtful_legs = 0;
  if (given_.empty() || (!following.lacks_packets && plans.guessed_legs == 0)) return;
  uint32_t unplanned = AllLegs(following.creature.walker);
  for (const Step& step : waiting_) unplanned &= ~(1u << step.plan.leg);
  if (following.lacks_packets) plans.doubtful_legs = unplanned;
  if (following.lacks_packets || !plans.steps.empty()) return;
  ForEachLeg(plans.guessed_legs & unplanned, [&](int leg) {
    const Foothold& hold = given_[leg].plan.foothold;
    if (following.Since(plans.guessed_s[leg]) < kLongestDoubtS ||
        !following.platforms.Knows(hold.platform))
      return;
    StepPlan back = {.leg = leg,
                     .begins = true,
                     .mode = Foot::Mode::kSwinging,
                     .time_s = following.start_s(),
                     .foothold = ToWorld(following.platforms, hold),
                     .swing_s = following.creature.body.beat_s,
                     .catches = true};
    if (IsInReach(back.foothold, following)) plans.steps.push_back(back);
  });
}

// Returns whether the step is done with.
bool StepFollower::TryToGive(const Step& step, const Following& following) {
  Step& given = given_[step.plan.leg];
  if (OrderOf(step) <= OrderOf(given)) return true;
  if (DueOf(step, following.dt_s) > following.now_s ||
      !following.platforms.Knows(step.plan.foothold.platform))
    return false;
  StepPlan plan = step.plan;
  plan.begins = step.name != given.name;
  plan.foothold = ToWorld(following.platforms, plan.foothold);
  if (plan.mode != Foot::Mode::kLoose && !IsInReach(plan.foothold, following)) return false;
  following.plans().walk.steps.push_back(plan);
  given = step;
  return true;
}

// Each foot takes only its last step, and one that is under way or over starts from now.
void StepFollower::Resume(const Following& following) {
  uint32_t seen = 0;
  for (auto step = waiting_.end(); step != waiting_.begin();) {
    StepPlan& plan = (--step)->plan;
    if (DueOf(*step, following.dt_s) > following.start_s()) continue;
    if ((std::exchange(seen, seen | 1u << plan.leg) >> plan.leg & 1) != 0) {
      step = waiting_.erase(step);
    } else if (plan.mode == Foot::Mode::kSwinging) {
      plan.time_s = following.start_s();
      plan.progress = 0;
      plan.catches = true;
    }
  }
}

void StepFollower::HandOver(const Following& following) {
  // A teleport has carried the feet along, those that had already been told of it too.
  for (Step& step : following.creature.cut ? std::span(given_) : std::span<Step>()) {
    if (step.name < 0 || step.plan.time_s < following.now_s - TimeOf(kOldestPacket)) continue;
    waiting_.insert(waiting_.begin(), step);
    step.version = {};
  }
  if (following.creature.cut || following.now_s >= next_due_s_) {
    std::erase_if(waiting_, [&](const Step& step) { return TryToGive(step, following); });
    next_due_s_ = std::numeric_limits<double>::infinity();
    for (const Step& step : waiting_)
      next_due_s_ = std::min(next_due_s_, DueOf(step, following.dt_s));
  }
  SettleDoubts(following);
}

}  // namespace footfall::replication
