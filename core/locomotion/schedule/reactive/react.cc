#include "core/locomotion/schedule/reactive/react.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "core/locomotion/feet/footwork.h"
#include "core/locomotion/schedule/reactive/command.h"
#include "core/locomotion/schedule/reactive/need.h"
#include "core/locomotion/schedule/reactive/rota.h"
#include "core/locomotion/schedule/reactive/tempo.h"

namespace footfall {
namespace {

constexpr float kMaxReactiveHurry = 2;
constexpr float kRestingVigour = 0.015f;

using Needs = absl::InlinedVector<Need, kMaxLegs>;

// The neediest first. But a foot that has sat out more rounds goes before it, so none starves.
Needs QueueUp(Walker& walker, const Moment& moment) {
  const Physique& body = moment.body;
  const float swing_s = walker.pace.swing_s.value;
  const Place ahead = walker.travel.PlaceIn(swing_s);
  const float gone_m = walker.travel.velocity_mps.value.norm() * moment.dt_s;
  Needs needs;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    Urge& urge = walker.feet[leg].urge.Edit();
    if (walker.feet[leg].loose()) urge = {};
    if (!walker.feet[leg].planted()) continue;
    urge.strode_m += gone_m;
    needs.push_back(NeedOf(walker, body, leg, ahead));
    urge.waited_s = needs.back().wants() ? urge.waited_s + moment.dt_s : 0;
  }
  const float round_s = 0.8f * static_cast<float>(TurnsPerRound(body) - 1) * swing_s;
  std::ranges::sort(needs, {}, [&](const Need& need) {
    const float rounds = std::floor(walker.feet[need.leg].urge->waited_s / round_s);
    return std::tuple(need.wants_in_s, -rounds, -need.weighted, need.leg);
  });
  return needs;
}

Rota StepsUnderWay(const Walker& walker, const Moment& moment, float pause_s) {
  Rota rota(moment.body, moment.dt_s);
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    const Foot& foot = walker.feet[leg];
    if (foot.planted()) rota.Book(leg, 0, pause_s - foot.stood_s);
    if (foot.swinging()) {
      rota.Book(leg, 0, moment.dt_s + TimingOf(walker, moment.body, leg).lands_in_s + pause_s);
    }
  }
  return rota;
}

// Steps quicken when a foot would be left behind before its turn.
void HurryFor(const Needs& needs, Walker& walker, const Moment& moment) {
  Spring<float>& hurry = walker.pace.hurry;
  float wanted = 1;
  for (const Need& need : needs) {
    const Foot& foot = walker.feet[need.leg];
    if (!foot.planted() || !need.wants()) continue;
    wanted = std::max(wanted, foot.urge->lifts_in_s * hurry.value /
                                  std::max(need.can_wait_s, 0.2f * moment.body.beat_s));
  }
  hurry.Follow(std::min(wanted, kMaxReactiveHurry), moment.Ease(0.2f));
  hurry.value = std::max(hurry.value, 1.0f);
}

}  // namespace

void React(Walker& walker, const Moment& moment) {
  Pace& pace = walker.pace;
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    if (walker.feet[leg].swinging()) AdvanceSwing(walker, leg, moment.dt_s, moment);
  }
  const Needs needs = QueueUp(walker, moment);
  const float pause_s = PauseAfter(pace.swing_s.value / pace.hurry.value, pace);
  Rota rota = StepsUnderWay(walker, moment, pause_s);
  for (const Need& need : needs) {
    Foot& foot = walker.feet[need.leg];
    const float swing_s = NextSwingS(walker, moment.body, need.leg);
    const float ready_s = need.wants() ? 0 : moment.dt_s + need.wants_in_s;
    const float start_s = rota.FirstOpening(need.leg, ready_s, swing_s, need.can_wait_s == 0);
    rota.Book(need.leg, start_s, start_s + swing_s + pause_s);

    // The trunk moves to the phase, which is the share of its stance that the foot has behind it.
    foot.urge.Edit().lifts_in_s = std::max(start_s - moment.dt_s, 0.0f);
    const float stood_s = std::max(foot.stood_s + moment.dt_s, 1e-6f);
    foot.phase = pace.duty.value * stood_s / (stood_s + foot.urge->lifts_in_s);
    if (start_s >= moment.dt_s) continue;
    Lift(walker, need.leg, moment.dt_s - start_s, moment);
    AdvanceSwing(walker, need.leg, moment.dt_s - start_s, moment);
  }
  HurryFor(needs, walker, moment);
  pace.stepping = !walker.airborne &&
                  (pace.vigour.value > kRestingVigour || std::ranges::any_of(needs, &Need::wants) ||
                   std::ranges::any_of(walker.feet, &Foot::swinging));
}

}  // namespace footfall
