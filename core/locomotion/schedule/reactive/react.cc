#include "core/locomotion/schedule/reactive/react.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/queries.h"
#include "core/locomotion/schedule/reactive/command.h"
#include "core/locomotion/schedule/reactive/need.h"
#include "core/locomotion/schedule/reactive/step_slots.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kMaxReactiveHurry = 2;
constexpr float kRestingVigour = 0.015f;

using Needs = absl::InlinedVector<Need, kMaxLegs>;

// The neediest first. But a foot that has sat out more rounds goes before it, so none starves.
Needs QueueUp(Walker& walker, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const float swing_s = walker.pace.swing_s.value;
  const Place ahead = PlaceIn(walker.travel, swing_s);
  const float gone_m = walker.travel.velocity_mps.value.norm() * substep.dt_s;
  Needs needs;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    StepRequest& step_request = walker.feet[leg].step_request.Edit();
    if (walker.feet[leg].loose()) step_request = {};
    if (!walker.feet[leg].planted()) continue;
    step_request.strode_m += gone_m;
    needs.push_back(NeedOf(walker, body, leg, ahead));
    step_request.waited_s = needs.back().wants() ? step_request.waited_s + substep.dt_s : 0;
  }
  const float round_s = 0.8f * static_cast<float>(TurnsPerRound(*body.unscaled) - 1) * swing_s;
  std::ranges::sort(needs, {}, [&](const Need& need) {
    const float rounds = std::floor(walker.feet[need.leg].step_request->waited_s / round_s);
    return std::tuple(need.wants_in_s, -rounds, -need.weighted, need.leg);
  });
  return needs;
}

StepSlots StepsUnderWay(const Walker& walker, const Substep& substep, float pause_s) {
  StepSlots slots(substep.body, substep.dt_s);
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    const Foot& foot = walker.feet[leg];
    if (foot.planted()) slots.Book(leg, 0, pause_s - foot.stood_s);
    if (foot.swinging()) {
      slots.Book(leg, 0, substep.dt_s + TimingOf(walker, substep.body, leg).lands_in_s + pause_s);
    }
  }
  return slots;
}

// Steps quicken when a foot would be left behind before its turn.
void HurryFor(const Needs& needs, Walker& walker, const Substep& substep) {
  Spring<float>& hurry = walker.pace.hurry;
  float wanted = 1;
  for (const Need& need : needs) {
    const Foot& foot = walker.feet[need.leg];
    if (!foot.planted() || !need.wants()) continue;
    wanted = std::max(wanted, foot.step_request->lifts_in_s * hurry.value /
                                  std::max(need.can_wait_s, 0.2f * substep.body.beat_s));
  }
  hurry.Follow(std::min(wanted, kMaxReactiveHurry), substep.Ease(0.2f));
  hurry.value = std::max(hurry.value, 1.0f);
}

}  // namespace

void React(Walker& walker, const Substep& substep, bool lifts) {
  Pace& pace = walker.pace;
  const Needs needs = QueueUp(walker, substep);
  const float pause_s = PauseAfter(walker, pace.swing_s.value / pace.hurry.value);
  StepSlots slots = StepsUnderWay(walker, substep, pause_s);
  for (const Need& need : needs) {
    Foot& foot = walker.feet[need.leg];
    const float swing_s = NextSwingS(walker, substep.body, need.leg);
    const float ready_s = need.wants() ? 0 : substep.dt_s + need.wants_in_s;
    const float start_s = slots.FirstOpening(need.leg, ready_s, swing_s, need.can_wait_s == 0);
    slots.Book(need.leg, start_s, start_s + swing_s + pause_s);

    // The trunk moves to the phase, which is the share of its stance that the foot has behind it.
    foot.step_request.Edit().lifts_in_s = std::max(start_s - substep.dt_s, 0.0f);
    const float stood_s = std::max(foot.stood_s + substep.dt_s, 1e-6f);
    foot.phase = pace.duty.value * stood_s / (stood_s + foot.step_request->lifts_in_s);
    if (lifts && start_s < substep.dt_s) Lift(walker, need.leg, substep.dt_s - start_s, substep);
  }
  HurryFor(needs, walker, substep);
  pace.stepping = !walker.airborne &&
                  (pace.vigour.value > kRestingVigour || std::ranges::any_of(needs, &Need::wants) ||
                   std::ranges::any_of(walker.feet, &Foot::swinging));
}

}  // namespace footfall
