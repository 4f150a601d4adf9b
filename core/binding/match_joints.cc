#include "core/binding/match_joints.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "core/binding/align.h"
#include "core/binding/match_bones.h"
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

}  // namespace

absl::StatusOr<JointMatch> MatchJoints(const Imports& imports) {
  absl::StatusOr<JointMatch> match = MatchInSamePose(imports);
  if (match.ok()) return match;
  if (std::optional<JointMatch> posed = MatchBones(imports)) return *std::move(posed);
  return match;
}

}  // namespace footfall::binding
