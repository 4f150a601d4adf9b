#include "core/controls/controller.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/math/sort.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

constexpr float kLegHalfLifeS = 0.08f;

bool IsFkOf(const Switchable& part, int control) {
  return std::ranges::count(part.fk, control) > 0;
}
bool IsIkOf(const Switchable& part, int control) {
  return control == part.ik || control == part.pole;
}

// Drops what this release's rig has no name for.
template <typename Item>
void FindAgain(std::vector<Item>& items, int Item::*index, const NameIndex& names) {
  std::erase_if(items, [&](const Item& item) { return !names.contains(item.name_hash); });
  for (Item& item : items) item.*index = names.at(item.name_hash);
  StableSort(items, {}, index);
}

}  // namespace

void Controller::ApplyInput(const CreatureInput& input, const Rig& rig, const BodyFrame& root) {
  if (input.channels.empty() && input.controls.empty()) return;
  const Handles& handles = rig.anatomy->handles;
  legs.resize(handles.legs.size());
  for (const ChannelInput& channel : input.channels) {
    Turn(handles.channels.at(HashBytes(channel.name)), channel.value, rig, root);
  }
  for (const ControlInput& control : input.controls) {
    Change({handles.controls.at(HashBytes(control.name)), control.space, control.position_m,
            control.rotation, control.weight, control.ease_s},
           rig, root);
  }
}

void Controller::Advance(const Rig& rig, float dt_s) {
  for (ControlTarget& control_target : control_targets) control_target.easing.Advance(dt_s);
  std::erase_if(control_targets,
                [](const ControlTarget& control_target) { return control_target.spent(); });

  const Handles& handles = rig.anatomy->handles;
  const Damping easing(kLegHalfLifeS, dt_s);
  const auto weight = [&](int control) {
    const ControlTarget* control_target = Find(control);
    return control_target != nullptr ? control_target->weight : 0;
  };
  for (size_t i = 0; i < legs.size(); ++i) {
    const ControlTarget* ik = Find(handles.parts[i].ik);
    const float pulls = ik != nullptr && ik->has_position ? ik->weight : 0;
    float taken = pulls;
    for (const auto* controls : {&handles.parts[i].fk, &handles.legs[i].effectors}) {
      for (const int control : *controls) taken = std::max(taken, weight(control));
    }
    const std::optional<float> roll_deg = ValueOf(handles.legs[i].roll, rig);
    legs[i].taken.Follow(taken, easing);
    legs[i].pulls.Follow(pulls, easing);
    legs[i].rolled.Follow(roll_deg ? 1 : 0, easing);
    if (roll_deg) legs[i].roll_rad = Radians(*roll_deg);
  }
}

void Controller::Match(const TargetChange& change, const Rig& rig, const BodyFrame& root) {
  Take(change.control, rig).Match(change, root);
}

void Controller::FinishSwitches(const Rig& rig, const BodyFrame& root) {
  for (const Switch& flipped : switches_) {
    const Switchable& part = rig.anatomy->handles.parts[flipped.part];
    if (flipped.value == 0 && part.ik != kNoControl) {
      // A leg's control may be pulling on the body, and so lets go slowly.
      const bool arm = flipped.part >= std::ssize(legs);
      Take(part.ik, rig)
          .Change({.weight = 0, .ease_s = arm ? std::optional(0.0f) : std::nullopt}, root);
      if (part.pole != kNoControl) Take(part.pole, rig).Change({.weight = 0, .ease_s = 0}, root);
    }
    Set(part.channel, flipped.value, rig);
  }
  switches_.clear();
  for (const TargetChange& change : after_switches_) Change(change, rig, root);
  after_switches_.clear();
}

void Controller::Mirror(const TargetChange& change, const Rig& rig, const BodyFrame& root) {
  legs.resize(rig.anatomy->handles.legs.size());
  Take(change.control, rig).Change(change, root);
}

void Controller::Mirror(int channel, std::optional<float> value, const Rig& rig) {
  legs.resize(rig.anatomy->handles.legs.size());
  Set(channel, value, rig);
}

Hold Controller::HoldOn(int control, const BodyFrame& root) const {
  const ControlTarget* control_target = Find(control);
  return control_target != nullptr ? control_target->Now(root) : Hold();
}

std::optional<float> Controller::ValueOf(int channel, const Rig& rig) const {
  if (channel == kNoChannel) return std::nullopt;
  const auto setting = std::ranges::find(settings, channel, &Setting::channel);
  return setting != settings.end() ? setting->value : rig.channels[channel].default_value;
}

bool Controller::Rebind(const Rig& rig) {
  const Handles& handles = rig.anatomy->handles;
  FindAgain(control_targets, &ControlTarget::control, handles.controls);
  FindAgain(settings, &Setting::channel, handles.channels);
  return legs.size() == handles.legs.size() || idle();
}

const ControlTarget* Controller::Find(int control) const {
  const auto control_target =
      std::ranges::lower_bound(control_targets, control, {}, &ControlTarget::control);
  return control_target != control_targets.end() && control_target->control == control
             ? &*control_target
             : nullptr;
}

ControlTarget& Controller::Take(int control, const Rig& rig) {
  const auto control_target =
      std::ranges::lower_bound(control_targets, control, {}, &ControlTarget::control);
  if (control_target != control_targets.end() && control_target->control == control)
    return *control_target;
  return *control_targets.insert(control_target, {HashBytes(rig.controls[control].name), control});
}

void Controller::Set(int channel, std::optional<float> value, const Rig& rig) {
  auto setting = std::ranges::lower_bound(settings, channel, {}, &Setting::channel);
  if (setting != settings.end() && setting->channel == channel) setting = settings.erase(setting);
  if (value) settings.insert(setting, {HashBytes(rig.channels[channel].name), channel, *value});
}

// A switch that is handed back lets go of its part's controls.
void Controller::Turn(int channel, std::optional<float> value, const Rig& rig,
                      const BodyFrame& root) {
  const std::vector<Switchable>& parts = rig.anatomy->handles.parts;
  const auto part = std::ranges::find(parts, channel, &Switchable::channel);
  if (part == parts.end()) return Set(channel, value, rig);
  const auto index = static_cast<int>(part - parts.begin());
  std::erase_if(switches_, [&](const Switch& earlier) { return earlier.part == index; });
  const auto is_its = [&](int control) { return IsFkOf(*part, control) || IsIkOf(*part, control); };
  if (!value)
    std::erase_if(after_switches_,
                  [&](const TargetChange& change) { return is_its(change.control); });
  const std::optional<float> before = ValueOf(channel, rig);
  if (value == before) return;
  if (value) return switches_.push_back({index, *value});

  Set(channel, std::nullopt, rig);
  for (ControlTarget& control_target : control_targets) {
    if (is_its(control_target.control)) control_target.Change({.weight = 0}, root);
  }
}

// The side of a limb that is switched off takes no orders.
void Controller::Change(const TargetChange& change, const Rig& rig, const BodyFrame& root) {
  const std::vector<Switchable>& parts = rig.anatomy->handles.parts;
  for (int i = 0; i < std::ssize(parts); ++i) {
    const bool ik = IsIkOf(parts[i], change.control);
    if (!ik && !IsFkOf(parts[i], change.control)) continue;
    if (std::ranges::count(switches_, i, &Switch::part) > 0)
      return after_switches_.push_back(change);
    const std::optional<float> use_ik = ValueOf(parts[i].channel, rig);
    if (parts[i].ik != kNoControl && use_ik && (*use_ik == 1) != ik) return;
  }
  Take(change.control, rig).Change(change, root);
}

}  // namespace footfall
