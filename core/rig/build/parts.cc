#include "core/rig/build/parts.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

std::string Element(const std::string& field, size_t index) {
  return absl::StrCat(field, "[", index, "]");
}

class PartFinder {
 public:
  explicit PartFinder(const Skeleton& skeleton)
      : skeleton_(skeleton), leg_fields_(skeleton.joints.size()) {}

  // An empty name is no joint.
  absl::StatusOr<int> One(const std::string& field, const std::string& name) const {
    if (name.empty()) return kNoJoint;
    absl::StatusOr<int> joint = FindJoint(skeleton_, name);
    if (!joint.ok()) return FieldError(field, joint.status().message());
    if (!leg_fields_[*joint].empty()) {
      return FieldError(field, "\"", name, "\" is already part of ", leg_fields_[*joint]);
    }
    return joint;
  }

  absl::StatusOr<std::vector<int>> Many(const std::string& field,
                                        const std::vector<std::string>& names) const {
    if (names.size() > skeleton_.joints.size()) {
      return FieldError(field, "it lists more joints than the skeleton has");
    }
    std::vector<int> joints;
    for (size_t i = 0; i < names.size(); ++i) {
      if (names[i].empty()) return FieldError(Element(field, i), "the name is empty");
      FOOTFALL_ASSIGN_OR_RETURN(joints.emplace_back(), One(Element(field, i), names[i]));
    }
    return joints;
  }

  absl::StatusOr<std::vector<int>> Chain(const std::string& field,
                                         const std::vector<std::string>& names) const {
    FOOTFALL_ASSIGN_OR_RETURN(std::vector<int> joints, Many(field, names));
    for (size_t i = 1; i < joints.size(); ++i) {
      if (joints[i] == joints[i - 1] || !IsUnder(skeleton_, joints[i], joints[i - 1])) {
        return FieldError(Element(field, i), "\"", names[i], "\" is not under \"", names[i - 1],
                          "\"");
      }
    }
    return joints;
  }

  absl::StatusOr<std::vector<std::vector<int>>> Chains(const std::string& field,
                                                       const std::vector<ChainSpec>& specs,
                                                       size_t least_joints) const {
    if (specs.size() > kMaxChains) return FieldError(field, "more than ", kMaxChains);
    std::vector<std::vector<int>> chains;
    for (size_t i = 0; i < specs.size(); ++i) {
      const std::string joints = Element(field, i) + ".joints";
      if (specs[i].joints.size() < least_joints) {
        return FieldError(joints, "it needs at least ", least_joints);
      }
      FOOTFALL_ASSIGN_OR_RETURN(chains.emplace_back(), Chain(joints, specs[i].joints));
    }
    return chains;
  }

  // No other part may use the leg's joints afterwards.
  absl::StatusOr<LegParts> Leg(const std::string& field, const LegSpec& spec) {
    LegParts leg;
    FOOTFALL_ASSIGN_OR_RETURN(leg.joints,
                              spec.stretchy ? BoneAndFoot(field, spec) : HipToFoot(field, spec));
    FOOTFALL_ASSIGN_OR_RETURN(leg.twists, Many(field + ".twist_joints", spec.twist_joints));
    FOOTFALL_ASSIGN_OR_RETURN(leg.toe, One(field + ".toe", spec.toe));
    FOOTFALL_ASSIGN_OR_RETURN(leg.detached_foot, One(field + ".detached_foot", spec.detached_foot));
    FOOTFALL_RETURN_IF_ERROR(CheckDirection(field + ".knee_direction", spec.knee_direction));
    FOOTFALL_RETURN_IF_ERROR(CheckFoot(field, leg));
    for (const auto& joints : {leg.joints, leg.twists, {leg.toe, leg.detached_foot}}) {
      for (const int joint : joints) {
        if (joint != kNoJoint) leg_fields_[joint] = field;
      }
    }
    return leg;
  }

 private:
  // A detached foot may end the list, wherever it hangs.
  absl::StatusOr<std::vector<int>> HipToFoot(const std::string& field, const LegSpec& spec) const {
    const std::vector<std::string>& names = spec.joints;
    if (names.empty()) return FieldError(field + ".joints", "list them from the hip to the foot");
    if (names.size() == 1 || names.back() != spec.detached_foot) {
      return Chain(field + ".joints", names);
    }
    FOOTFALL_RETURN_IF_ERROR(Chain(field + ".joints", {names.begin(), names.end() - 1}).status());
    FOOTFALL_ASSIGN_OR_RETURN(std::vector<int> joints, Many(field + ".joints", names));
    if (IsUnder(skeleton_, joints[joints.size() - 2], joints.back())) {
      return FieldError(field + ".detached_foot", "the leg hangs from it");
    }
    return joints;
  }

