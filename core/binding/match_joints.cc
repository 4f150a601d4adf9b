#include "core/binding/match_joints.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "core/binding/align.h"
#include "core/binding/match_places.h"
#include "core/status_macros.h"

namespace footfall::binding {
namespace {

struct Fit {
  auto merit() const { return std::tuple(match.named, match.paired, match.keeps_axes); }

  Affine to_rig;
  PlaceMatch match;
};

absl::Status CheckAgreement(const Imports& imports, const PlaceMatch& a, const PlaceMatch& b) {
  for (const int joint : imports.rig.parents_first()) {
    const int one = a.joints[joint];
    const int another = b.joints[joint];
    if (one == another || one == kNoJoint || another == kNoJoint) continue;
    if (imports.needs[joint] != Need::kNone) return Ambiguous(imports, joint, one, another);
  }
  return absl::OkStatus();
}

absl::StatusOr<Fit> BestFit(const Imports& imports) {
  std::vector<Fit> fits;
  absl::Status refusal;
  for (const Affine& to_rig : FindAlignments(imports)) {
    absl::StatusOr<PlaceMatch> match = MatchPlaces(imports, to_rig);
    refusal.Update(match.status());
    if (match.ok()) fits.push_back({to_rig, *std::move(match)});
  }
  if (fits.empty()) return refusal;
  const Fit& best = *std::ranges::max_element(fits, {}, &Fit::merit);
  for (const Fit& fit : fits) {
    if (fit.merit() != best.merit()) continue;
    FOOTFALL_RETURN_IF_ERROR(CheckAgreement(imports, best.match, fit.match));
  }
  return best;
}

absl::StatusOr<JointMatch> MatchInSamePose(const Imports& imports) {
  FOOTFALL_ASSIGN_OR_RETURN(Fit fit, BestFit(imports));
  JointMatch match = {std::move(fit.match.joints),
                      std::vector<Mat3>(imports.rig.size(), Mat3::Identity()), fit.to_rig};
  for (int ours = 0; ours < imports.rig.size(); ++ours) {
    if (match.joints[ours] == kNoJoint) continue;
    const Mat3 theirs = fit.to_rig.linear() * imports.other.model(match.joints[ours]).linear();
    // Equal axes give the identity exactly, however unevenly they are scaled.
    const Mat3 own = imports.rig.model(ours).linear();
    if (theirs != own) match.axes[ours] = own.inverse() * theirs;
  }
  return match;
}

// A bone that no pose changes, in the space of the joint at its start in each skeleton.
struct Bone {
  int start = kNoJoint;
  Vec3 ours;
  Vec3 theirs;
};

// Nothing unless every needed joint has a namesake, and the two have the same hierarchy.
std::optional<std::vector<Bone>> NamedBones(const Imports& imports) {
  const auto& [rig, other, motion, needs, namesakes] = imports;
  const std::vector<int> sources = Inverted(namesakes, other.size());
  std::vector<Bone> bones;
  for (int end = 0; end < rig.size(); ++end) {
    const int their_end = namesakes[end];
    if (their_end == kNoJoint && needs[end] != Need::kNone) return std::nullopt;
    if (their_end == kNoJoint) continue;
    const int start = rig.MatchedAbove(end, namesakes);
    const int their_start = other.MatchedAbove(their_end, sources);
    if (their_start != (start == kNoJoint ? kNoJoint : namesakes[start])) return std::nullopt;
    if (start == kNoJoint || needs[end] == Need::kNone || motion[end].translates) continue;
    bones.push_back({start, rig.model(start).inverse() * rig.place(end),
                     other.model(their_start).inverse() * other.place(their_end)});
  }
  return bones;
}

// One importer rests in the file's pose and another in the skin's bind pose. Places then say
// nothing, but each bone is still the same in the axes of its joint.
std::optional<JointMatch> MatchInAnotherPose(const Imports& imports) {
  const std::optional<std::vector<Bone>> bones = NamedBones(imports);
  if (!bones || bones->empty()) return std::nullopt;
  const Bone longest = std::ranges::max(*bones, {}, [](const Bone& of) { return of.ours.norm(); });
  const float scale = longest.ours.norm() / longest.theirs.norm();
  const auto is_same = [&](const Bone& bone) {
    const Vec3 gap = imports.rig.model(bone.start).linear() * (bone.ours - bone.theirs * scale);
    return gap.norm() <= imports.rig.tolerance();
  };
  if (!(scale > 0) || !std::ranges::all_of(*bones, is_same)) return std::nullopt;
  const int top = *std::ranges::find_if(
      imports.rig.parents_first(), [&](int joint) { return imports.namesakes[joint] != kNoJoint; });
  const Affine axes(Mat3(Mat3::Identity() * scale));
  return JointMatch{
      imports.namesakes, std::vector<Mat3>(imports.rig.size(), axes.linear()),
      imports.rig.model(top) * axes * imports.other.model(imports.namesakes[top]).inverse()};
}

}  // namespace

absl::StatusOr<JointMatch> MatchJoints(const Imports& imports) {
  absl::StatusOr<JointMatch> match = MatchInSamePose(imports);
  if (match.ok()) return match;
  if (std::optional<JointMatch> posed = MatchInAnotherPose(imports)) return *std::move(posed);
  return match;
}

}  // namespace footfall::binding
