#include "core/layers/check_layers.h"

#include <string>

#include "core/check_numbers.h"
#include "core/layers/clip.h"
#include "core/world/outputs.h"

namespace footfall {
namespace {

absl::Status CheckPlayable(const Clip* clip, const Rig& rig) {
  if (clip == nullptr) return FieldError("clip", "not set");
  if (clip->frames.empty()) {
    return FieldError("clip", "\"", clip->name, "\" is a server's summary; use BuildClip's");
  }
  return clip->rig == rig.id ? absl::OkStatus()
                             : FieldError("clip", "\"", clip->name, "\" was built for another rig");
}

absl::Status CheckMask(const std::string& field, const JointMask& mask, const Rig& rig) {
  for (const auto& [list, names] :
       {std::pair{".joints", &mask.joints}, {".except", &mask.except}}) {
    FOOTFALL_RETURN_IF_ERROR(CheckCount(field + list, names->size(), kMaxJoints));
    for (size_t i = 0; i < names->size(); ++i) {
      const absl::Status found = FindJoint(rig.skeleton, (*names)[i]).status();
      if (!found.ok()) return FieldError(absl::StrCat(field, list, "[", i, "]"), found.message());
    }
  }
  return absl::OkStatus();
}

absl::Status CheckBaseClip(const BaseClip& entry, const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(CheckPlayable(entry.clip.get(), rig));
  return InRange("speed_mps", entry.speed_mps.value_or(0), 0.0f, kMaxSpeedMps);
}

absl::Status CheckBase(const BaseLayer& base, const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("base.clips", base.clips.size(), kMaxBaseClips));
  if (base.takes_poses && !base.clips.empty()) {
    return FieldError("base.takes_poses", "a base plays clips or takes poses, not both");
  }
  for (size_t i = 0; i < base.clips.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("base.clips", i, CheckBaseClip(base.clips[i], rig)));
  }
  FOOTFALL_RETURN_IF_ERROR(InRange("base.rate", base.rate.value_or(1), 0.0f, kMaxPlayRate));
  FOOTFALL_RETURN_IF_ERROR(InRange("base.blend_s", base.blend_s, 0.0f, kMaxEaseS));
  return CheckMask("base.mask", base.mask, rig);
}

absl::Status CheckPose(const std::vector<float>& pose, const Rig& rig) {
  const size_t floats = rig.skeleton.joints.size() * kFloatsPerJoint;
  if (pose.size() != floats) {
    return FieldError("pose", pose.size(), " floats, but ", rig.skeleton.size(), " joints take ",
                      floats);
  }
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    const float* const at = &pose[joint * kFloatsPerJoint];
    absl::Status status = CheckHasLength("rotation", Eigen::Vector4f(at[0], at[1], at[2], at[3]));
    status.Update(AllWithin("translation", Vec3(at[4], at[5], at[6]), kMaxCoordinateM));
    if (!status.ok())
      return FieldError("pose", "\"", rig.skeleton.joints[joint].name, "\": ", status.message());
  }
  return absl::OkStatus();
}

absl::Status CheckAction(const Action& action, const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(InRange("slot", action.slot, 0, kActionSlots - 1));
  FOOTFALL_RETURN_IF_ERROR(InRange("blend_s", action.blend_s, 0.0f, kMaxEaseS));
  if (action.clip == nullptr) return absl::OkStatus();
  FOOTFALL_RETURN_IF_ERROR(CheckPlayable(action.clip.get(), rig));
  FOOTFALL_RETURN_IF_ERROR(
      InRange("start_s", action.start_s.value_or(0), 0.0f, action.clip->duration_s));
  FOOTFALL_RETURN_IF_ERROR(InRange("rate", action.rate, 0.0f, kMaxPlayRate));
  FOOTFALL_RETURN_IF_ERROR(InRange("weight", action.weight, 0.0f, 1.0f));
  return CheckMask("mask", action.mask, rig);
}

absl::Status CheckHandover(const Handover& handover, const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(InRange("blend_s", handover.blend_s, 0.0f, kMaxEaseS));
  return CheckMask("mask", handover.mask, rig);
}

}  // namespace

absl::Status CheckLayers(const CreatureInput& input, const Rig& rig) {
  if (input.base) FOOTFALL_RETURN_IF_ERROR(CheckBase(*input.base, rig));
  if (!input.pose.empty()) FOOTFALL_RETURN_IF_ERROR(CheckPose(input.pose, rig));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("actions", input.actions.size(), kActionSlots));
  for (size_t i = 0; i < input.actions.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("actions", i, CheckAction(input.actions[i], rig)));
  }
  FOOTFALL_RETURN_IF_ERROR(CheckCount("handovers", input.handovers.size(), kMaxHandovers));
  for (size_t i = 0; i < input.handovers.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("handovers", i, CheckHandover(input.handovers[i], rig)));
  }
  return absl::OkStatus();
}

}  // namespace footfall
