#include "proto/wire/layers.h"

#include <string>
#include <utility>
#include <vector>

#include "core/layers/clip.h"
#include "core/status_macros.h"
#include "core/world/outputs.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

static_assert(WireEnum<v1::Ending>(Ending::kHold) == v1::Ending_MAX);

void WriteMask(const JointMask& mask, v1::JointMask& out) {
  for (const std::string& name : mask.joints) out.add_joints(AsText(name));
  for (const std::string& name : mask.except) out.add_except_joints(AsText(name));
}

absl::Status ReadJointNames(absl::string_view field, const Repeated<std::string>& given,
                            std::vector<std::string>& names) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount(field, given.size(), kMaxJoints));
  for (const std::string& name : given) {
    FOOTFALL_RETURN_IF_ERROR(CheckLength(field, name, kMaxJointNameBytes));
    names.push_back(name);
  }
  return absl::OkStatus();
}

absl::Status ReadMask(const v1::JointMask& message, JointMask& mask) {
  FOOTFALL_RETURN_IF_ERROR(ReadJointNames("mask.joints", message.joints(), mask.joints));
  return ReadJointNames("mask.except_joints", message.except_joints(), mask.except);
}

void WriteBase(const BaseLayer& base, v1::BaseLayer& out) {
  for (const BaseClip& entry : base.clips) {
    v1::BaseClip& message = *out.add_clips();
    if (entry.clip) message.set_clip(entry.clip->id);
    if (entry.speed_mps) message.set_speed_mps(*entry.speed_mps);
  }
  out.set_takes_poses(base.takes_poses);
  if (base.rate) out.set_rate(*base.rate);
  out.set_locks_feet(base.locks_feet);
  WriteMask(base.mask, *out.mutable_mask());
  out.set_blend_s(base.blend_s);
}

absl::Status ReadClipId(uint64_t id, FindClip find_clip, std::shared_ptr<const Clip>& clip) {
  absl::StatusOr<std::shared_ptr<const Clip>> found = find_clip(id);
  if (!found.ok()) return WithPrefix("clip: ", found.status());
  clip = *std::move(found);
  return absl::OkStatus();
}

absl::Status ReadBase(const v1::BaseLayer& message, FindClip find_clip, BaseLayer& base) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("clips", message.clips_size(), kMaxBaseClips));
  for (int i = 0; const v1::BaseClip& given : message.clips()) {
    BaseClip& entry = base.clips.emplace_back();
    entry.speed_mps = OptionalIf(given.has_speed_mps(), given.speed_mps());
    FOOTFALL_RETURN_IF_ERROR(InItem("clips", i++, ReadClipId(given.clip(), find_clip, entry.clip)));
  }
  base.takes_poses = message.takes_poses();
  if (message.has_rate()) base.rate = message.rate();
  if (message.has_locks_feet()) base.locks_feet = message.locks_feet();
  if (message.has_blend_s()) base.blend_s = message.blend_s();
  return ReadMask(message.mask(), base.mask);
}

void WriteAction(const Action& action, v1::Action& out) {
  out.set_slot(action.slot);
  if (action.clip) out.set_clip(action.clip->id);
  if (action.start_s) out.set_start_s(*action.start_s);
  out.set_rate(action.rate);
  out.set_weight(action.weight);
  out.set_ending(WireEnum<v1::Ending>(action.ending));
  WriteMask(action.mask, *out.mutable_mask());
  out.set_additive(action.additive);
  out.set_lets_go(action.lets_go);
  out.set_blend_s(action.blend_s);
}

absl::Status ReadAction(const v1::Action& message, FindClip find_clip, Action& action) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("ending", message.ending(), 0, v1::Ending_MAX));
  if (message.clip() != 0) {
    FOOTFALL_RETURN_IF_ERROR(ReadClipId(message.clip(), find_clip, action.clip));
  }
  action.slot = message.slot();
  if (message.has_start_s()) action.start_s = message.start_s();
  if (message.has_rate()) action.rate = message.rate();
  if (message.has_weight()) action.weight = message.weight();
  if (message.ending() != v1::ENDING_UNSPECIFIED)
    action.ending = CoreEnum<Ending>(message.ending());
  action.additive = message.additive();
  action.lets_go = message.lets_go();
  if (message.has_blend_s()) action.blend_s = message.blend_s();
  return ReadMask(message.mask(), action.mask);
}

void WriteHandover(const Handover& handover, v1::Handover& out) {
  WriteMask(handover.mask, *out.mutable_mask());
  out.set_to_game(handover.to_game);
  out.set_blend_s(handover.blend_s);
}

absl::StatusOr<Handover> ReadHandover(const v1::Handover& message) {
  Handover handover{.to_game = message.to_game()};
  if (message.has_blend_s()) handover.blend_s = message.blend_s();
  FOOTFALL_RETURN_IF_ERROR(ReadMask(message.mask(), handover.mask));
  return handover;
}

}  // namespace

void WriteLayers(const CreatureInput& input, v1::CreatureInput& out) {
  if (input.base) WriteBase(*input.base, *out.mutable_base());
  out.mutable_pose()->Assign(input.pose.begin(), input.pose.end());
  for (const Action& action : input.actions) WriteAction(action, *out.add_actions());
  for (const Handover& handover : input.handovers) WriteHandover(handover, *out.add_handovers());
}

absl::Status ReadLayers(const v1::CreatureInput& message, FindClip find_clip,
                        CreatureInput& input) {
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("pose", message.pose_size(), size_t{kFloatsPerJoint} * kMaxJoints));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("actions", message.actions_size(), kActionSlots));
  if (message.has_base()) {
    FOOTFALL_RETURN_IF_ERROR(
        WithPrefix("base.", ReadBase(message.base(), find_clip, input.base.emplace())));
  }
  input.pose.assign(message.pose().begin(), message.pose().end());
  for (int i = 0; const v1::Action& action : message.actions()) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("actions", i++, ReadAction(action, find_clip, input.actions.emplace_back())));
  }
  return ReadList("handovers", message.handovers(), kMaxHandovers, ReadHandover, input.handovers);
}

}  // namespace footfall
