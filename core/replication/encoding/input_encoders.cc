#include "core/replication/encoding/input_encoders.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/math/easing.h"
#include "core/replication/encoding/step_encoder.h"

namespace footfall::replication {
namespace {

// Lower values cost more records, and higher ones more error.
struct ClipTolerances {
  float time_s = 0.004f;
  float phase = 0.002f;
  float planted_units = 1.5f;
  float landing_legs = 0.3f;  // A foot in the air needs only the plane that it will land on.
  float height_units = 5;
};
constexpr ClipTolerances kClips;

auto SettingsOf(const Style& style) {
  return std::tie(style.height, style.stride, style.lift, style.bob, style.gait, style.lameness);
}

auto SettingsOf(const ControlTarget& target) {
  return std::tie(target.weight, target.has_position, target.has_rotation, target.position_space,
                  target.rotation_space, target.position_m, target.rotation);
}

auto SettingsOf(const ActionPlayer& action) {
  return std::tie(action.ref.hash, action.rate, action.weight, action.ending, action.mask.joints,
                  action.additive, action.lets_go);
}

bool HasSameSettings(const BasePlayer& a, const BasePlayer& b) {
  const auto entry = [](const BasePlayer::Entry& of) {
    return std::pair(of.ref.hash, of.speed_mps);
  };
  return std::ranges::equal(a.clips, b.clips, {}, entry, entry) &&
         (a.clips.empty() ||
          (a.rate == b.rate && a.locks_feet == b.locks_feet && a.mask.joints == b.mask.joints));
}

// Null if there is none. The list is ordered by `key`.
template <typename Item>
const Item* FindIn(const std::vector<Item>& items, int Item::*key, int value) {
  const auto found = std::ranges::lower_bound(items, value, {}, key);
  return found != items.end() && (*found).*key == value ? &*found : nullptr;
}

}  // namespace

void StyleEncoder::Encode(const Encoding& encoding) {
  const Creature& creature = encoding.creature;
  if (SettingsOf(creature.held_inputs.style) == SettingsOf(sent_.style) &&
      creature.detail.level == sent_.detail) {
    return;
  }
  sent_ = {creature.held_inputs.style, creature.detail.level};
  encoding.Set({Kind::kStyle}, kSimulators, sent_);
}

void FlinchEncoder::Encode(const Encoding& encoding) {
  const std::optional<Flinches>& flinches = encoding.creature.flinches;
  const uint32_t strikes = flinches ? flinches->strikes : 0;
  if (std::exchange(strikes_, strikes) == strikes || !flinches) return;
  for (const Flinch& flinch : flinches->bones) {
    FlinchRecord record = {flinch};
    encoding.Set({Kind::kFlinch, flinch.bone}, kSimulators, record);
    encoding.log.Retire({Kind::kFlinch, flinch.bone});
  }
}

void ControlsEncoder::Encode(const Encoding& encoding) {
  const Controller& controller = *encoding.creature.controller;
  const auto send_target = [&](ControlRecord record) {
    encoding.Set({Kind::kControl, record.target.control}, kSimulators, record);
  };
  const auto send_channel = [&](ChannelRecord record) {
    encoding.Set({Kind::kChannel, record.channel}, kSimulators, record);
  };
  for (const ControlTarget& target : controller.control_targets) {
    const ControlTarget* before = FindIn(targets_, &ControlTarget::control, target.control);
    if (before == nullptr || SettingsOf(*before) != SettingsOf(target)) send_target({target});
  }
  for (const ControlTarget& before : targets_) {
    if (before.weight > 0 &&
        FindIn(controller.control_targets, &ControlTarget::control, before.control) == nullptr) {
      send_target({{.control = before.control}});
    }
  }
  for (const Setting& setting : controller.settings) {
    const Setting* before = FindIn(settings_, &Setting::channel, setting.channel);
    if (before == nullptr || before->value != setting.value)
      send_channel({setting.channel, setting.value});
  }
  for (const Setting& before : settings_) {
    if (FindIn(controller.settings, &Setting::channel, before.channel) == nullptr) {
      send_channel({before.channel});
    }
  }
  targets_ = controller.control_targets;
  settings_ = controller.settings;
}

void ClipsEncoder::Encode(const Encoding& encoding) {
  const Animator& animator = *encoding.creature.animator;
  EncodeBase(encoding, animator.base);
  EncodePhase(encoding, animator.base);
  EncodeActions(encoding, animator.actions);
  const std::vector<ClipFoot>& feet = encoding.creature.grounding->feet;
  feet_.resize(feet.size());
  for (int leg = 0; leg < std::ssize(feet); ++leg) {
    if (feet[leg].started) EncodeFoot(encoding, leg, feet[leg]);
  }
}

void ClipsEncoder::EncodeBase(const Encoding& encoding, const BasePlayer& base) {
  const double clock_s =
      base_.clock_s + base_.rate.value_or(1) * (encoding.world.time_s - TimeOf(base_stamp_));
  if (HasSameSettings(base, base_) &&
      (base.clips.empty() || std::abs(clock_s - base.clock_s) < kClips.time_s)) {
    return;
  }
  base_ = base;
  base_.pose.clear();
  base_.clock_s -= base.rate.value_or(1) * encoding.Since(encoding.now);
  base_stamp_ = encoding.now;
  BaseRecord record = {base_};
  encoding.Set({Kind::kBase}, kSimulators, record);
}

void ClipsEncoder::EncodePhase(const Encoding& encoding, const BasePlayer& base) {
  if (base.clips.empty()) return last_phase_.reset();
  const float before = std::exchange(last_phase_, base.phase).value_or(base.phase);
  const float guess = phase_.phase + phase_.cycles_per_s * encoding.Since(phase_stamp_);
  if (phase_stamp_ >= 0 && std::abs(std::remainder(guess - base.phase, 1.0f)) < kClips.phase)
    return;
  phase_.cycles_per_s = std::remainder(base.phase - before, 1.0f) / encoding.dt_s;
  phase_.phase = base.phase - phase_.cycles_per_s * encoding.Since(encoding.now);
  phase_stamp_ = encoding.now;
  encoding.Set({Kind::kPhase}, kByPlans, phase_);
}

void ClipsEncoder::EncodeActions(const Encoding& encoding,
                                 const std::vector<ActionPlayer>& actions) {
  const auto send = [&](ActionRecord record) {
    encoding.Set({Kind::kAction, record.action.slot}, kSimulators, record);
  };
  std::erase_if(actions_, [&](const SentAction& sent) {
    const ActionPlayer& was = sent.player;
    if (FindIn(actions, &ActionPlayer::slot, was.slot) != nullptr) return false;
    send({{.slot = was.slot, .blend_s = was.blend_s}});
    return true;
  });
  for (const ActionPlayer& action : actions) {
    auto sent = std::ranges::find(actions_, action.slot,
                                  [](const SentAction& of) { return of.player.slot; });
    if (sent == actions_.end()) {
      sent = actions_.emplace(sent);
    } else if (SettingsOf(sent->player) == SettingsOf(action) &&
               std::abs(ClipTimeAfter(sent->player, encoding.Since(sent->stamp)) - action.time_s) <
                   kClips.time_s * Max(action.rate, 1)) {
      continue;
    }
    *sent = {action, encoding.now};
    if (!action.ended) sent->player.time_s -= action.rate * encoding.Since(encoding.now);
    send({sent->player});
  }
}

void ClipsEncoder::EncodeFoot(const Encoding& encoding, int leg, const ClipFoot& foot) {
  const float leg_m = encoding.creature.body.leg_m;
  const Foothold hold = ToLocal(encoding.world.platforms, foot.hold);
  if (const std::optional<ClipFootPlan>& sent = feet_[leg];
      sent && sent->down == foot.down && !encoding.cut) {
    const float most_m = kClips.height_units * encoding.unit_m;
    const Vec3 moved_m = Offset(sent->hold.point_m, hold.point_m);
    const bool same_plane =
        sent->hold.platform == hold.platform && std::abs(moved_m.dot(hold.normal)) < most_m &&
        (sent->hold.normal - hold.normal).norm() * kClips.landing_legs * leg_m < most_m &&
        std::abs(sent->hold.shift_m - hold.shift_m) < most_m &&
        std::abs(sent->clearance_m - foot.clearance_m) < 2 * most_m;
    if (foot.down ? !HasMoved(sent->hold, hold, kClips.planted_units * encoding.unit_m, leg_m)
                  : same_plane) {
      return;
    }
  }
  ClipFootRecord record = {leg,
                           foot.since_s - encoding.Since(encoding.now),
                           {foot.down, 0, hold, foot.swing_s, foot.clearance_m}};
  encoding.Set({Kind::kClipFoot, leg}, kByPlans, record, hold.platform);
  feet_[leg] = record.plan;
}

}  // namespace footfall::replication
