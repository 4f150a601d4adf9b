// One creature's turn in the Decide half.
#include <algorithm>
#include <bit>
#include <cmath>

#include "core/rig/anatomy.h"
#include "core/simulation/creature.h"

namespace footfall {
namespace {

// A longer tick is cut into substeps. Each limit is a little over a common tick's length.
constexpr float kLongestSubstepS = 1 / 19.0f;
constexpr float kLongestSubstepOfTheTinyS = 1 / 59.0f;

// One share of the way that is left to the caller's root.
Place Towards(const Place& from, const Root& to, int substeps_left) {
  if (substeps_left == 1) return {to.position_m, to.yaw_rad};
  return {from.position_m + (to.position_m - from.position_m) / substeps_left,
          from.yaw_rad + WrapAngle(to.yaw_rad - from.yaw_rad) / static_cast<float>(substeps_left)};
}

// Ties keep their order. The usual few take an insertion sort, which allocates nothing.
void SortByTime(std::span<Event> events) {
  constexpr size_t kFewEvents = 256;
  if (events.size() > kFewEvents) {
    std::ranges::stable_sort(events, {}, &Event::time_s);
    return;
  }
  for (auto next = events.begin(); next != events.end(); ++next) {
    std::rotate(std::ranges::upper_bound(events.begin(), next, next->time_s, {}, &Event::time_s),
                next, next + 1);
  }
}

class Decision {
 public:
  Decision(Creature& creature, const BatchContext& tick)
      : creature_(creature),
        tick_(tick),
        rig_(*creature.rig),
        walker_(creature.walker),
        travel_(creature.walker.travel),
        tick_s_(static_cast<float>(tick.dt_s)),
        steered_(creature.held_inputs.mode == BodyMode::kSteered),
        start_(travel_.place),
        first_event_(tick.events.size()),
        first_probe_(tick.probes.size()),
        substeps_(static_cast<int>(
            std::ceil(tick.dt_s / std::clamp(0.5f * creature.body.beat_s, kLongestSubstepOfTheTinyS,
                                             kLongestSubstepS)))),
        substeps_left_(substeps_) {}

  // What is no longer kept up is forgotten, so that nothing stale acts on the steps or comes back.
  void EaseDetail() {
    Detail& detail = creature_.detail;
    const bool was_shown = detail.motion.on();
    detail.Follow(tick_s_, creature_.cut);
    if (!detail.secondary_motion.on()) creature_.root_delta = {};
    if (!was_shown || detail.motion.on()) return;
    TrunkMotion& trunk_motion = walker_.trunk_motion;
    trunk_motion = {.bob = trunk_motion.bob, .tail_base_rad = trunk_motion.tail_base_rad};
    walker_.surroundings = {};
    for (Foot& foot : walker_.feet) foot.hip_shift_m.setZero();
    creature_.gaze.head_m = creature_.body.head_m;
  }

  void EaseOverrides() {
    if (!creature_.overrides->idle()) creature_.overrides.Edit().Advance(rig_, tick_s_);
  }

  void ForgetRootMotion() {
    if (creature_.animator) creature_.animator.Edit().root_motions.clear();
  }

  std::optional<Substep> NextSubstep() {
    if (substeps_left_ == 0) return std::nullopt;
    --substeps_left_;
    before_ = travel_.place;
    substep_event_ = tick_.events.size();
    const double dt_s = tick_.dt_s / substeps_;
    return Substep{.creature = creature_.id,
                   .body = creature_.body,
                   .held_inputs = creature_.held_inputs,
                   .dt_s = static_cast<float>(dt_s),
                   .end_s = tick_.end_s - substeps_left_ * dt_s,
                   .cut = creature_.cut && substeps_left_ + 1 == substeps_,
                   .prober = creature_.prober,
                   .events = tick_.events,
                   .probes = tick_.probes};
  }

  void MoveRoot(const Substep& substep) {
    if (steered_) return creature_.physics.Edit().Drive(walker_, substeps_left_ + 1, substep);
    const Root destination = tick_.platforms.ToWorld(creature_.root);
    travel_.platform = destination.platform;
    travel_.MoveTo(Towards(travel_.place, destination, substeps_left_ + 1),
                   creature_.given_velocity_mps, substep);
  }

  void MoveLegsAndTrunk(const Substep& substep) {
    const bool airborne =
        steered_ ? creature_.physics->hover.falling : creature_.held_inputs.airborne;
    Walk(walker_, airborne, creature_.detail.motion.on(), substep);
  }

