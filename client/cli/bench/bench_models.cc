#include "client/cli/bench/bench_models.h"

#include <initializer_list>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Adds the joints `stem`_1, `stem`_2 and so on, each at its offset from the one before and with a
// little skin around it. Gives the last.
int AddJointChain(Skeleton& skeleton, int parent, const std::string& stem,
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
  return parent;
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

Skeleton SpiderSkeleton() {
  constexpr float kBodyHeightM = 0.2f;
  const Vec3 up = Vec3::UnitY();
  Skeleton skeleton = {{{.name = "root"}}};
  const int body = AddJointChain(skeleton, 0, "body", {kBodyHeightM * up});
  AddJointChain(skeleton, body, "tail", {{0, 0.02f, -0.14f}, {0, 0, -0.14f}});
  const int neck = AddJointChain(skeleton, body, "neck", {{0, 0.01f, 0.12f}});
  const int head = AddJointChain(skeleton, neck, "head", {{0, 0.01f, 0.06f}});
  for (const float side : {1.0f, -1.0f}) {
    const std::string prefix = side > 0 ? "left_" : "right_";
    AddJointChain(skeleton, head, prefix + "eye", {{0.025f * side, 0.02f, 0.04f}});
    for (int pair = 0; pair < 4; ++pair) {
      const float ahead = 1.5f - pair;
      const Vec3 outward = Vec3(side, 0, 0.7f * ahead).normalized();
      AddJointChain(skeleton, body, absl::StrCat(prefix, "leg", pair + 1),
                    {{0.07f * side, 0, 0.06f * ahead},
                     0.16f * outward + 0.14f * up,
                     0.17f * outward - 0.12f * up,
                     0.06f * outward - (kBodyHeightM + 0.02f) * up});
    }
  }
  return skeleton;
}

}  // namespace

absl::StatusOr<ModelAndSpec> LoadBenchModel(const std::string& path_or_name,
                                            const std::string& spec_path) {
  if (path_or_name != kFingeredBiped && path_or_name != kSpider) {
    return LoadModelAndSpec(path_or_name, spec_path);
  }
  FOOTFALL_ASSIGN_OR_RETURN(ModelAndSpec loaded, LoadModelAndSpec("biped", spec_path));
  if (path_or_name == kSpider) {
    loaded.model = {.name = kSpider, .skeleton = SpiderSkeleton()};
  } else {
    AddFingers(loaded.model.skeleton);
  }
  return loaded;
}

}  // namespace footfall
