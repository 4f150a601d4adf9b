#include "core/replication/following/step_follower.h"

#include <algorithm>
#include <tuple>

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
  if (waiting_.size() >= kMostWaitingEach * given_.size()) waiting_.erase(waiting_.begin());
  waiting_.insert(std::ranges::upper_bound(waiting_, OrderOf(step), {}, OrderOf<Step>), step);
}

bool StepFollower::IsDue(const Step& step, const Following& following) const {
  const StepPlan& plan = step.plan;
  const bool lifts = plan.mode == Foot::Mode::kSwinging && step.name != given_[plan.leg].name;
  return (lifts ? plan.lifts_s()
                : plan.time_s - following.dt_s / 2 -
                      (plan.mode == Foot::Mode::kSwinging && !plan.catches ? kUsualTickS : 0)) <=
             following.now_s &&
         following.platforms.Knows(plan.foothold.platform);
}

// A guess that no plan has borne out, once none can be missing, is taken back with another step.
void StepFollower::SettleDoubts(const Following& following) {
  WalkPlans& plans = following.plans().walk;
  uint32_t unplanned = AllLegs(following.creature.walker);
  for (const Step& step : waiting_) unplanned &= ~(1u << step.plan.leg);
  plans.doubtful_legs = following.lacks_packets && !given_.empty() ? unplanned : 0;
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

void StepFollower::HandOver(const Following& following) {
  // A teleport has carried the feet along, those that had already been told of it too.
  for (Step& step : following.creature.cut ? std::span(given_) : std::span<Step>()) {
    if (step.name < 0 || step.plan.time_s < following.now_s - TimeOf(kOldestPacket)) continue;
    waiting_.insert(waiting_.begin(), step);
    step.version = {};
  }
  std::erase_if(waiting_, [&](const Step& step) {
    Step& given = given_[step.plan.leg];
    if (OrderOf(step) <= OrderOf(given)) return true;
    if (!IsDue(step, following)) return false;
    StepPlan plan = step.plan;
    plan.begins = step.name != given.name;
    plan.foothold = ToWorld(following.platforms, plan.foothold);
    if (plan.mode != Foot::Mode::kLoose && !IsInReach(plan.foothold, following)) return false;
    following.plans().walk.steps.push_back(plan);
    given = step;
    return true;
  });
  SettleDoubts(following);
}

}  // namespace footfall::replication
