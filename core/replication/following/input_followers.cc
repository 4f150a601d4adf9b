#include "core/replication/following/input_followers.h"

#include <algorithm>
#include <cmath>

#include "core/simulation/checks/check_ahead.h"
#include "core/status_macros.h"

namespace footfall::replication {
namespace {

// A control that a game moves in each tick is eased from one record to the next. That lags by about
// as long as it takes, and the inbox offers it as much sooner.
constexpr float kControlEaseS = 0.06f;
constexpr float kPhaseCatchUpPerS = 0.5f;

JointMask NamesOf(const BoneMask& mask, const Rig& rig) {
  JointMask names;
  if (std::ssize(mask.joints) != rig.skeleton.size()) return names;
  for (size_t joint = 0; joint < mask.joints.size(); ++joint) {
    (mask.joints[joint] != 0 ? names.joints : names.except)
        .push_back(rig.skeleton.joints[joint].name);
  }
  return names;
}

}  // namespace

void TakeStyle(const Received& received, const Following& following) {
  const StyleRecord record = received.As<StyleRecord>(following.unit_m);
  following.Apply({.style = record.style, .detail = record.detail}).IgnoreError();
}

Inbox::Retry TakeControl(const Received& received, const Following& following) {
  Creature& creature = following.creature;
  const Rig& rig = *creature.rig;
  const ControlTarget target = received.As<ControlRecord>(following.unit_m).target;
  const float ease_s = target.easing.left_s;
  if (target.control >= std::ssize(rig.controls)) return std::nullopt;
  if (ease_s > 0 && following.now_s < received.time_s() - following.dt_s / 2)
    return following.now_s;

  const Control& control = rig.controls[target.control];
  const float left_s = ease_s + following.dt_s - following.Since(received.time_s());
  TargetChange change = {
      .control = target.control,
      .weight = target.weight,
      .ease_s = creature.cut ? 0 : std::max(ease_s > 0 ? left_s : 0, kControlEaseS)};
  const auto mirror = [&] { creature.controller.Edit().Mirror(change, rig, creature.Frame()); };
  if (target.has_position && control.moves) {
    change.space = target.position_space;
    change.position_m = target.position_m;
  }
  if (target.has_rotation && control.turns) {
    if (change.position_m && change.space != target.rotation_space)
      mirror(), change.position_m.reset();
    change.space = target.rotation_space;
    change.rotation = target.rotation;
  }
  mirror();
  return std::nullopt;
}

void TakeChannel(const Received& received, const Following& following) {
  const Rig& rig = *following.creature.rig;
  const auto [channel, value] = received.As<ChannelRecord>(following.unit_m);
  if (channel < std::ssize(rig.channels) &&
      CheckHeldInputs({.channels = {{rig.channels[channel].name, value}}}, rig, BodyMode::kPlaced)
          .ok()) {
    following.creature.controller.Edit().Mirror(channel, value, rig);
  }
}

void TakeFlinch(const Received& received, const Following& following) {
  constexpr float kLongestLeadS = 0.05f;
  Creature& creature = following.creature;
  Flinch truth = received.As<FlinchRecord>(following.unit_m).flinch;
  if (truth.bone >= creature.rig->skeleton.size()) return;
  const float late_s = following.Since(received.time_s()) - following.dt_s;
  truth.Recover(creature.body, Max(late_s, -Min(kLongestLeadS, creature.body.beat_s)));
  if (!creature.flinches) creature.flinches.emplace();
  Spring<Vec3>& push_m = creature.flinches->At(truth.bone).push_m;
  if (late_s <= 0) push_m.value = truth.push_m.value;
  SteerTowards(truth.push_m, push_m);
}

absl::Status ClipsFollower::TakeBase(const Received& received, const Following& following) {
  Creature& creature = following.creature;
  const BasePlayer sent = received.As<BaseRecord>(following.unit_m).base;
  BaseLayer base = {.rate = sent.rate,
                    .locks_feet = sent.locks_feet,
                    .mask = NamesOf(sent.mask, *creature.rig),
                    .blend_s = sent.blend_s};
  for (const BasePlayer::Entry& entry : sent.clips) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto clip, following.assets.FindClip(entry.ref.hash));
    base.clips.push_back({clip, entry.speed_mps});
  }
  if (following.Apply({.base = base}).ok()) {
    creature.animator.Edit().base.clock_s =
        sent.clock_s + sent.rate.value_or(1) * (following.start_s() - received.time_s());
  }
  return absl::OkStatus();
}

