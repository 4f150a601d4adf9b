#include "core/simulation/merge_inputs.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/layers/clip.h"

namespace footfall {
namespace {

template <typename T>
void TakeIfSet(std::optional<T>& later, std::optional<T>& earlier) {
  if (later) earlier = std::move(later);
}

template <typename Item>
void MoveAll(std::vector<Item>& later, std::vector<Item>& earlier) {
  std::ranges::move(later, std::back_inserter(earlier));
}

template <typename Setting>
void DropSuperseded(const std::vector<Setting>& later, std::vector<Setting>& earlier) {
  std::erase_if(earlier, [&](const Setting& older) {
    return std::ranges::any_of(later,
                               [&](const Setting& newer) { return LeavesNothingOf(newer, older); });
  });
}

void MergeStep(const CommandedStep& step, std::vector<CommandedStep>& steps) {
  std::erase_if(steps, [&](const CommandedStep& older) { return older.leg == step.leg; });
  steps.push_back(step);
}

void MergeBlow(Blow blow, std::vector<Blow>& blows) {
  const auto older = std::ranges::find(blows, blow.joint, &Blow::joint);
  if (older == blows.end()) return blows.push_back(std::move(blow));
  older->linear_ns += blow.linear_ns;
}

// An action without a start carries on from the one before it, which has not reached the world.
void MergeAction(Action action, std::vector<Action>& actions) {
  const auto older = std::ranges::find(actions, action.slot, &Action::slot);
  if (older == actions.end()) return actions.push_back(std::move(action));
  const bool same_clip = action.clip && older->clip && action.clip->id == older->clip->id;
  if (!action.start_s) action.start_s = same_clip ? older->start_s : 0.0f;
  *older = std::move(action);
}

// Masks may overlap in any way, so handovers keep their order. One the other way still counts: a
// creature that is handed over and taken back at once gets up from the pose that came with them.
void MergeHandover(Handover handover, std::vector<Handover>& handovers) {
  std::erase_if(handovers, [&](const Handover& older) {
    return older.to_game == handover.to_game && older.mask.joints == handover.mask.joints &&
           older.mask.except == handover.mask.except;
  });
  handovers.push_back(std::move(handover));
}

}  // namespace

bool LeavesNothingOf(const ChannelInput& newer, const ChannelInput& older) {
  return newer.name == older.name;
}

// A control keeps the position or the rotation that an input leaves out.
bool LeavesNothingOf(const ControlInput& newer, const ControlInput& older) {
  return newer.name == older.name && (newer.position_m || !older.position_m) &&
         (newer.rotation || !older.rotation);
}

void MergeHeldInputs(CreatureInput& later, CreatureInput& earlier) {
  TakeIfSet(later.root, earlier.root);
  earlier.velocity_mps = later.velocity_mps;
  TakeIfSet(later.airborne, earlier.airborne);
  earlier.teleport |= later.teleport;
  TakeIfSet(later.intent, earlier.intent);
  TakeIfSet(later.style, earlier.style);
  TakeIfSet(later.look_at, earlier.look_at);
  TakeIfSet(later.glide, earlier.glide);
  TakeIfSet(later.hidden, earlier.hidden);
  TakeIfSet(later.detail, earlier.detail);
  TakeIfSet(later.posture, earlier.posture);
  TakeIfSet(later.clings, earlier.clings);
  TakeIfSet(later.leap, earlier.leap);
  TakeIfSet(later.mouth_at, earlier.mouth_at);
  if (later.impulse) {
    const Impulse before = earlier.impulse.value_or(Impulse{});
    earlier.impulse = {before.linear_ns + later.impulse->linear_ns,
                       before.angular_nms + later.impulse->angular_nms};
  }
  for (Blow& blow : later.blows) MergeBlow(std::move(blow), earlier.blows);
  if (later.base && !later.base->takes_poses && earlier.handovers.empty()) earlier.pose.clear();
  TakeIfSet(later.base, earlier.base);
  if (!later.pose.empty()) earlier.pose = std::move(later.pose);
  for (const CommandedStep& step : later.steps) MergeStep(step, earlier.steps);
  for (Action& action : later.actions) MergeAction(std::move(action), earlier.actions);
  for (Handover& handover : later.handovers) MergeHandover(std::move(handover), earlier.handovers);
}

bool MergeInput(CreatureInput& later, CreatureInput& earlier) {
  DropSuperseded(later.channels, earlier.channels);
  DropSuperseded(later.controls, earlier.controls);
  if (!later.channels.empty() && !earlier.controls.empty()) return false;
  MergeHeldInputs(later, earlier);
  MoveAll(later.channels, earlier.channels);
  MoveAll(later.controls, earlier.controls);
  return true;
}

}  // namespace footfall
