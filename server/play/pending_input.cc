#include "server/play/pending_input.h"

#include <algorithm>
#include <utility>

#include "core/convention/convert.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/simulation/merge_inputs.h"
#include "core/status_macros.h"
#include "proto/wire/inputs.h"

namespace footfall {
namespace {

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

absl::Status CheckNoPlatforms(const CreatureInput& input) {
  constexpr char kNone[] = "a hosted world has none";
  for (size_t i = 0; i < input.steps.size(); ++i) {
    if (input.steps[i].platform == kNoPlatform) continue;
    return InItem("steps", i, FieldError("platform", kNone));
  }
  if (input.leap && input.leap->platform != kNoPlatform) return FieldError("leap.platform", kNone);
  return absl::OkStatus();
}

absl::Status CheckRoomFor(const std::vector<Handover>& newer, const std::vector<Handover>& older) {
  if (newer.size() + older.size() <= kMaxHandovers) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("handovers: at most ", kMaxHandovers, " may wait for one tick"));
}

}  // namespace

absl::Status PendingInput::Add(const v1::CreatureInput& message, Convention convention,
                               const Rig& rig, FindClip find_clip) {
  FOOTFALL_ASSIGN_OR_RETURN(CreatureInput held_inputs, WithoutSettings(message, find_clip));
  held_inputs = ToCore(convention, std::move(held_inputs));
  FOOTFALL_RETURN_IF_ERROR(CheckHeldInputs(held_inputs, rig, BodyMode::kSteered));
  FOOTFALL_RETURN_IF_ERROR(CheckNoPlatforms(held_inputs));
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor(held_inputs.handovers, orders_.handovers));
  MergeHeldInputs(held_inputs, orders_);

  if (message.channels().empty() && message.controls().empty()) return absl::OkStatus();
  CreatureInput settings;
  FOOTFALL_RETURN_IF_ERROR(ReadSettings(message, settings));
  settings = ToCore(convention, std::move(settings));
  FOOTFALL_RETURN_IF_ERROR(CheckHeldInputs(settings, rig, BodyMode::kSteered));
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
  FOOTFALL_RETURN_IF_ERROR(CheckHeldInputs(sum, rig, BodyMode::kSteered));
  orders_.impulse = sum.impulse;
  return absl::OkStatus();
}

void PendingInput::MoveTo(TickInputs& tick, CreatureId id, int& spare_inputs) {
  tick.creatures.emplace_back(std::move(orders_)).id = id;
  for (auto& setting : settings_) {
    if (auto* control = std::get_if<ControlInput>(&setting)) {
      tick.creatures.back().controls.push_back(std::move(*control));
      continue;
    }
    if (!tick.creatures.back().controls.empty() && spare_inputs > 0) {
      --spare_inputs;
      tick.creatures.push_back({.id = id});
    }
    tick.creatures.back().channels.push_back(std::get<ChannelInput>(std::move(setting)));
  }
}

}  // namespace footfall