  void PlayClips(const Substep& substep) {
    if (!creature_.animator || creature_.animator->idle()) return;
    Animator& animator = creature_.animator.Edit();
    const bool attends = creature_.gaze.attention.focus.reason != GazeReason::kIdle;
    animator.Advance(rig_, creature_.scale, travel_, attends, substep);
    creature_.grounding.Edit().Follow(animator, rig_, creature_.scale, walker_, before_, substep);
  }

  void DriveLayers(const Substep& substep) {
    const Procedures& procedures = rig_.anatomy->procedures;
    if (!creature_.detail.secondary_motion.on() || procedures.empty()) return;
    creature_.drivers.Edit().Follow(walker_, procedures, substep);
  }

  void EaseControls(const Substep& substep) {
    if (!creature_.controller || creature_.controller->idle()) return;
    creature_.controller.Edit().Advance(rig_, substep.dt_s);
  }

  void TellSteps(const Substep& substep) {
    creature_.footsteps.EmitEvents(walker_, *creature_.grounding, *creature_.controller,
                                   creature_.overrides->lifted_legs, substep_event_, substep);
  }

  // An arm that is switched to FK or IK, or handed over, is the caller's.
  void FeelForWalls(const Substep& substep) {
    const Handles& handles = rig_.anatomy->handles;
    for (const ArmHandles& arm : handles.arms) {
      const JointOverrides& overrides = *creature_.overrides;
      const Controller& controller = *creature_.controller;
      const Switchable& part = handles.parts[arm.part];
      const int wrist = rig_.anatomy->pose_rig.handles.anchors[part.ik].bone;
      Touch& touch = creature_.touches[arm.arm];
      touch.enabled = creature_.detail.level == DetailLevel::kFull &&
                      (overrides.idle() || !overrides.bones[wrist].is_games()) &&
                      controller.ValueOf(arm.touch, rig_) == 1 &&
                      !controller.ValueOf(part.channel, rig_);
      touch.Feel(arm.arm, walker_, Offset(before_.position_m, travel_.place.position_m), substep);
    }
  }

  void ReportSteeredRoot() {
    if (!steered_) return;
    const Place& place = travel_.place;
    creature_.root =
        tick_.platforms.ToLocal(Root{place.position_m, place.yaw_rad, travel_.platform});
  }

  // The gait takes them for lost, and asks again once the leg is coming back.
  void DropProbesOfHandedLegs() {
    const uint32_t handed = creature_.overrides->games_legs;
    if (handed == 0) return;
    const auto is_idle = [&](const Probe& probe) {
      const int asker = Prober::AskerOf(probe.id);
      if (asker == Prober::kBody) return std::popcount(handed) == std::ssize(walker_.feet);
      const int leg = asker < Prober::kFirstClipLeg ? asker : asker - Prober::kFirstClipLeg;
      return leg < kMaxLegs && ((handed >> leg) & 1) != 0;
    };
    std::vector<Probe>& probes = tick_.probes;
    probes.erase(std::remove_if(probes.begin() + first_probe_, probes.end(), is_idle),
                 probes.end());
  }

  void NoteTrunkAndRootDelta() {
    const BodyMetrics& body = creature_.body;
    if (creature_.detail.motion.on()) creature_.trunk = PoseTrunk(walker_, body);
    if (!creature_.detail.secondary_motion.on()) return;
    creature_.root_delta.Record(start_, travel_, tick_s_ / body.beat_s, creature_.cut);
  }

  void FinishEvents() {
    const std::span<Event> events = std::span(tick_.events).subspan(first_event_);
    for (Event& event : events) event = tick_.platforms.ToLocal(event);
    SortByTime(events);
  }

 private:
  Creature& creature_;
  const BatchContext& tick_;
  const Rig& rig_;
  Walker& walker_;
  Travel& travel_;
  float tick_s_;
  bool steered_;
  Place start_;
  size_t first_event_;
  size_t first_probe_;
  int substeps_;

  // Of the present substep.
  int substeps_left_;  // After it.
  Place before_;
  size_t substep_event_ = 0;
};

}  // namespace

void Creature::Decide(const BatchContext& tick) {
  Decision decision(*this, tick);
  decision.EaseDetail();
  decision.EaseOverrides();
  decision.ForgetRootMotion();
  while (const std::optional<Substep> substep = decision.NextSubstep()) {
    decision.MoveRoot(*substep);
    decision.MoveLegsAndTrunk(*substep);
    decision.PlayClips(*substep);
    decision.DriveLayers(*substep);
    decision.EaseControls(*substep);
    decision.TellSteps(*substep);
    decision.FeelForWalls(*substep);
  }
  decision.ReportSteeredRoot();
  decision.DropProbesOfHandedLegs();
  decision.NoteTrunkAndRootDelta();
  decision.FinishEvents();
}

}  // namespace footfall