  // A child of a bone that scales along one axis is sheared as it turns, and no scale of its own
  // can undo that.
  absl::StatusOr<std::vector<int>> BoneAndFoot(const std::string& field,
                                               const LegSpec& spec) const {
    FOOTFALL_ASSIGN_OR_RETURN(std::vector<int> joints, Many(field + ".joints", spec.joints));
    if (joints.size() != 2 || joints[0] == joints[1]) {
      return FieldError(field + ".joints", "a stretchy leg has two: its bone and its foot");
    }
    if (IsUnder(skeleton_, joints[1], joints[0])) {
      return FieldError(field + ".joints[1]", "\"", spec.joints[1], "\" hangs from \"",
                        spec.joints[0],
                        "\" and would stretch with it; hang it from the body or the root");
    }
    if (IsUnder(skeleton_, joints[0], joints[1])) {
      return FieldError(field + ".joints[0]", "the bone hangs from its foot; list the bone first");
    }
    if (!spec.detached_foot.empty()) {
      return FieldError(field + ".detached_foot", "a stretchy leg's foot is free already");
    }
    if (!spec.twist_joints.empty()) {
      return FieldError(field + ".twist_joints", "a stretchy leg has none");
    }
    return joints;
  }

  absl::Status CheckFoot(const std::string& field, const LegParts& leg) const {
    const auto below = [&](int joint, int top) {
      return top != kNoJoint && joint != top && IsUnder(skeleton_, joint, top);
    };
    if (leg.toe != kNoJoint && !below(leg.toe, leg.joints.back()) &&
        !below(leg.toe, leg.detached_foot)) {
      return FieldError(field + ".toe", "it is not under the leg's foot");
    }
    if (leg.detached_foot == leg.joints.front() ||
        std::count(leg.joints.begin(), leg.joints.end() - 1, leg.detached_foot) > 0) {
      return FieldError(field + ".detached_foot", "it is one of the leg's own joints");
    }
    for (size_t i = 0; i < leg.twists.size(); ++i) {
      const int twist = leg.twists[i];
      if (!below(twist, leg.joints.front()) || IsUnder(skeleton_, twist, leg.joints.back())) {
        return FieldError(Element(field + ".twist_joints", i),
                          "it is not between the hip and the foot");
      }
    }
    return absl::OkStatus();
  }

  const Skeleton& skeleton_;
  std::vector<std::string> leg_fields_;  // For each joint, the leg that has it.
};

// What the simulation places must not be moved again by a scale or a free foot above it.
absl::Status CheckNothingHangsFrom(size_t stretchy, const Skeleton& skeleton, const Parts& parts) {
  std::vector<int> placed = {parts.body, parts.head};
  for (size_t i = 0; i < parts.legs.size(); ++i) {
    const LegParts& leg = parts.legs[i];
    if (i != stretchy)
      placed.insert(placed.end(), {leg.joints.front(), leg.joints.back(), leg.detached_foot});
  }
  for (const int top : parts.legs[stretchy].joints) {
    for (const int joint : placed) {
      if (joint == kNoJoint || !IsUnder(skeleton, joint, top)) continue;
      return FieldError(Element("legs", stretchy) + ".joints", "\"", skeleton.joints[joint].name,
                        "\" hangs from this stretchy leg");
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<int> TrunkAndHips(const Parts& parts) {
  std::vector<int> joints = parts.spine;
  joints.push_back(parts.body);
  for (const LegParts& leg : parts.legs) joints.push_back(leg.joints.front());
  return joints;
}

absl::StatusOr<Parts> FindParts(const Skeleton& skeleton, const RigSpec& spec) {
  if (spec.legs.size() > kMaxLegs) return FieldError("legs", "more than ", kMaxLegs);
  PartFinder find(skeleton);
  Parts parts;
  FOOTFALL_ASSIGN_OR_RETURN(parts.translating,
                            find.Many("layers.translating_joints", spec.layers.translating_joints));
  for (size_t i = 0; i < spec.legs.size(); ++i) {
    FOOTFALL_ASSIGN_OR_RETURN(parts.legs.emplace_back(),
                              find.Leg(Element("legs", i), spec.legs[i]));
  }
  FOOTFALL_ASSIGN_OR_RETURN(parts.body, find.One("body", spec.body));
  FOOTFALL_ASSIGN_OR_RETURN(parts.head, find.One("head", spec.head));
  FOOTFALL_ASSIGN_OR_RETURN(parts.spine, find.Chain("spine", spec.spine));
  FOOTFALL_ASSIGN_OR_RETURN(parts.neck, find.Chain("neck", spec.neck));
  FOOTFALL_ASSIGN_OR_RETURN(parts.eyes, find.Many("eyes", spec.eyes));
  FOOTFALL_ASSIGN_OR_RETURN(parts.arms, find.Chains("arms", spec.arms, 2));
  FOOTFALL_ASSIGN_OR_RETURN(parts.ears, find.Chains("ears", spec.ears, 1));
  FOOTFALL_ASSIGN_OR_RETURN(parts.tails, find.Chains("tails", spec.tails, 1));
  for (size_t i = 0; i < spec.legs.size(); ++i) {
    if (spec.legs[i].stretchy) FOOTFALL_RETURN_IF_ERROR(CheckNothingHangsFrom(i, skeleton, parts));
  }
  return parts;
}

}  // namespace footfall