absl::Status ClipsFollower::TakeAction(const Received& received, const Following& following) {
  constexpr float kRestartS = 0.05f;  // A smaller change of time is only a correction.
  Creature& creature = following.creature;
  ActionPlayer sent = received.As<ActionRecord>(following.unit_m).action;
  if (sent.ref.hash != 0) {
    FOOTFALL_ASSIGN_OR_RETURN(sent.ref.clip, following.assets.FindClip(sent.ref.hash));
  }
  Action action = {sent.slot,
                   sent.ref.clip,
                   std::nullopt,
                   sent.rate,
                   sent.weight,
                   sent.ending,
                   NamesOf(sent.mask, *creature.rig),
                   sent.additive,
                   sent.lets_go,
                   sent.blend_s};
  const auto find_player = [&]() -> ActionPlayer* {
    std::vector<ActionPlayer>& players = creature.animator.Edit().actions;
    const auto found = std::ranges::find(players, sent.slot, &ActionPlayer::slot);
    return found != players.end() ? &*found : nullptr;
  };
  const float time_s =
      action.clip ? ClipTimeAfter(sent, following.Since(received.time_s()) - following.dt_s) : 0;
  if (action.clip && sent.ending == Ending::kOnce && time_s >= action.clip->duration_s)
    action.clip = nullptr;
  if (const ActionPlayer* player = find_player();
      player != nullptr && std::abs(player->time_s - time_s) > kRestartS) {
    action.start_s = std::max(time_s, 0.0f);
  }
  if (!following.Apply({.actions = {action}}).ok()) return absl::OkStatus();
  if (ActionPlayer* player = find_player()) player->time_s = time_s;
  return absl::OkStatus();
}

void ClipsFollower::TakePhase(const Received& received, const Following& following) {
  phase_ = received.As<PhaseRecord>(following.unit_m);
  phase_s_ = received.time_s();
}

// A foot is let go as a tick begins, and locked as one ends. To let go late would drag it.
Inbox::Retry ClipsFollower::TakeFoot(const Received& received, const Following& following) {
  ClipFootRecord record = received.As<ClipFootRecord>(following.unit_m);
  const double due_s =
      received.time_s() - (record.plan.down ? following.dt_s / 2 : 0.8 * kUsualTickS);
  if (following.now_s < due_s) return due_s;
  feet_.resize(following.creature.walker.feet.size());
  record.plan.since_s = received.time_s() - record.since_s;
  if (record.leg < std::ssize(feet_)) feet_[record.leg] = record.plan;
  return std::nullopt;
}

void ClipsFollower::Follow(const Following& following) {
  Creature& creature = following.creature;
  if (following.plans().improvises) {
    *this = {};
    if (creature.grounding) creature.grounding.Edit().plans.clear();
    return;
  }
  if (phase_s_ && !creature.animator->base.clips.empty()) {
    float& phase = creature.animator.Edit().base.phase;
    const double wanted = phase_.phase + phase_.cycles_per_s * (following.start_s() - *phase_s_);
    const auto behind = static_cast<float>(std::remainder(wanted - phase, 1.0));
    const float most = creature.cut ? 1 : kPhaseCatchUpPerS * following.dt_s;
    phase += std::clamp(behind, -most, most);
    phase -= std::floor(phase);
  }
  if (feet_.empty()) return;
  std::vector<std::optional<ClipFootPlan>>& plans = creature.grounding.Edit().plans;
  plans.resize(feet_.size());
  for (size_t leg = 0; leg < feet_.size(); ++leg) {
    if (!feet_[leg] || !following.platforms.Knows(feet_[leg]->hold.platform)) continue;
    ClipFootPlan plan = *feet_[leg];
    plan.hold = ToWorld(following.platforms, plan.hold);
    plans[leg] = IsInReach(plan.hold, following) ? std::optional(plan) : std::nullopt;
  }
}

}  // namespace footfall::replication
