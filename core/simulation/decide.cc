#include "core/simulation/decide.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "core/compiler.h"
#include "core/math/sort.h"
#include "core/physics/stagger.h"
#include "core/prefetch.h"
#include "core/rig/anatomy.h"
#include "core/simulation/moves/moves.h"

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
    StableSort(events, {}, &Event::time_s);
    return;
  }
  for (auto next = events.begin(); next != events.end(); ++next) {
    std::rotate(std::ranges::upper_bound(events.begin(), next, next->time_s, {}, &Event::time_s),
                next, next + 1);
  }
}

template <typename Rows>
FOOTFALL_ALWAYS_INLINE inline void PrefetchShareOf(std::span<const Rows> rows, int lane) {
  const std::span<const std::byte> bytes = std::as_bytes(rows);
  const size_t share = bytes.size() / kBlockSize;
  Prefetch(bytes.subspan(lane * share, share));
}

// Memory is fetched in small shares, between pieces of work, since a long burst would wait for it.
FOOTFALL_ALWAYS_INLINE inline void PrefetchShareOfPose(int lane, const Block& block) {
  PrefetchShareOf<Goals>({&block.goals, 1}, lane);
  PrefetchShareOf<SpringRows>(block.springs, lane);
  for (size_t joint = lane; joint < block.joints.size(); joint += kBlockSize) {
    PrefetchEach(block.joints[joint].rotation);
  }
}

FOOTFALL_ALWAYS_INLINE inline void PrefetchCreature(int lane, const CreatureBatch* batch) {
  if (batch != nullptr && lane < std::ssize(batch->creatures)) PrefetchEach(batch->creatures[lane]);
}

// What it keeps apart from itself. Only a busy foot reads its samples. Another thread may have the
// batch, so this reads no pointer that Decide sets.
FOOTFALL_ALWAYS_INLINE inline void PrefetchParts(int lane, const CreatureBatch* batch) {
  if (batch == nullptr || lane >= std::ssize(batch->creatures)) return;
  const Creature& creature = batch->creatures[lane];
  for (const Foot& foot : creature.walker.feet) {
    PrefetchBetween(foot, foot.ground_cache.ground_samples());
  }
  if (creature.physics) PrefetchEach(*creature.physics);
  if (creature.animator) PrefetchEach(*creature.animator);
}

// One creature's part in it.
class Decision {
 public:
  Decision(const BatchContext& tick, CreatureBatch& batch, int lane)
      : tick_(tick),
        batch_(batch),
        lane_(lane),
        creature_(batch.creatures[lane]),
        rig_(*creature_.rig),
        walker_(creature_.walker),
        travel_(walker_.travel),
        tick_s_(static_cast<float>(tick.dt_s)),
        steered_(creature_.held_inputs.mode == BodyMode::kSteered && !creature_.given_plans),
        moves_(HasMoves(creature_)),
        start_(travel_.place),
        substeps_(static_cast<int>(
            std::ceil(tick.dt_s / std::clamp(0.5f * creature_.body.beat_s,
                                             kLongestSubstepOfTheTinyS, kLongestSubstepS)))) {
    EaseDetail();
    if (creature_.overrides && !creature_.overrides->idle()) {
      creature_.overrides.Edit().Advance(rig_, tick_s_);
    }
    if (creature_.animator) creature_.animator.Edit().root_motions.clear();
    std::optional<Flinches>& flinches = creature_.flinches;
    if (flinches && !flinches->Recover(creature_.body, tick_s_)) flinches.reset();
  }

  int substeps() const { return substeps_; }

