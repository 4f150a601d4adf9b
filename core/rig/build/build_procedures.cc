#include "core/rig/build/build_procedures.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/math/sort.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kMaxLayerShiftLegs = 1;
constexpr float kNarrowestStandLegs = 0.1f;  // Feet in a row have no bearing across it.

absl::Status CheckParts(const std::string& field, const Vec3& value, float most) {
  for (const float part : value) FOOTFALL_RETURN_IF_ERROR(CheckRange(field, part, -most, most));
  return absl::OkStatus();
}

absl::StatusOr<Vec3> ReadTurn(const std::string& field, const Vec3& turn_deg) {
  FOOTFALL_RETURN_IF_ERROR(CheckParts(field, turn_deg, 180));
  return Vec3(turn_deg * Radians(1));
}

// Appends what `read` makes of each item.
template <typename Spec, typename Built>
absl::Status ReadList(const std::string& field, const std::vector<Spec>& specs, size_t most,
                      std::vector<Built>& built, const auto& read) {
  if (specs.size() > most) return FieldError(field, "more than ", most);
  for (size_t i = 0; i < specs.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem(field, i, read(specs[i], built.emplace_back())));
  }
  return absl::OkStatus();
}

absl::StatusOr<int> ClaimBone(const std::string& joint, Catalogue& catalogue) {
  FOOTFALL_ASSIGN_OR_RETURN(const int bone, catalogue.FindBone("joint", joint));
  if (!catalogue.pose_rig.TakesLayers(bone) || catalogue.joint_map.between[bone]) {
    return FieldError("joint", "\"", joint,
                      "\" places a foot or the body; a layer turns the trunk, a toe or a claw");
  }
  catalogue.rig.motion[catalogue.JointOf(bone)].idles = false;
  return bone;
}

absl::Status ReadStepTrack(const TurnTrack& spec, Catalogue& catalogue, StepTrack& track) {
  FOOTFALL_ASSIGN_OR_RETURN(track.bone, ClaimBone(spec.joint, catalogue));
  if (spec.keys.empty()) return FieldError("keys", "it needs at least one");
  float earlier = -1;
  const auto read_key = [&](const TurnKey& given, StepTrack::Key& key) -> absl::Status {
    FOOTFALL_RETURN_IF_ERROR(CheckRange("at", given.at, 0, kStepPhases));
    if (given.at <= earlier) return FieldError("at", given.at, " is not after ", earlier);
    earlier = key.phase = given.at;
    FOOTFALL_ASSIGN_OR_RETURN(key.turn_rad, ReadTurn("turn_deg", given.turn_deg));
    return absl::OkStatus();
  };
  FOOTFALL_RETURN_IF_ERROR(ReadList("keys", spec.keys, kMaxCurveKeys, track.keys, read_key));
  const StepTrack::Key first = track.keys.front();
  const StepTrack::Key last = track.keys.back();
  if (last.phase - first.phase == kStepPhases && last.turn_rad != first.turn_rad) {
    return FieldError("keys", "those at 0 and at 2 are one moment, and their turns differ");
  }
  track.keys.insert(track.keys.begin(), {last.phase - kStepPhases, last.turn_rad});
  track.keys.push_back({first.phase + kStepPhases, first.turn_rad});
  return absl::OkStatus();
}

absl::Status ReadLean(const LeanPose& spec, Catalogue& catalogue, Lean& lean) {
  FOOTFALL_RETURN_IF_ERROR(CheckRange("direction_deg", spec.direction_deg, -360, 360));
  lean.direction_rad = Radians(std::fmod(spec.direction_deg + 360, 360.0f));
  const Vec3 shift_legs = spec.shift_legs.value_or(Vec3::Zero());
  FOOTFALL_RETURN_IF_ERROR(CheckParts("shift_legs", shift_legs, kMaxLayerShiftLegs));
  lean.shift = shift_legs * catalogue.body.leg_m;
  const auto read_turn = [&](const JointTurn& given, Lean::Turn& turn) -> absl::Status {
    FOOTFALL_ASSIGN_OR_RETURN(turn.bone, ClaimBone(given.joint, catalogue));
    FOOTFALL_ASSIGN_OR_RETURN(turn.turn_rad, ReadTurn("turn_deg", given.turn_deg));
    return absl::OkStatus();
  };
  return ReadList("turns", spec.turns, kMaxLayerJoints, lean.turns, read_turn);
}

