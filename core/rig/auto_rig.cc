#include "core/rig/auto_rig.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_format.h"
#include "core/rig/auto/appendages.h"
#include "core/rig/auto/axes.h"
#include "core/rig/auto/head.h"
#include "core/rig/auto/leg_chains.h"
#include "core/rig/auto/leg_details.h"
#include "core/rig/auto/spine.h"
#include "core/rig/auto/support.h"
#include "core/rig/auto/torso.h"
#include "core/status_macros.h"

namespace footfall {
namespace auto_rig {
namespace {

// Writes found parts into a spec, where it leaves them open and no other part has their joints.
class SpecFiller {
 public:
  SpecFiller(const Figure& figure, RigSpec& spec)
      : figure_(figure), spec_(spec), claimed_(figure.size()) {
    for (const auto* names : {&spec.spine, &spec.neck, &spec.eyes}) Claim(*names);
    for (const LegSpec& leg : spec.legs) Claim(leg.joints);
    for (const auto* chains : {&spec.arms, &spec.ears, &spec.tails}) {
      for (const ChainSpec& chain : *chains) Claim(chain.joints);
    }
  }

  bool Wants(BodyPart part) const { return std::ranges::count(spec_.omit, part) == 0; }
  bool IsFree(const JointPath& path) const {
    return std::ranges::none_of(path, [&](int joint) { return claimed_[joint]; });
  }

  void Fill(BodyPart part, const JointPath& found, std::vector<std::string>& names) {
    if (!Wants(part) || !names.empty()) return;
    for (const int joint : found) {
      if (!claimed_[joint]) names.push_back(figure_[joint].name);
      claimed_[joint] = true;
    }
  }

  template <typename Chain>
  void Fill(BodyPart part, std::span<const JointPath> found, std::vector<Chain>& chains) {
    if (!Wants(part) || !chains.empty()) return;
    for (const JointPath& path : found) {
      if (IsFree(path)) Fill(part, path, chains.emplace_back().joints);
    }
  }

 private:
  void Claim(std::span<const std::string> names) {
    for (const std::string& name : names) {
      if (const int joint = figure_.Find(name); joint != kNoJoint) claimed_[joint] = true;
    }
  }

