#include "core/rig/auto/auto_rig.h"

#include <algorithm>
#include <set>
#include <span>

#include "absl/strings/str_format.h"
#include "core/rig/auto/appendages.h"
#include "core/rig/auto/axes.h"
#include "core/rig/auto/head.h"
#include "core/rig/auto/leg_chains.h"
#include "core/rig/auto/leg_details.h"
#include "core/rig/auto/leg_doubts.h"
#include "core/rig/auto/leg_tips.h"
#include "core/rig/auto/markers.h"
#include "core/rig/auto/spine.h"
#include "core/rig/auto/stance.h"
#include "core/rig/auto/support.h"
#include "core/rig/auto/torso.h"
#include "core/rig/auto/usable_legs.h"
#include "core/status_macros.h"

namespace footfall {
namespace auto_rig {
namespace {

// A skeleton, with the tips that its legs lack, and what it stands on.
struct TippedSkeleton {
  TippedSkeleton(const Skeleton& skeleton, const BodyAxes& axes)
      : tips(FindLegTips(skeleton, axes.left(), axes.up)),
        figure(WithLegTips(skeleton, tips)),
        standing{figure, axes, FindLimbs(figure, axes.left())},
        support(FindSupport(figure, standing.limbs, axes.up)) {
    standing.floor = support.floor;
  }
  TippedSkeleton(const TippedSkeleton&) = delete;

  // Null for a joint of the caller's own.
  const LegTip* AsTip(int joint) const {
    const auto tip = std::ranges::find(tips, figure[joint].name, &LegTip::name);
    return tip == tips.end() ? nullptr : &*tip;
  }

  JointPath Joints(const LegSpec& leg) const {
    JointPath chain;
    for (const std::string& name : leg.joints) chain.push_back(figure.Find(name));
    return chain;
  }