  // Begins the substep that has `left` more after it.
  WalkJob& MoveRoot(int left) {
    const double dt_s = tick_.dt_s / substeps_;
    WalkJob& job = job_.emplace(walker_,
                                Substep{.creature = creature_.id,
                                        .body = creature_.body,
                                        .held_inputs = creature_.held_inputs,
                                        .dt_s = static_cast<float>(dt_s),
                                        .end_s = tick_.end_s - left * dt_s,
                                        .cut = creature_.cut && left + 1 == substeps_,
                                        .hushed_legs = creature_.footsteps.hushed,
                                        .prober = creature_.prober,
                                        .events = batch_.events.items,
                                        .probes = batch_.probes.items},
                                creature_.detail.motion.on());
    before_ = travel_.place;
    if (steered_) {
      creature_.physics.Edit().Drive(walker_, left + 1, job.substep);
      EndTurn();
    } else {
      const Root destination = tick_.platforms.ToWorld(creature_.root);
      travel_.platform = destination.platform;
      const Place next = creature_.climber ? creature_.climber.Edit().Unroll(
                                                 destination, 1 / static_cast<float>(left + 1),
                                                 airborne(), walker_, job.substep)
                                           : Towards(travel_.root(), destination, left + 1);
      if (creature_.given_plans) {
        MoveAsTold(next, job);
      } else {
        travel_.FollowRoot(next, creature_.given_velocity_mps, job.substep);
        if (travel_.smoother.stagger_m) RegainBalance(walker_, job.substep);
      }
    }
    if (moves_) {
      AdvanceMoves(creature_, job);
      EndTurn();
    }
    BeginSubstep(walker_, airborne(), job.substep);
    for (const Foot& foot : walker_.feet) {
      if (!foot.ground_cache.idle()) Prefetch<GroundSample>(foot.ground_cache.ground_samples());
    }
    return job;
  }

  void Step() {
    if (!job_->plans) {
      FollowPlans(creature_.given_plans.Edit().walk, *job_);
    } else if (moves_) {
      PlanStepsOfMoves(creature_, *job_, airborne());
    } else {
      PlanSteps(*job_, airborne());
    }
    EndTurn();
  }

  FOOTFALL_ALWAYS_INLINE void PrefetchClips() const {
    if (!creature_.animator) return;
    Prefetch<InertialBone>(creature_.animator->pose);
    Prefetch<ClipFoot>(creature_.grounding->feet);
  }

  // What rides on the gait, once that has been evaluated.
  void FollowGait() {
    const Substep& substep = job_->substep;
    PlayClips(substep);
    DriveLayers(substep);
    EaseControls(substep);
    TellSteps(substep);
    FeelForWalls(substep);
    EndTurn();
  }

  void Finish() {
    DropProbesOfHandedLegs();
    if (creature_.detail.secondary_motion.on()) {
      creature_.root_delta.Record(start_, travel_, tick_s_ / creature_.body.beat_s, creature_.cut);
    }
    const std::span<Event> events = batch_.events.By(lane_);
    for (Event& event : events) event = tick_.platforms.ToLocal(event);
    SortByTime(events);
    if (creature_.climber) StopClimbingIfSettled(creature_);
    ReportSteeredRoot();
  }

 private:
  bool airborne() const {
    if (steered_) return creature_.physics->hover.falling;
    return creature_.held_inputs.airborne || (moves_ && IsLeapingByItself(creature_));
  }

  void MoveAsTold(const Place& next, WalkJob& job) {
    const Plans& plans = *creature_.given_plans;
    job.plans = plans.improvises;
    travel_.MoveAs(next, plans.climb_mps);
    travel_.Feel(plans.motion, job.substep.cut ? kMaxTickS : job.substep.dt_s);
    if (creature_.held_inputs.mode != BodyMode::kSteered) return;
    walker_.posture.level_m = {0, airborne() ? 0 : plans.climb_mps};
  }

  void EndTurn() {
    if (creature_.climber) {
      const Climber& climber = *creature_.climber;
      climber.SendProbes(batch_.probes.starts.back(), walker_, job_->substep);
      for (Event& event : std::span(batch_.events.items).subspan(batch_.events.starts.back())) {
        event = climber.ToWorld(event, walker_);
      }
    }
    batch_.events.EndTurn(lane_);
    batch_.probes.EndTurn(lane_);
  }

