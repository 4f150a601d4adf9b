#include "core/rig/hitboxes/build_hitboxes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/field_errors.h"
#include "core/rig/hitboxes/bare_bones.h"
#include "core/rig/hitboxes/skin_fit.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kMinHitboxRadiusLegs = 0.005f;  // Skin may be a single line.
constexpr float kMaxHitboxLength = 1e6;

using HitboxByJoint = std::vector<std::optional<Hitbox>>;

// A caller may send only the skin that soles and palms are measured on.
bool HasSkinBeyondLimbs(const Skeleton& skeleton, const Parts& parts) {
  std::vector<int> tops;
  for (const LegParts& leg : parts.legs) {
    tops.push_back(leg.joints.front());
    if (leg.detached_foot != kNoJoint) tops.push_back(leg.detached_foot);
  }
  for (const std::vector<int>& arm : parts.arms) tops.push_back(arm.front());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const auto carries_it = [&](int top) { return IsUnder(skeleton, joint, top); };
    if (!skeleton.joints[joint].skin_local.empty() && std::ranges::none_of(tops, carries_it)) {
      return true;
    }
  }
  return false;
}

// Nothing if the joint's scale leaves no way back into its space.
std::optional<Hitbox> InJointSpace(const Rest& rest, int joint, const Hitbox& in_model) {
  const Affine to_local = rest.model[joint].inverse();
  Hitbox local = {joint, to_local * in_model.start_m, to_local * in_model.end_m};
  local.radius_m = in_model.radius_m / local.RadiusScale(rest.model[joint].linear());
  const bool finite = local.start_m.allFinite() && local.end_m.allFinite();
  return finite && std::isnormal(local.radius_m) ? std::optional(local) : std::nullopt;
}

// The fit is in the root's frame, where a joint's uneven scale does not distort the skin.
HitboxByJoint FitHitboxes(const Rest& rest, const Parts& parts, float leg_length) {
  const Skeleton& skeleton = *rest.skeleton;
  HitboxByJoint fitted = HasSkinBeyondLimbs(skeleton, parts) ? HitboxByJoint(skeleton.size())
                                                             : FleshOut(rest, parts, leg_length);
  const HitboxByJoint on_skin = FitToSkin(rest, parts, leg_length);
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    std::optional<Hitbox>& capsule = fitted[joint];
    if (on_skin[joint]) capsule = on_skin[joint];
    if (!capsule) continue;
    capsule->radius_m = std::max(capsule->radius_m, kMinHitboxRadiusLegs * leg_length);
    capsule = InJointSpace(rest, joint, *capsule);
  }
  return fitted;
}

absl::Status CheckHitboxNumbers(const HitboxSpec& spec) {
  for (const auto& [field, end] : {std::pair{"start_m", spec.start_m}, {"end_m", spec.end_m}}) {
    if (end && !(end->array().abs() <= kMaxHitboxLength).all()) {
      return FieldError(field, "not finite, or over ", kMaxHitboxLength);
    }
  }
  if (spec.radius_m && !(*spec.radius_m > 0 && *spec.radius_m <= kMaxHitboxLength)) {
    return FieldError("radius_m", "must be above 0, and at most ", kMaxHitboxLength);
  }
  if (spec.omit && (spec.start_m || spec.end_m || spec.radius_m)) {
    return FieldError("omit", "a joint that is left out takes no ends or radius");
  }
  return absl::OkStatus();
}

// The fitted capsules, and what the spec has made of them so far.
class HitboxEditor {
 public:
  HitboxEditor(const Skeleton& skeleton, HitboxByJoint fitted)
      : skeleton_(skeleton), fitted_(std::move(fitted)), fates_(fitted_.size(), Fate::kFitted) {}

  absl::Status Apply(const HitboxSpec& spec) {
    const absl::StatusOr<int> joint = FindJoint(skeleton_, spec.joint);
    if (!joint.ok()) return FieldError("joint", joint.status().message());
    FOOTFALL_RETURN_IF_ERROR(CheckHitboxNumbers(spec));
    const Fate fate = spec.omit ? Fate::kOmitted : Fate::kGiven;
    if (const Fate was = std::exchange(fates_[*joint], fate); was != Fate::kFitted && was != fate) {
      return FieldError("joint", "\"", spec.joint, "\" is both left out and given a capsule");
    }
    if (spec.omit) return absl::OkStatus();
    if (!fitted_[*joint] && !spec.radius_m) {
      return FieldError("radius_m", "needed, since \"", spec.joint, "\" has no fitted capsule");
    }
    const Hitbox fitted = fitted_[*joint].value_or(Hitbox());
    given_.push_back({*joint, spec.start_m.value_or(fitted.start_m),
                      spec.end_m.value_or(fitted.end_m), spec.radius_m.value_or(fitted.radius_m)});
    return absl::OkStatus();
  }

  std::vector<Hitbox> All() const {
    std::vector<Hitbox> all = given_;
    for (const std::optional<Hitbox>& fitted : fitted_) {
      if (fitted && fates_[fitted->joint] == Fate::kFitted) all.push_back(*fitted);
    }
    std::ranges::stable_sort(all, {}, &Hitbox::joint);
    return all;
  }

 private:
  enum class Fate { kFitted, kGiven, kOmitted };

  const Skeleton& skeleton_;
  HitboxByJoint fitted_;
  std::vector<Fate> fates_;
  std::vector<Hitbox> given_;
};

}  // namespace

absl::StatusOr<std::vector<Hitbox>> BuildHitboxes(const Rest& rest, const Parts& parts,
                                                  float leg_length,
                                                  const std::vector<HitboxSpec>& given) {
  if (given.size() > kMaxHitboxSpecs) return FieldError("hitboxes", "more than ", kMaxHitboxSpecs);
  HitboxEditor editor(*rest.skeleton, FitHitboxes(rest, parts, leg_length));
  for (size_t i = 0; i < given.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("hitboxes", i, editor.Apply(given[i])));
  }
  return editor.All();
}

}  // namespace footfall
