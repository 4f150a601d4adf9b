#include <algorithm>
#include <vector>

#include "core/field_errors.h"
#include "core/rig/build/controls/bone_rules.h"
#include "core/rig/build/controls/build_handles.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kTrunkWeight = 0.25f;
constexpr int kWholeBody = kMaxJoints;

// As BodyPull, before there are links.
struct BonePull {
  int effector;
  int bone;
  int depth;
};

struct PassPulls {
  std::vector<BonePull> full;
  std::vector<BonePull> brief;
};

// A short body is held at the pelvis alone.
std::vector<TrunkEffector> ChooseTrunkEffectors(const PoseRig& pose_rig, const BodyMetrics& body) {
  if (body.ranks < 2) return {{{0}, 4 * kTrunkWeight, 2 * kTrunkWeight}};
  std::vector<TrunkEffector> effectors = {{{0}, 2 * kTrunkWeight, kTrunkWeight / 4}};
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    if (body.legs[i].rank > 0) continue;
    effectors.push_back({{pose_rig.legs[i].carrier, pose_rig.legs[i].hip},
                         2 * kTrunkWeight,
                         0,
                         /*shoulder_share=*/1});
  }
  if (!pose_rig.spine.empty()) {
    const int middle = pose_rig.spine[(pose_rig.spine.size() - 1) / 2].bone;
    effectors.push_back({{middle}, kTrunkWeight, 0, /*shoulder_share=*/0.4f});
  }
  if (!pose_rig.gaze.empty()) {
    effectors.push_back(
        {{pose_rig.gaze.front().joint}, kTrunkWeight, kTrunkWeight, 0, /*head_share=*/1});
  }
  return effectors;
}

int LinksUpTo(int top, int bone, const PoseRig& pose_rig) {
  return bone == top ? 1 : 1 + LinksUpTo(top, pose_rig.carriers[bone], pose_rig);
}

absl::Status DeclareEffector(const EffectorSpec& spec, Catalogue& catalogue, PassPulls& pulls) {
  PoseRig& pose_rig = catalogue.pose_rig;
  FullBodyRig& full_body = pose_rig.handles.full_body;
  FOOTFALL_ASSIGN_OR_RETURN(const int bone, catalogue.FindFreeBone("joint", spec.joint));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("pull_depth", spec.pull_depth, 0, kMaxJoints));
  if (const int needed = spec.pull_depth == 0 ? 1 : 2;
      *catalogue.rig.spec.full_body.passes < needed) {
    return FieldError("pull_depth", "\"", spec.name,
                      "\" would do nothing, as full_body.passes is under ", needed);
  }
  FOOTFALL_ASSIGN_OR_RETURN(const int control,
                            catalogue.Declare(spec.name, ControlKind::kEffector, bone));
  const auto index =
      static_cast<int>(pose_rig.legs.size() + full_body.trunk.size() + full_body.declared.size());
  DeclaredEffector& effector = full_body.declared.emplace_back(DeclaredEffector{control, bone});
  const int depth = spec.pull_depth == 0 ? kWholeBody : spec.pull_depth + 1;
  (spec.pull_depth == 0 ? pulls.full : pulls.brief).push_back({index, bone, depth});
  for (int held = bone, left = depth; held != kNoBone && left > 0; --left) {
    pose_rig.handles.holders[held].push_back(control);
    held = pose_rig.carriers[held];
  }

  for (int leg = 0; leg < std::ssize(pose_rig.legs); ++leg) {
    const LimbRig& limb = pose_rig.handles.legs[leg];
    if (!catalogue.Carries(limb.upper, bone)) continue;
    if (spec.pull_depth == 0)
      pulls.brief.push_back({index, bone, LinksUpTo(limb.upper, bone, pose_rig)});
    const int shin = limb.stretchy ? limb.upper : limb.end.bone;
    if (bone == shin || !catalogue.Carries(shin, bone)) continue;
    effector.foot_of = leg;
    catalogue.handles.legs[leg].effectors.push_back(control);
  }
  return absl::OkStatus();
}

