#include "core/rig/rig.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/math/trig.h"
#include "core/rig/anatomy.h"
#include "core/rig/auto/auto_rig.h"
#include "core/rig/auto/leg_doubts.h"
#include "core/rig/auto/stance.h"
#include "core/rig/build/build_body_metrics.h"
#include "core/rig/build/build_contact_rig.h"
#include "core/rig/build/build_gait_table.h"
#include "core/rig/build/build_pose_rig.h"
#include "core/rig/build/build_posture_shapes.h"
#include "core/rig/build/build_procedures.h"
#include "core/rig/build/build_stepping.h"
#include "core/rig/build/controls/build_handles.h"
#include "core/rig/build/find_backbone.h"
#include "core/rig/build/hitboxes/build_hitboxes.h"
#include "core/rig/build/hull.h"
#include "core/rig/build/map_joints.h"
#include "core/rig/build/posture.h"
#include "core/rig/build/shape_gait.h"
#include "core/rig/build/springs.h"
#include "core/rig/build/trailing.h"
#include "core/rig/build/treads.h"
#include "core/rig/spec/rig_hash.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::StatusOr<std::vector<MeasuredLeg>> MeasureLegs(const Rest& rest, const Parts& parts,
                                                     const RigSpec& spec) {
  std::vector<MeasuredLeg> legs;
  for (size_t i = 0; i < parts.legs.size(); ++i) {
    absl::StatusOr<MeasuredLeg> leg =
        MeasureLeg(rest, parts.legs[i], spec.legs[i], Radians(spec.gait.toe_break_deg.value_or(0)));
    if (!leg.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("legs[", i, "].joints: ", leg.status().message()));
    }
    legs.push_back(*std::move(leg));
  }
  return legs;
}

SoleOutline Outline(const LegParts& leg, const MeasuredFoot& foot) {
  const Sole& sole = foot.sole;
  return {.foot_joint = leg.joints.back(),
          .toe_joint = sole.toe_break_rad > 0 ? leg.toe : leg.joints.back(),
          .heel = foot.middle + sole.heel_m,
          .ball = foot.middle + sole.ball_m,
          .toe = foot.middle + sole.toe_m,
          .half_width = sole.half_width_m};
}

// What it takes to rest, to eat and to follow a track.
void MeasureBeyondWalking(const Rest& rest, Rig& rig, Anatomy& anatomy) {
  constexpr float kTurnRadiusLengths = 0.14f;
  BodyMetrics& body = anatomy.metrics;
  PoseRig& pose_rig = anatomy.pose_rig;
  pose_rig.contact = BuildContactRig(rest, rig.hitboxes, pose_rig, body);
  body.postures = std::make_shared<PostureShapes>(BuildPostureShapes(pose_rig, body));
  anatomy.backbone = FindBackbone(pose_rig, body);
  if (anatomy.backbone.empty()) return;
  body.turn_radius_m = kTurnRadiusLengths * anatomy.backbone.length_m();
  std::erase(rig.doubts, auto_rig::kNoLegsDoubt);
}

}  // namespace

absl::StatusOr<Rig> BuildRig(const Skeleton& skeleton, const RigSpec& spec) {
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(skeleton));
  FOOTFALL_RETURN_IF_ERROR(CheckSettings(spec));
  FOOTFALL_RETURN_IF_ERROR(FindParts(skeleton, spec).status());
  FOOTFALL_ASSIGN_OR_RETURN(AutoRigged found, AutoRig(skeleton, spec));
  Rig rig = {
      .skeleton = skeleton, .spec = std::move(found.spec), .doubts = std::move(found.doubts)};
  FillInSettings(rig.spec);

  FOOTFALL_ASSIGN_OR_RETURN(const Parts parts, FindParts(skeleton, rig.spec));
  const Skeleton standing = auto_rig::InStandingPose(skeleton, rig.spec);
  const Rest rest = StandUp(standing, rig.spec, parts);
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<MeasuredLeg> legs,
                            MeasureLegs(rest, parts, rig.spec));
  auto anatomy = std::make_shared<Anatomy>();
  anatomy->metrics = BuildBodyMetrics(rest, parts, legs, rig.spec);
  GaitTable gaits = BuildGaitTable(anatomy->metrics);
  FOOTFALL_RETURN_IF_ERROR(ShapeGait(spec.gait, static_cast<int>(legs.size()), gaits));
  anatomy->metrics.gaits = std::make_shared<GaitTable>(std::move(gaits));
  FOOTFALL_RETURN_IF_ERROR(BuildStepping(rig.spec, anatomy->metrics));
  anatomy->metrics.hull = MeasureHull(anatomy->metrics, rig.spec.physics);
  anatomy->pose_rig = BuildPoseRig(rest, parts, legs, anatomy->metrics);
  anatomy->pose_rig.springs = MeasureSprings(rest, anatomy->pose_rig, anatomy->metrics, rig.spec);
  const SineCosine eye_cone = SinCos(Radians(rig.spec.gaze.eye_cone_deg.value_or(0)));
  anatomy->pose_rig.eye_cone = {eye_cone.sin, eye_cone.cos};
  anatomy->metrics.spine_lever = SpineLever(anatomy->pose_rig, anatomy->metrics);

  anatomy->joints = MapJoints(rest, anatomy->pose_rig);
  anatomy->treads = MeasureTreads(rest, anatomy->pose_rig, anatomy->metrics);

  rig.rest_pose = rest.local;
  rig.motion = MotionOf(anatomy->pose_rig);
  rig.scaled_joints = AssignScales(anatomy->pose_rig);
  for (size_t i = 0; i < legs.size(); ++i) {
    rig.soles.push_back(Outline(parts.legs[i], legs[i].foot));
  }
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    rig.height = std::max(rig.height, rest.position(joint).y());
  }
  rig.leg_length = anatomy->metrics.leg_m;
  FOOTFALL_ASSIGN_OR_RETURN(rig.hitboxes,
                            BuildHitboxes(rest, parts, rig.leg_length, spec.hitboxes));

  Catalogue catalogue(rest, rig, *anatomy);
  GenerateControls(parts, catalogue);
  FOOTFALL_RETURN_IF_ERROR(BuildFullBody(catalogue));
  FOOTFALL_RETURN_IF_ERROR(BuildReaches(catalogue));
  FOOTFALL_RETURN_IF_ERROR(BuildConstraints(catalogue));
  FOOTFALL_ASSIGN_OR_RETURN(anatomy->procedures, BuildProcedures(catalogue));
  FOOTFALL_RETURN_IF_ERROR(ApplyPosture(catalogue, anatomy->metrics));
  FindTrailingPoints(rest, anatomy->pose_rig, anatomy->metrics);
  MeasureBeyondWalking(rest, rig, *anatomy);
  rig.id = HashRig(skeleton, rig.spec);
  rig.anatomy = std::move(anatomy);
  return rig;
}

}  // namespace footfall