  // What is no longer kept up is forgotten, so that nothing stale acts on the steps or comes back.
  void EaseDetail() {
    Detail& detail = creature_.detail;
    const bool was_shown = detail.motion.on();
    detail.Follow(tick_s_, creature_.cut);
    if (!detail.secondary_motion.on()) creature_.root_delta = {};
    if (!was_shown || detail.motion.on()) return;
    TrunkMotion& trunk_motion = walker_.trunk_motion;
    trunk_motion = {.bob = trunk_motion.bob,
                    .tail_base_rad = trunk_motion.tail_base_rad,
                    .tail_tip_rad = trunk_motion.tail_tip_rad};
    walker_.surroundings = {};
    for (Foot& foot : walker_.feet) foot.hip_shift_m.setZero();
    creature_.gaze.head_m = creature_.body.head_m;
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
    if (!creature_.grounding && !creature_.controller && !creature_.overrides && !moves_) return;
    const uint32_t fallen_legs = creature_.resting->fallen() > 0.1f ? AllLegs(walker_) : 0;
    creature_.footsteps.EmitEvents(walker_, *creature_.grounding, *creature_.controller,
                                   creature_.overrides->lifted_legs | fallen_legs, substep);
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
      touch.enabled = creature_.detail.level == DetailLevel::kFull && !creature_.resting &&
                      (overrides.idle() || !overrides.bones[wrist].is_games()) &&
                      controller.ValueOf(arm.touch, rig_) == 1 &&
                      !controller.ValueOf(part.channel, rig_);
      touch.Feel(arm.arm, walker_, Offset(before_.position_m, travel_.place.position_m), substep);
    }
  }

  void ReportSteeredRoot() {
    if (!steered_) return;
    const Place& place = travel_.place;
    creature_.root = tick_.platforms.ToLocal(
        creature_.climber ? creature_.climber->SteeredRoot(travel_)
                          : Root{place.position_m, place.yaw_rad, travel_.platform});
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
    batch_.probes.EraseIf(lane_, is_idle);
  }

  const BatchContext& tick_;
  CreatureBatch& batch_;
  int lane_;
  Creature& creature_;
  const Rig& rig_;
  Walker& walker_;
  Travel& travel_;
  float tick_s_;
  bool steered_;
  bool moves_;
  Place start_;
  int substeps_;

  // Of the present substep.
  Place before_;
  std::optional<WalkJob> job_;
};

}  // namespace

// Those with more substeps start first, so that all take their last together.
void DecideBatch(const BatchContext& tick, CreatureBatch& batch, const CreatureBatch* next) {
  batch.events.Clear();
  batch.probes.Clear();
  const BodyMetrics& body = batch.creatures.front().rig->anatomy->metrics;
  const std::span all(FOOTFALL_ON_STACK(Decision, kBlockSize), batch.creatures.size());
  int substeps = 0;
  for (int lane = 0; lane < std::ssize(all); ++lane) {
    substeps = std::max(substeps, std::construct_at(&all[lane], tick, batch, lane)->substeps());
  }
  for (int left = substeps - 1; left >= 0; --left) {
    absl::InlinedVector<Decision*, kBlockSize> busy;
    absl::InlinedVector<WalkJob*, kBlockSize> jobs;
    for (Decision& decision : all) {
      if (left >= decision.substeps()) continue;
      if (left == 0) PrefetchCreature(static_cast<int>(busy.size()), next);
      busy.push_back(&decision);
      jobs.push_back(&decision.MoveRoot(left));
    }
    const auto step = [&](int i) {
      if (left == 0) PrefetchParts(i, next);
      busy[i]->Step();
    };
    tick.lanes.walk(body, jobs, step, left == 0 ? &batch.block.goals : nullptr);
    for (size_t i = 0; i < busy.size(); ++i) {
      if (i + 1 < busy.size()) busy[i + 1]->PrefetchClips();
      busy[i]->FollowGait();
    }
  }
  for (int lane = 0; lane < std::ssize(all); ++lane) {
    PrefetchShareOfPose(lane, batch.block);
    all[lane].Finish();
  }
}

}  // namespace footfall