// The bones that any pull may turn, and those between them and an effector.
std::vector<bool> BonesOfPass(const std::vector<BonePull>& pulls, const PoseRig& pose_rig) {
  std::vector<int> turns_left(pose_rig.size());
  std::vector<bool> pulled(pose_rig.size());
  for (const BonePull& pull : pulls) {
    turns_left[pull.bone] = std::max(turns_left[pull.bone], pull.depth);
    pulled[pull.bone] = true;
  }
  for (int bone = pose_rig.size() - 1; bone > 0; --bone) {
    const int carrier = pose_rig.carriers[bone];
    if (carrier == kNoBone || !pulled[bone]) continue;
    pulled[carrier] = true;
    turns_left[carrier] = std::max(turns_left[carrier], turns_left[bone] - 1);
  }
  std::vector<bool> included(pose_rig.size());
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const int carrier = pose_rig.carriers[bone];
    included[bone] =
        turns_left[bone] > 0 || (pulled[bone] && carrier != kNoBone && included[carrier]);
  }
  return included;
}

BodyTree PlanPass(const std::vector<BonePull>& pulls, const std::vector<BodyLink>& rules,
                  const Catalogue& catalogue) {
  BodyTree tree = {.unit = catalogue.body.leg_m};
  const std::vector<bool> included = BonesOfPass(pulls, catalogue.pose_rig);
  std::vector<int> link_of(included.size(), kNoLink);
  for (size_t bone = 0; bone < included.size(); ++bone) {
    if (!included[bone]) continue;
    link_of[bone] = static_cast<int>(tree.links.size());
    BodyLink& link = tree.links.emplace_back(rules[bone]);
    if (link.carrier != kNoBone) link.parent = link_of[link.carrier];
  }
  for (const BonePull& pull : pulls) {
    tree.pulls.push_back({pull.effector, link_of[pull.bone], pull.depth});
  }
  return tree;
}

// The solver squares each lever, and floats then lose the joints' springs beside a very long one.
bool FitsTheSolver(const BodyTree& tree, const PoseRig& pose_rig) {
  constexpr float kLongestLeverLegs = 100;
  const Vec3 body = ToEigen(pose_rig.rest_positions[0]);
  return std::ranges::all_of(tree.links, [&](const BodyLink& link) {
    return (ToEigen(pose_rig.rest_positions[link.bone]) - body).norm() <=
           kLongestLeverLegs * tree.unit;
  });
}

}  // namespace

absl::Status BuildFullBody(Catalogue& catalogue) {
  const FullBodySpec& spec = catalogue.rig.spec.full_body;
  PoseRig& pose_rig = catalogue.pose_rig;
  FullBodyRig& full_body = pose_rig.handles.full_body;
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<BodyLink> rules, FindBoneRules(catalogue));
  full_body.iterations = *spec.iterations;
  full_body.trunk = ChooseTrunkEffectors(pose_rig, catalogue.body);

  PassPulls pulls;
  int index = 0;
  for (const LegRig& leg : pose_rig.legs) {
    const int last = leg.segments[leg.limb.segment_count - 1];
    pulls.full.push_back({index, last, kWholeBody});
    pulls.brief.push_back({index++, last, leg.limb.segment_count});
  }
  for (const TrunkEffector& effector : full_body.trunk) {
    pulls.full.push_back({index++, effector.at.bone, kWholeBody});
  }
  for (size_t i = 0; i < spec.effectors.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("full_body.effectors", i, DeclareEffector(spec.effectors[i], catalogue, pulls)));
  }

  std::vector<BodyLink> stiff_thighs = rules;
  for (const LegRig& leg : pose_rig.legs) {
    BodyLink& thigh = stiff_thighs[leg.segments[0]];
    thigh.stiffness = std::max(thigh.stiffness, *spec.thigh_stiffness);
  }
  full_body.passes = {PlanPass(pulls.full, stiff_thighs, catalogue),
                      PlanPass(pulls.brief, rules, catalogue)};
  full_body.passes.front().floats = true;
  full_body.passes.resize(FitsTheSolver(full_body.passes.front(), pose_rig) ? *spec.passes : 0);
  return absl::OkStatus();
}

}  // namespace footfall
