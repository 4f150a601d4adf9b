#include "core/replication/format/input_records.h"

#include <algorithm>
#include <cmath>

#include "core/replication/format/walk_records.h"

namespace footfall::replication {
namespace {

// Most settings are at their defaults.
void CodeSetting(Coder& coder, float& value, float usual, float least, float most) {
  if (coder.If(value == usual)) {
    value = usual;
  } else {
    coder.Exact(value, least, most);
  }
}

void CodeSize(Coder& coder, auto& list, size_t most) {
  size_t size = list.size();
  coder.Count(size, 0, most);
  list.resize(size);
}

// A mask of every joint comes back empty.
void CodeMask(Coder& coder, BoneMask& mask) {
  if (std::ranges::count(mask.joints, 0) == 0) mask.joints.clear();
  CodeSize(coder, mask.joints, kMaxJoints);
  for (char& has : mask.joints) has = static_cast<char>(coder.If(has != 0));
}

}  // namespace

void StyleRecord::Code(Coder& coder) {
  CodeSetting(coder, style.height, 1, 0.3f, 1.2f);
  CodeSetting(coder, style.stride, 1, 0.3f, 2);
  CodeSetting(coder, style.lift, 1, 0, 4);
  CodeSetting(coder, style.bob, 1, 0, 4);
  coder.Enum(style.gait, Gait::kTripod);
  CodeSize(coder, style.lameness, kMaxLegs);
  for (float& lameness : style.lameness) CodeSetting(coder, lameness, 0, 0, 1);
  coder.Enum(detail, DetailLevel::kSteps);
}

void ControlRecord::Code(Coder& coder) {
  CodeIndex(coder, target.control);
  coder.Real(target.easing.left_s, 1e-3f, 9, kMaxEaseS);
  CodeSetting(coder, target.weight, 1, 0, 1);
  coder.Flag(target.has_position);
  if (target.has_position) {
    coder.Enum(target.position_space, Space::kWorld);
    coder.Position(target.position_m, coder.unit_m);
  }
  coder.Flag(target.has_rotation);
  if (target.has_rotation) {
    coder.Enum(target.rotation_space, Space::kWorld);
    coder.Turn(target.rotation, 11);
  }
}

void FlinchRecord::Code(Coder& coder) {
  CodeIndex(coder, flinch.bone);
  coder.Real(flinch.push_m.value, coder.unit_m, 5, 2 * kMaxLegM);
  coder.Real(flinch.push_m.velocity, 16 * coder.unit_m, 6, kMaxSpeedMps);
}

void ChannelRecord::Code(Coder& coder) {
  constexpr float kMost = std::numeric_limits<float>::max();
  CodeIndex(coder, channel);
  if (coder.Present(value)) coder.Exact(*value, -kMost, kMost);
}

void BaseRecord::Code(Coder& coder) {
  CodeSize(coder, base.clips, kMaxBaseClips);
  for (BasePlayer::Entry& entry : base.clips) {
    coder.Bits(entry.ref.hash, 64);
    CodeSetting(coder, entry.speed_mps, 0, 0, kMaxSpeedMps);
  }
  if (coder.Present(base.rate)) CodeSetting(coder, *base.rate, 1, 0, kMaxPlayRate);
  coder.Flag(base.locks_feet);
  CodeMask(coder, base.mask);
  CodeSetting(coder, base.blend_s, BaseLayer().blend_s, 0, kMaxEaseS);
  Point clock(base.clock_s, 0, 0);
  coder.Position(clock, 1e-3);
  base.clock_s = clock.x();
}

void ActionRecord::Code(Coder& coder) {
  CodeIndex(coder, action.slot);
  CodeSetting(coder, action.blend_s, Action().blend_s, 0, kMaxEaseS);
  if (!coder.If(action.ref.hash != 0)) return;
  coder.Bits(action.ref.hash, 64);
  coder.Real(action.time_s, 5e-4f, 7, kMaxClipS);
  CodeSetting(coder, action.rate, 1, 0, kMaxPlayRate);
  CodeSetting(coder, action.weight, 1, 0, 1);
  coder.Enum(action.ending, Ending::kHold);
  coder.Flag(action.additive);
  coder.Flag(action.lets_go);
  CodeMask(coder, action.mask);
}

float ClipTimeAfter(const ActionPlayer& action, float seconds) {
  const float time_s = action.time_s + action.rate * seconds;
  const float duration_s = action.ref.clip->duration_s;
  const bool loops = action.ending == Ending::kLoop && duration_s > 0;
  return loops ? std::fmod(time_s, duration_s) : std::min(time_s, duration_s);
}

void PhaseRecord::Code(Coder& coder) {
  coder.Cycles(phase, 11);
  coder.Real(cycles_per_s, 1.0f / 1024, 11, 1000);
}

}  // namespace footfall::replication
