#include "core/rig/build/hitboxes/build_hitboxes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/field_errors.h"
#include "core/math/sort.h"
#include "core/rig/build/hitboxes/bare_bones.h"
#include "core/rig/build/hitboxes/skin_fit.h"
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
  Hitbox local = {joint, to_local * in_model.start, to_local * in_model.end};
  local.radius = in_model.radius / local.RadiusScale(rest.model[joint].linear());
  const bool finite = local.start.allFinite() && local.end.allFinite();
  return finite && std::isnormal(local.radius) ? std::optional(local) : std::nullopt;
}

// The fit is in the root's frame, where a joint's uneven scale does not distort the skin.
HitboxByJoint FitHitboxes(const Rest& rest, const Parts& parts, float leg_length) {
  const Skeleton& skeleton = *rest.skeleton;
  HitboxByJoint fitted = HasSkinBeyondLimbs(skeleton, parts)
                             ? HitboxByJoint(skeleton.size())
                             : CapsulesForBareBones(rest, parts, leg_length);
  const HitboxByJoint on_skin = FitToSkin(rest, parts, leg_length);
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    std::optional<Hitbox>& capsule = fitted[joint];
    if (on_skin[joint]) capsule = on_skin[joint];
    if (!capsule) continue;
    capsule->radius = std::max(capsule->radius, kMinHitboxRadiusLegs * leg_length);
    capsule = InJointSpace(rest, joint, *capsule);
  }
  return fitted;
}

absl::Status CheckHitboxNumbers(const HitboxSpec& spec) {
  for (const auto& [field, end] : {std::pair{"start", spec.start}, {"end", spec.end}}) {
    if (end && !(end->array().abs() <= kMaxHitboxLength).all()) {
      return FieldError(field, "not finite, or over ", kMaxHitboxLength);
    }
  }
  if (spec.radius && !(*spec.radius > 0 && *spec.radius <= kMaxHitboxLength)) {
    return FieldError("radius", "must be above 0, and at most ", kMaxHitboxLength);
  }
  if (spec.omit && (spec.start || spec.end || spec.radius)) {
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
    if (!fitted_[*joint] && !spec.radius) {
      return FieldError("radius", "needed, since \"", spec.joint, "\" has no fitted capsule");
    }
    const Hitbox fitted = fitted_[*joint].value_or(Hitbox());
    given_.push_back({*joint, spec.start.value_or(fitted.start), spec.end.value_or(fitted.end),
                      spec.radius.value_or(fitted.radius)});
    return absl::OkStatus();
  }

  std::vector<Hitbox> All() const {
    std::vector<Hitbox> all = given_;
    for (const std::optional<Hitbox>& fitted : fitted_) {
      if (fitted && fates_[fitted->joint] == Fate::kFitted) all.push_back(*fitted);
    }
    StableSort(all, {}, &Hitbox::joint);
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