  std::vector<LegTip> tips;
  StickFigure figure;
  StandingFigure standing;
  Support support;
};

// The joints that a spec has given to some part.
std::set<std::string> ClaimedNames(const RigSpec& spec) {
  std::set<std::string> names = {spec.body, spec.head};
  const auto claim = [&](const auto& more) { names.insert(more.begin(), more.end()); };
  for (const auto* list : {&spec.spine, &spec.neck, &spec.eyes}) claim(*list);
  for (const LegSpec& leg : spec.legs) {
    claim(leg.joints);
    claim(leg.twist_joints);
    names.insert({leg.toe, leg.detached_foot});
  }
  for (const auto* chains : {&spec.arms, &spec.ears, &spec.tails}) {
    for (const ChainSpec& chain : *chains) claim(chain.joints);
  }
  return names;
}

// Writes found parts into a spec, where it leaves them open and no other part has their joints.
class SpecFiller {
 public:
  SpecFiller(const TippedSkeleton& tipped, const RigSpec& spec)
      : figure_(tipped.figure), spec_(spec), claimed_(figure_.size()) {
    const std::set<std::string> names = ClaimedNames(spec);
    for (int j = 0; j < figure_.size(); ++j) {
      claimed_[j] = tipped.AsTip(j) != nullptr || names.contains(figure_[j].name);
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

  void Fill(BodyPart part, std::span<const JointPath> found, std::vector<ChainSpec>& chains) {
    if (!Wants(part) || !chains.empty()) return;
    for (const JointPath& path : found) {
      if (IsFree(path) && chains.size() < kMaxChains)
        Fill(part, path, chains.emplace_back().joints);
    }
  }

 private:
  const StickFigure& figure_;
  const RigSpec& spec_;
  std::vector<bool> claimed_;
};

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

// A spec names only the caller's joints. A leg whose tip was made up ends at its loose foot, or
// else at the last bone, whose skin shows the rest.
LegSpec WithoutMadeUpTip(const TippedSkeleton& tipped, JointPath chain, bool biped) {
  const LegTip* tip = tipped.AsTip(chain.back());
  if (tip != nullptr) {
    const JointPath bending = BendingJoints(tipped.figure, chain, biped);
    chain.erase(std::ranges::find(chain, bending[bending.size() - 2]) + 1, chain.end());
  }
  LegSpec leg;
  for (const int joint : chain) leg.joints.push_back(tipped.figure[joint].name);
  if (tip != nullptr && !tip->loose_foot.empty()) {
    leg.joints.push_back(leg.detached_foot = tip->loose_foot);
  }
  return leg;
}

std::vector<LegSpec> FindLegs(const TippedSkeleton& tipped, const RigSpec& given,
                              std::vector<std::string>& doubts) {
  std::vector<JointPath> chains = FindLegChains(tipped.standing, tipped.support);
  const std::set<std::string> claimed = ClaimedNames(given);
  std::erase_if(chains, [&](const JointPath& chain) {
    return std::ranges::any_of(chain,
                               [&](int j) { return claimed.contains(tipped.figure[j].name); });
  });
  KeepMostLegs(chains, doubts);
  DoubtSupport(tipped.figure, tipped.support, doubts);
  std::vector<LegSpec> legs;
  legs.reserve(chains.size());
  for (const JointPath& chain : chains) {
    legs.push_back(WithoutMadeUpTip(tipped, chain, chains.size() <= 2));
  }
  return legs;
}

void FillDetachedFeet(const TippedSkeleton& tipped, RigSpec& spec) {
  std::set<std::string> claimed = ClaimedNames(spec);
  for (LegSpec& leg : spec.legs) {
    if (!leg.detached_foot.empty() || leg.stretchy) continue;
    const int foot = FindDetachedFoot(tipped.figure, tipped.Joints(leg));
    if (foot != kNoJoint && claimed.insert(tipped.figure[foot].name).second) {
      leg.detached_foot = tipped.figure[foot].name;
    }
  }
}

// The joints of a leg, on to its made-up tip if its last joint starts a bone. It is then a point.
JointPath ChainToTip(const TippedSkeleton& tipped, LegSpec& leg) {
  JointPath chain = tipped.Joints(leg);
  const JointPath beyond = tipped.figure.MainPath(chain.back());
  const LegTip* tip = tipped.AsTip(beyond.back());
  const bool may_be_point = leg.foot_kind.value_or(FootKind::kPoint) == FootKind::kPoint;
  if (tip == nullptr || leg.stretchy || !may_be_point) return chain;
  if (tip->loose_foot.empty() ? beyond.size() <= 3 : chain.size() <= 2) {
    leg.foot_kind = FootKind::kPoint;
    chain.push_back(beyond.back());
  }
  return chain;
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

void FillUpperBody(const TippedSkeleton& tipped, const Torso& torso, AutoRigged& rigged) {
  const StandingFigure& standing = tipped.standing;
  const StickFigure& figure = standing.figure;
  RigSpec& spec = rigged.spec;
  SpecFiller filler(tipped, spec);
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

// Fills in all else around the joints of the legs, with the skeleton standing on them.
AutoRigged AroundLegs(const Skeleton& skeleton, const BodyAxes& axes, AutoRigged rigged,
                      bool doubt_limbs) {
  RigSpec& spec = rigged.spec;
  TippedSkeleton tipped(InStandingPose(skeleton, spec), axes);
  std::vector<JointPath> legs;
  legs.reserve(spec.legs.size());
  for (LegSpec& leg : spec.legs) legs.push_back(ChainToTip(tipped, leg));
  if (!legs.empty()) tipped.standing.floor = FloorUnder(tipped.figure, legs, axes.up);
  DescribeLegs(tipped.standing, legs, spec.legs, rigged.doubts);
  // Legs that are omitted are still no arms or tails.
  if (legs.empty() && !doubt_limbs) legs = FindLegChains(tipped.standing, tipped.support);
  const Torso torso(tipped.standing, legs);
  FillUpperBody(tipped, torso, rigged);
  DoubtAppendages(tipped.standing, torso, spec, rigged.doubts);
  if (doubt_limbs) DoubtOtherLimbs(tipped.standing, torso, spec, rigged.doubts);
  return rigged;
}

absl::StatusOr<AutoRigged> CompleteSpec(const Skeleton& source, const RigSpec& given) {
  for (size_t i = 0; i < given.legs.size(); ++i) {
    if (!given.legs[i].joints.empty()) continue;
    return absl::InvalidArgumentError(
        absl::StrFormat("legs[%d].joints: list them from the hip to the foot", i));
  }
  const Skeleton skeleton = WithMarkersDetached(source);
  AutoRigged begun{.spec = given};
  RigSpec& spec = begun.spec;
  FOOTFALL_ASSIGN_OR_RETURN(const BodyAxes axes, FindAxes(skeleton, given, begun.doubts));
  spec.up = given.up.value_or(axes.up);
  spec.forward = given.forward.value_or(axes.forward);

  const TippedSkeleton tipped(skeleton, axes);
  const bool finds_legs =
      given.legs.empty() && std::ranges::count(given.omit, BodyPart::kLegs) == 0;
  if (finds_legs) spec.legs = FindLegs(tipped, given, begun.doubts);
  FillDetachedFeet(tipped, spec);
  for (;;) {
    AutoRigged rigged = AroundLegs(skeleton, axes, begun, finds_legs);
    const auto unusable = finds_legs ? FindUnusableLeg(source, rigged.spec) : std::nullopt;
    if (!unusable) return rigged;
    begun.doubts.push_back(
        absl::StrFormat(R"(The leg at "%s" is left out: %s. To mend it, list every leg in "legs".)",
                        spec.legs[unusable->index].joints[0], unusable->reason));
    spec.legs.erase(spec.legs.begin() + unusable->index);
  }
}

}  // namespace
}  // namespace auto_rig

absl::StatusOr<AutoRigged> AutoRig(const Skeleton& skeleton, const RigSpec& given) {
  return auto_rig::CompleteSpec(skeleton, given);
}

}  // namespace footfall