absl::Status ReadBlendSpace(const std::string& field, const std::vector<LeanPose>& poses,
                            Catalogue& catalogue, std::vector<Lean>& space) {
  const auto read_pose = [&](const LeanPose& pose, Lean& lean) -> absl::Status {
    FOOTFALL_RETURN_IF_ERROR(ReadLean(pose, catalogue, lean));
    if (std::ranges::count(space, lean.direction_rad, &Lean::direction_rad) > 1) {
      return FieldError("direction_deg", "another pose has the direction ", pose.direction_deg);
    }
    return absl::OkStatus();
  };
  FOOTFALL_RETURN_IF_ERROR(ReadList(field, poses, kMaxLeanPoses, space, read_pose));
  StableSort(space, {}, &Lean::direction_rad);
  return absl::OkStatus();
}

absl::Status ReadNoise(const NoiseSpec& spec, Catalogue& catalogue, NoiseLayer& noise) {
  FOOTFALL_ASSIGN_OR_RETURN(noise.bone, ClaimBone(spec.joint, catalogue));
  FOOTFALL_ASSIGN_OR_RETURN(noise.amplitude_rad, ReadTurn("amplitude_deg", spec.amplitude_deg));
  noise.frequency_hz = spec.frequency_hz.value_or(0);
  noise.octaves = spec.octaves.value_or(0);
  noise.speed_gain = spec.speed_gain.value_or(0);
  FOOTFALL_RETURN_IF_ERROR(CheckRange("frequency_hz", noise.frequency_hz, 0.01f, 30));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("octaves", noise.octaves, 1, kMaxNoiseOctaves));
  return CheckRange("speed_gain", noise.speed_gain, 0, 20);
}

std::vector<Vec3> BearingsOfFeet(const BodyMetrics& body) {
  const auto count = static_cast<float>(body.legs.size());
  Vec3 middle = Vec3::Zero();
  for (const LegMetrics& leg : body.legs) middle += leg.standing_home_m / count;
  Vec3 extent = Vec3::Constant(kNarrowestStandLegs * body.leg_m);
  for (const LegMetrics& leg : body.legs) {
    extent = extent.cwiseMax((leg.standing_home_m - middle).cwiseAbs());
  }
  std::vector<Vec3> bearings;
  bearings.reserve(body.legs.size());
  for (const LegMetrics& leg : body.legs) {
    bearings.push_back((leg.standing_home_m - middle).cwiseQuotient(extent).normalized());
  }
  return bearings;
}

}  // namespace

absl::StatusOr<Procedures> BuildProcedures(Catalogue& catalogue) {
  const RigSpec& spec = catalogue.rig.spec;
  const LayersSpec& layers = spec.layers;
  Procedures built = {.full_lean_legs = layers.full_lean_legs.value_or(0),
                      .bearings = BearingsOfFeet(catalogue.body)};
  FOOTFALL_ASSIGN_OR_RETURN(
      built.wiggle_rad, ReadTurn("layers.wiggle_deg", layers.wiggle_deg.value_or(Vec3::Zero())));
  for (int leg = 0; leg < std::ssize(spec.legs); ++leg) {
    FOOTFALL_RETURN_IF_ERROR(ReadList(absl::StrCat("legs[", leg, "].step_clip"),
                                      spec.legs[leg].step_clip, kMaxLayerJoints, built.step_tracks,
                                      [&](const TurnTrack& given, StepTrack& track) {
                                        track.leg = leg;
                                        return ReadStepTrack(given, catalogue, track);
                                      }));
  }
  FOOTFALL_RETURN_IF_ERROR(
      ReadBlendSpace("layers.lean_down", layers.lean_down, catalogue, built.lean_down));
  FOOTFALL_RETURN_IF_ERROR(
      ReadBlendSpace("layers.lean_up", layers.lean_up, catalogue, built.lean_up));
  FOOTFALL_RETURN_IF_ERROR(ReadList("layers.noise", layers.noise, kMaxLayerJoints, built.noise,
                                    [&](const NoiseSpec& given, NoiseLayer& noise) {
                                      return ReadNoise(given, catalogue, noise);
                                    }));
  return built;
}

}  // namespace footfall
