#include "client/cli/bench/bench_models.h"

#include <initializer_list>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Adds the joints `stem`_1, `stem`_2 and so on, each at its offset from the one before and with a
// little skin around it.
void AddJointChain(Skeleton& skeleton, int parent, const std::string& stem,
                   std::initializer_list<Vec3> offsets_m) {
  constexpr float kSkinM = 0.008f;
  for (int number = 1; const Vec3& offset_m : offsets_m) {
    Joint& joint = skeleton.joints.emplace_back(
        Joint{absl::StrCat(stem, "_", number++), parent, {.translation = offset_m}});
    for (int axis = 0; axis < 3; ++axis) {
      joint.skin_local.emplace_back(kSkinM * Vec3::Unit(axis));
      joint.skin_local.emplace_back(-kSkinM * Vec3::Unit(axis));
    }
    parent = skeleton.size() - 1;
  }
}

// The biped's arms lie along X with the palms down, and no joint of it is turned.
void AddFingers(Skeleton& skeleton) {
  for (int wrist = 0, count = skeleton.size(); wrist < count; ++wrist) {
    const Joint hand = skeleton.joints[wrist];
    if (!hand.name.starts_with("wrist")) continue;
    const Vec3 outward(hand.rest_local.translation.x() > 0 ? 1 : -1, 0, 0);
    for (int finger = 0; finger < 4; ++finger) {
      const Vec3 knuckle_m = 0.08f * outward + Vec3(0, 0, 0.018f * (1.5f - finger));
      AddJointChain(skeleton, wrist, absl::StrCat(hand.name, "_finger", finger + 1),
                    {knuckle_m, 0.035f * outward, 0.025f * outward});
    }
    const Vec3 thumb_m = 0.022f * (outward + Vec3::UnitZ());
    AddJointChain(skeleton, wrist, hand.name + "_thumb", {thumb_m, thumb_m, thumb_m});
  }
}

}  // namespace

absl::StatusOr<ModelAndSpec> LoadBenchModel(const std::string& path_or_name,
                                            const std::string& spec_path) {
  if (path_or_name != kFingeredBiped) return LoadModelAndSpec(path_or_name, spec_path);
  FOOTFALL_ASSIGN_OR_RETURN(ModelAndSpec loaded, LoadModelAndSpec("biped", spec_path));
  AddFingers(loaded.model.skeleton);
  return loaded;
}

}  // namespace footfall