  const Figure& figure_;
  const RigSpec& spec_;
  std::vector<bool> claimed_;
};

absl::StatusOr<std::vector<JointPath>> GivenLegChains(const Figure& figure, const RigSpec& given) {
  std::vector<JointPath> chains;
  for (const LegSpec& leg : given.legs) {
    JointPath& chain = chains.emplace_back();
    for (const std::string& name : leg.joints) chain.push_back(figure.Find(name));
    if (chain.size() < (leg.stretchy ? 2 : 3) || std::ranges::count(chain, kNoJoint) > 0) {
      return absl::InvalidArgumentError(
          absl::StrFormat("legs[%d].joints: a leg needs at least three joints: hip, knee and foot",
                          chains.size() - 1));
    }
  }
  return chains;
}

// A centipede walks on evenly spaced pairs.
void KeepMostLegs(std::vector<JointPath>& legs, std::vector<std::string>& doubts) {
  if (legs.size() <= kMaxLegs) return;
  doubts.push_back(
      absl::StrFormat(R"(It has %d legs, and %d can walk. List others in "legs" to choose.)",
                      legs.size(), kMaxLegs));
  std::vector<JointPath> kept;
  for (size_t i = 0; i < kMaxLegs; ++i) {
    const size_t pair = i / 2 * (legs.size() / 2 - 1) / (kMaxLegs / 2 - 1);
    kept.push_back(legs[2 * pair + i % 2]);
  }
  legs = std::move(kept);
}

void DoubtLegs(const Figure& figure, const Support& support, size_t legs,
               std::vector<std::string>& doubts) {
  for (const int top : support.hovering) {
    doubts.push_back(absl::StrFormat(
        R"(The limb at "%s" and its twin end just above the ground, and are not taken for legs. )"
        R"(If they are, list every leg in "legs".)",
        figure[top].name));
  }
  if (legs % 2 == 1) doubts.emplace_back(R"(One leg has no twin. If it is no leg, set "legs".)");
  if (legs > 0) return;
  for (const int top : support.too_few_joints) {
    doubts.push_back(absl::StrFormat(
        R"(The limb at "%s" has two joints, and a leg needs three. Export it with its leaf bones.)",
        figure[top].name));
  }
  doubts.emplace_back(
      R"(No pair of limbs reaches the ground, so it cannot walk. If it has legs, list each one's )"
      R"(joints from hip to foot in "legs".)");
}

int SettleHead(const StandingFigure& standing, const Torso& torso, bool wanted,
               AutoRigged& rigged) {
  if (!rigged.spec.head.empty()) return standing.figure.Find(rigged.spec.head);
  const FoundHead head = FindHead(standing, torso);
  if (!wanted) return head.joint;
  if (head.joint == kNoJoint) {
    rigged.doubts.emplace_back(
        R"(No head was found, so it cannot look about. Name one in "head".)");
    return kNoJoint;
  }
  rigged.spec.head = standing.figure[head.joint].name;
  if (head.is_guess) {
    rigged.doubts.push_back(absl::StrFormat(
        R"("%s" is taken for the head because it ends the neck. If it is not, set "head".)",
        rigged.spec.head));
  }
  return head.joint;
}

void FillUpperBody(const StandingFigure& standing, std::span<const JointPath> legs,
                   SpecFiller& filler, AutoRigged& rigged) {
  const Figure& figure = standing.figure;
  RigSpec& spec = rigged.spec;
  const Torso torso(standing, legs);
  const int head = SettleHead(standing, torso, filler.Wants(BodyPart::kHead), rigged);
  const int body = spec.body.empty() ? FindBody(standing, torso, head) : figure.Find(spec.body);
  spec.body = figure[body].name;

  const std::vector<JointPath> arms = FindArms(standing, torso, head);
  const Backbone backbone = FindBackbone(standing, torso, arms, body, head);
  filler.Fill(BodyPart::kSpine, backbone.spine, spec.spine);
  filler.Fill(BodyPart::kArms, arms, spec.arms);
  filler.Fill(BodyPart::kTails, FindTails(standing, torso, body, head), spec.tails);
  if (spec.head.empty()) return;
  const Face face = FindFace(standing, head);
  filler.Fill(BodyPart::kNeck, backbone.neck, spec.neck);
  filler.Fill(BodyPart::kEyes, face.eyes, spec.eyes);
  filler.Fill(BodyPart::kEars, face.ears, spec.ears);
}

absl::StatusOr<AutoRigged> CompleteSpec(const Skeleton& skeleton, const RigSpec& given) {
  const Figure figure(skeleton);
  AutoRigged rigged{.spec = given};
  RigSpec& spec = rigged.spec;
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<JointPath> legs, GivenLegChains(figure, given));
  FOOTFALL_ASSIGN_OR_RETURN(const BodyAxes axes,
                            FindAxes(figure, FindMirror(skeleton), given, rigged.doubts));
  spec.up = given.up.value_or(axes.up);
  spec.forward = given.forward.value_or(axes.forward);

  StandingFigure standing{figure, axes, FindLimbs(figure, axes.left())};
  const Support support = FindSupport(figure, standing.limbs, axes.up);
  standing.floor = support.floor;
  SpecFiller filler(figure, spec);
  if (legs.empty()) {
    legs = FindLegChains(standing, support);
    std::erase_if(legs, [&](const JointPath& leg) { return !filler.IsFree(leg); });
    KeepMostLegs(legs, rigged.doubts);
    if (filler.Wants(BodyPart::kLegs)) DoubtLegs(figure, support, legs.size(), rigged.doubts);
    filler.Fill(BodyPart::kLegs, legs, spec.legs);
  }
  if (!legs.empty()) standing.floor = FloorUnder(figure, legs, axes.up);
  DescribeLegs(standing, legs, spec.legs, rigged.doubts);
  FillUpperBody(standing, legs, filler, rigged);
  return rigged;
}

}  // namespace
}  // namespace auto_rig

absl::StatusOr<AutoRigged> AutoRig(const Skeleton& skeleton, const RigSpec& given) {
  return auto_rig::CompleteSpec(skeleton, given);
}

}  // namespace footfall
