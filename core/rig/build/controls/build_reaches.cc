#include <vector>

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/controls/build_handles.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr int kReachIterations = 16;
constexpr float kClearBowLengths = 0.02f;

// A joint that sits on the one before it has no bone to point, and is carried.
absl::StatusOr<std::vector<int>> FindChain(const ReachSpec& spec, const Catalogue& catalogue) {
  if (spec.joints.size() > kMaxReachJoints)
    return FieldError("joints", "more than ", kMaxReachJoints);
  std::vector<int> bones;
  for (size_t i = 0; i < spec.joints.size(); ++i) {
    const std::string field = absl::StrCat("joints[", i, "]");
    FOOTFALL_ASSIGN_OR_RETURN(const int bone, catalogue.FindFreeBone(field, spec.joints[i]));
    if (i > 0 && (bone == bones.back() || !catalogue.Carries(bones.back(), bone))) {
      return FieldError(field, "\"", spec.joints[i], "\" is not carried by \"", spec.joints[i - 1],
                        "\"");
    }
    if (i > 0 && catalogue.Coincide(bone, bones.back())) bones.pop_back();
    bones.push_back(bone);
  }
  if (bones.size() < 2) return FieldError("joints", "it needs at least 2 that are apart");
  return bones;
}

// The side that the chain bows to at rest. A straight one arches upwards, or else forwards.
Vec3 BowOf(const std::vector<int>& bones, const Catalogue& catalogue) {
  const Vec3 span = catalogue.PlaceOf(bones.back()) - catalogue.PlaceOf(bones.front());
  const Vec3 line = span.normalized();
  Vec3 bow = Vec3::Zero();
  for (const int bone : bones) {
    const Vec3 out = Across(catalogue.PlaceOf(bone) - catalogue.PlaceOf(bones.front()), line);
    if (out.norm() > bow.norm()) bow = out;
  }
  if (bow.norm() > kClearBowLengths * span.norm()) return bow.normalized();
  return Across(std::abs(line.y()) < 0.9f ? Vec3::UnitY() : Vec3::UnitZ(), line).normalized();
}

absl::Status DeclareReach(ReachSpec& spec, Catalogue& catalogue) {
  ReachRig reach = {.iterations = spec.iterations.value_or(kReachIterations)};
  FOOTFALL_RETURN_IF_ERROR(CheckRange("iterations", reach.iterations, 1, kMaxIterations));
  FOOTFALL_ASSIGN_OR_RETURN(reach.bones, FindChain(spec, catalogue));
  FOOTFALL_ASSIGN_OR_RETURN(reach.control,
                            catalogue.Declare(spec.name, ControlKind::kReach, reach.bones.back()));
  if (const std::optional<Vec3>& degrees = spec.end_rotation_deg) {
    for (const float angle : *degrees) {
      FOOTFALL_RETURN_IF_ERROR(CheckRange("end_rotation_deg", angle, -360, 360));
    }
    reach.end_rotation = Plain(Bank(Radians(degrees->z())) * Yaw(Radians(degrees->y())) *
                               Pitch(Radians(degrees->x())));
  }
  spec.iterations = reach.iterations;
  reach.bow = Plain(BowOf(reach.bones, catalogue));
  PoseRigHandles& handles = catalogue.pose_rig.handles;
  for (int bone = reach.bones.back(); bone != kNoBone; bone = catalogue.pose_rig.carriers[bone]) {
    handles.holders[bone].push_back(reach.control);
  }
  reach.before_legs = reach.bones.front() < catalogue.pose_rig.trunk_end;
  for (size_t leg = 0; leg < handles.legs.size(); ++leg) {
    const LimbRig& limb = handles.legs[leg];
    if (!catalogue.Carries(limb.upper, reach.bones.back())) continue;
    reach.before_legs = false;
    if (reach.bones.front() <= limb.end.bone)
      catalogue.handles.legs[leg].effectors.push_back(reach.control);
  }
  handles.reaches.push_back(reach);
  return absl::OkStatus();
}

}  // namespace

absl::Status BuildReaches(Catalogue& catalogue) {
  std::vector<ReachSpec>& specs = catalogue.rig.spec.reaches;
  for (size_t i = 0; i < specs.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("reaches", i, DeclareReach(specs[i], catalogue)));
  }
  return absl::OkStatus();
}

}  // namespace footfall
