#include "server/sharing/play/pending_input.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/layers/clip.h"
#include "core/status_macros.h"
#include "core/world/check_orders.h"
#include "proto/wire/controls.h"
#include "proto/wire/inputs.h"

namespace footfall {
namespace {

bool LeavesNothingOf(const ChannelInput& newer, const ChannelInput& older) {
  return newer.name == older.name;
}

// A control keeps the position or the rotation that an input leaves out.
bool LeavesNothingOf(const ControlInput& newer, const ControlInput& older) {
  return newer.name == older.name && (newer.position_m || !older.position_m) &&
         (newer.rotation || !older.rotation);
}

template <typename Setting>
void Supersede(std::vector<Setting>& newer, auto& settings) {
  for (Setting& setting : newer) {
    std::erase_if(settings, [&](const auto& older) {
      const auto* same_kind = std::get_if<Setting>(&older);
      return same_kind != nullptr && LeavesNothingOf(setting, *same_kind);
    });
    settings.emplace_back(std::move(setting));
  }
}

absl::Status CheckNoPlatforms(const std::vector<CommandedStep>& steps) {
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].platform == kNoPlatform) continue;
    return InItem("steps", i, FieldError("platform", "a hosted world has none"));
  }
  return absl::OkStatus();
}

// Masks may overlap in any way, so handovers are kept in their order and none replaces another.
absl::Status CheckRoomFor(const std::vector<Handover>& newer, const std::vector<Handover>& older) {
  if (newer.size() + older.size() <= kMaxHandovers) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("handovers: at most ", kMaxHandovers, " may wait for one tick"));
}

void ReplaceStep(const CommandedStep& step, std::vector<CommandedStep>& steps) {
  std::erase_if(steps, [&](const CommandedStep& older) { return older.leg == step.leg; });
  steps.push_back(step);
}

// An action without a start carries on from the one before it, which has not reached the world.
void ReplaceAction(Action action, std::vector<Action>& actions) {
  const auto older = std::ranges::find(actions, action.slot, &Action::slot);
  if (older == actions.end()) return actions.push_back(std::move(action));
  const bool same_clip = action.clip && older->clip && action.clip->hash == older->clip->hash;
  if (!action.start_s) action.start_s = same_clip ? older->start_s : 0.0f;
  *older = std::move(action);
}

}  // namespace

absl::Status PendingInput::Add(const v1::CreatureInput& message, const Rig& rig,
                               FindClip find_clip) {
  FOOTFALL_ASSIGN_OR_RETURN(CreatureInput orders, WithoutSettings(message, find_clip));
  FOOTFALL_RETURN_IF_ERROR(CheckOrders(orders, rig, BodyMode::kSteered));
  FOOTFALL_RETURN_IF_ERROR(CheckNoPlatforms(orders.steps));
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor(orders.handovers, orders_.handovers));
  std::ranges::move(orders.handovers, std::back_inserter(orders_.handovers));
  if (orders.detail) orders_.detail = orders.detail;
  if (orders.intent) orders_.intent = orders.intent;
  if (orders.style) orders_.style = std::move(orders.style);
  if (orders.look_at) orders_.look_at = orders.look_at;
  if (orders.glide) orders_.glide = orders.glide;
  if (orders.hidden) orders_.hidden = orders.hidden;
  if (orders.base && !orders.base->takes_poses && orders_.handovers.empty()) orders_.pose.clear();
  if (orders.base) orders_.base = std::move(orders.base);
  if (!orders.pose.empty()) orders_.pose = std::move(orders.pose);
  for (const CommandedStep& step : orders.steps) ReplaceStep(step, orders_.steps);
  for (Action& action : orders.actions) ReplaceAction(std::move(action), orders_.actions);

  if (message.channels().empty() && message.controls().empty()) return absl::OkStatus();
  CreatureInput settings;
  FOOTFALL_RETURN_IF_ERROR(ReadSettings(message, settings));
  FOOTFALL_RETURN_IF_ERROR(CheckOrders(settings, rig, BodyMode::kSteered));
  auto merged = settings_;
  Supersede(settings.channels, merged);
  Supersede(settings.controls, merged);
  if (merged.size() > kMaxSettings) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "controls: at most ", kMaxSettings, " channels and controls may wait for one tick"));
  }
  settings_ = std::move(merged);
  return absl::OkStatus();
}

absl::Status PendingInput::AddImpulse(const Impulse& impulse, const Rig& rig) {
  const Impulse before = orders_.impulse.value_or(Impulse{});
  const CreatureInput sum{.impulse = Impulse{before.linear_ns + impulse.linear_ns,
                                             before.angular_nms + impulse.angular_nms}};
  FOOTFALL_RETURN_IF_ERROR(CheckOrders(sum, rig, BodyMode::kSteered));
  orders_.impulse = sum.impulse;
  return absl::OkStatus();
}

void PendingInput::Write(CreatureId id, int& spare_inputs, v1::TickInputs& tick) const {
  v1::CreatureInput* input = tick.add_creatures();
  ToProto(orders_, *input);
  input->set_id(id);
  for (const auto& setting : settings_) {
    if (const auto* control = std::get_if<ControlInput>(&setting)) {
      ToProto(*control, *input->add_controls());
      continue;
    }
    if (input->controls_size() > 0 && spare_inputs > 0) {
      --spare_inputs;
      input = tick.add_creatures();
      input->set_id(id);
    }
    ToProto(std::get<ChannelInput>(setting), *input->add_channels());
  }
}

}  // namespace footfall
