#include "client/assets/import/leg_tips.h"

#include "absl/strings/str_format.h"
#include "core/rig/auto/axes.h"
#include "core/rig/auto/leg_tips.h"
#include "core/rig/auto/markers.h"

namespace footfall {

void AddLegTips(Model& model) {
  if (model.meshes.empty()) return;
  const Skeleton skeleton = auto_rig::WithMarkersDetached(model.skeleton);
  std::vector<std::string> doubts;
  const auto_rig::BodyAxes axes = *auto_rig::FindAxes(skeleton, {}, doubts);
  std::vector<auto_rig::LegTip> tips = auto_rig::FindLegTips(skeleton, axes.left(), axes.up);
  std::erase_if(tips, [](const auto_rig::LegTip& tip) { return tip.only_bone; });
  Skeleton tipped = auto_rig::WithLegTips(model.skeleton, tips);
  if (!ValidateSkeleton(tipped).ok()) return;  // It has no room for them, and walks without.
  model.skeleton = std::move(tipped);
  for (const auto_rig::LegTip& tip : tips) {
    model.warnings.push_back(absl::StrFormat(
        R"(the leg ends at "%s" without a foot, so "%s" is added)", tip.bone, tip.name));
  }
}

}  // namespace footfall
