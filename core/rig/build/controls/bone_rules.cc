#include "core/rig/build/controls/bone_rules.h"

#include <algorithm>

#include "core/field_errors.h"
#include "core/math/plain.h"
#include "core/math/sort.h"
#include "core/math/trig.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kStraightestKneeRad = Radians(3);
constexpr float kTightestElbowRad = Radians(150);

float HalfSine(float radians) { return SinCos(radians / 2).sin; }

// The solver bends only the knee. The other joints keep the fold that the limb's own solver gave.
void SuggestLeg(const LegRig& leg, std::vector<BodyLink>& rules) {
  if (leg.limb.segment_count == 1) return;
  const Limb& limb = leg.limb;
  for (int i = 1; i < limb.segment_count; ++i) rules[leg.segments[i]].stiffness = 1;
  BodyLink& knee = rules[leg.segments[limb.knee]];
  const Vec3 axis = ToEigen(limb.pole).cross(ToEigen(limb.direction));
  knee.stiffness = 0;
  knee.hinged = true;
  knee.limit = TurnLimit{.axis = Plain(axis)};
  if (limb.segment_count > 2) return;
  const Vec3 upper = ToEigen(limb.segments[0].bone);
  const Vec3 lower = ToEigen(limb.segments[1].bone);
  const float bend_rad = Atan2(upper.cross(lower).dot(axis), upper.dot(lower));
  knee.limit->min_twist = HalfSine(kStraightestKneeRad - bend_rad);
}

std::vector<BodyLink> SuggestRules(const Catalogue& catalogue) {
  const PoseRig& pose_rig = catalogue.pose_rig;
  std::vector<BodyLink> rules;
  rules.reserve(pose_rig.size());
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    rules.push_back({.bone = bone,
                     .carrier = pose_rig.carriers[bone],
                     .idles = catalogue.rig.motion[catalogue.JointOf(bone)].idles});
  }
  for (const LegRig& leg : pose_rig.legs) SuggestLeg(leg, rules);
  if (!catalogue.body.upright) return rules;
  for (const ArmRig& arm : pose_rig.arms) {
    rules[arm.elbow].hinged = true;
    rules[arm.elbow].limit = TurnLimit{.centre = arm.elbow_hang,
                                       .axis = arm.elbow_axis,
                                       .min_twist = 0,
                                       .max_twist = HalfSine(kTightestElbowRad)};
  }
  return rules;
}

// Towards the first bone that it carries, or else on from its carrier.
Vec3 AxisOf(int bone, const PoseRig& pose_rig) {
  for (int child = bone + 1; child < pose_rig.size(); ++child) {
    const Vec3 offset = ToEigen(pose_rig.offsets[child]);
    if (pose_rig.carriers[child] == bone && !offset.isZero(0)) return offset.normalized();
  }
  const Vec3 offset = ToEigen(pose_rig.offsets[bone]);
  return offset.isZero(0) ? Vec3::UnitY() : offset.normalized();
}

absl::Status CheckBone(const BoneSpec& spec) {
  FOOTFALL_RETURN_IF_ERROR(CheckRange("stiffness", spec.stiffness, 0, 1));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("cone_deg", spec.cone_deg, 0, 180));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("twist_deg", spec.twist_deg, 0, 180));
  if (!spec.hinge) return absl::OkStatus();
  if (spec.cone_deg || spec.twist_deg)
    return FieldError("hinge", "a hinge has no cone and no twist");
  FOOTFALL_RETURN_IF_ERROR(CheckDirection("hinge.axis", spec.hinge->axis));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("hinge.min_deg", spec.hinge->min_deg, -180, 180));
  return CheckRange("hinge.max_deg", spec.hinge->max_deg, spec.hinge->min_deg, 180);
}

TurnLimit LimitOf(const BoneSpec& spec, int bone, const Catalogue& catalogue) {
  if (spec.hinge) {
    return {.axis = catalogue.InRootAxes(spec.hinge->axis),
            .min_twist = HalfSine(Radians(spec.hinge->min_deg)),
            .max_twist = HalfSine(Radians(spec.hinge->max_deg)),
            .max_swing = 0};
  }
  const float twist = HalfSine(Radians(spec.twist_deg.value_or(180)));
  return {.axis = Plain(AxisOf(bone, catalogue.pose_rig)),
          .min_twist = -twist,
          .max_twist = twist,
          .max_swing = HalfSine(Radians(spec.cone_deg.value_or(180)))};
}

absl::Status DeclareRule(const BoneSpec& spec, Catalogue& catalogue, std::vector<bool>& declared,
                         std::vector<BodyLink>& rules) {
  FOOTFALL_ASSIGN_OR_RETURN(const int bone, catalogue.FindBone("joint", spec.joint));
  FOOTFALL_RETURN_IF_ERROR(CheckBone(spec));
  if (declared[bone]) return FieldError("joint", "\"", spec.joint, "\" is listed twice");
  declared[bone] = true;
  BodyLink& link = rules[bone];
  if (spec.stiffness) link.stiffness = *spec.stiffness;
  if (!spec.hinge && !spec.cone_deg && !spec.twist_deg) return absl::OkStatus();
  link.hinged = spec.hinge.has_value();
  link.limit = LimitOf(spec, bone, catalogue);
  catalogue.pose_rig.handles.full_body.limits.push_back({bone, *link.limit});
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<BodyLink>> FindBoneRules(Catalogue& catalogue) {
  std::vector<BodyLink> rules = SuggestRules(catalogue);
  std::vector<bool> declared(rules.size());
  const std::vector<BoneSpec>& specs = catalogue.rig.spec.full_body.bones;
  for (size_t i = 0; i < specs.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("full_body.bones", i, DeclareRule(specs[i], catalogue, declared, rules)));
  }
  StableSort(catalogue.pose_rig.handles.full_body.limits, {}, &BoneLimit::bone);
  return rules;
}

}  // namespace footfall
