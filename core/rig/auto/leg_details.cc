#include "core/rig/auto/leg_details.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "core/rig/auto/hints.h"
#include "core/rig/auto/leg_chains.h"

namespace footfall::auto_rig {
namespace {

struct FoundLeg {
  JointPath chain;
  JointPath bending;
  float length = 0;
  bool sprawled = false;
  int detached_foot = kNoJoint;

  int foot() const { return chain.back(); }
};

// A childless joint that lies part of the way along its parent's bone, as Unreal's twist joints do.
bool LiesAlongBone(const StickFigure& figure, int joint, const Vec3& bone) {
  if (figure.IsHelper(joint) || figure[joint].reach > 0.7f * bone.norm()) return false;
  const Vec3 offset = figure.Between(figure[joint].parent, joint);
  const float along = offset.dot(bone) / bone.squaredNorm();
  const bool inside = IsCalledTwist(figure, joint) || (along > 0.05f && along < 0.95f);
  return inside && (offset - along * bone).norm() < 0.03f * bone.norm();
}

// Those above `last`, the last joint that the spec lists.
std::vector<std::string> TwistJoints(const StickFigure& figure, const FoundLeg& leg,
                                     const std::string& last) {
  std::vector<std::string> names;
  for (size_t i = 0; i + 1 < leg.chain.size(); ++i) {
    const int joint = leg.chain[i];
    if (figure[joint].name == last) break;
    if (std::ranges::count(leg.bending, joint) == 0) names.push_back(figure[joint].name);
    const Vec3 bone = figure.Between(joint, leg.chain[i + 1]);
    for (const int child : figure[joint].children) {
      if (!figure.IsUnder(leg.chain[i + 1], child) && LiesAlongBone(figure, child, bone)) {
        names.push_back(figure[child].name);
      }
    }
  }
  return names;
}

// The way that the knee stands out from the line of its leg, as long as its bend in degrees.
Vec3 KneeBend(const StickFigure& figure, const FoundLeg& leg) {
  if (leg.bending.size() < 3) return Vec3::Zero();
  const Vec3 line = figure.Between(leg.bending[0], leg.bending[2]).normalized();
  const Vec3 thigh = figure.Between(leg.bending[0], leg.bending[1]);
  return (thigh - thigh.dot(line) * line).normalized() *
         figure.BendDeg(leg.bending[0], leg.bending[1], leg.bending[2]);
}

// The way that the rest pose bends the knee, if it does so clearly. A slight bend counts only
// as far as the leg's twin shares it.
std::optional<Vec3> RestKnee(const StandingFigure& standing, const FoundLeg& leg,
                             const FoundLeg& twin, bool biped) {
  if (leg.bending.size() < 3) return standing.axes.forward;  // It has no knee.
  const Vec3 bend_deg = KneeBend(standing.figure, leg);
  if (bend_deg.norm() > (leg.sprawled ? 3.0f : 20.0f)) return bend_deg.normalized();
  if (leg.sprawled) return std::nullopt;
  // A slight bend to the side is bow legs, and a person's slight bend back is a locked knee.
  const float forward_deg =
      (bend_deg + KneeBend(standing.figure, twin)).dot(standing.axes.forward) / 2;
  if (forward_deg > 2) return standing.axes.forward;
  if (forward_deg < (biped ? -12.0f : -2.0f)) return Vec3::Zero() - standing.axes.forward;
  return std::nullopt;
}

// The leg whose hip is nearest the mirror image of this one's, which may be itself.
const FoundLeg& TwinOf(const StandingFigure& standing, std::span<const FoundLeg> legs,
                       const FoundLeg& leg) {
  const Vec3 image = standing.limbs.mirror.Reflected(standing.figure[leg.chain[0]].place);
  return *std::ranges::min_element(legs, {}, [&](const FoundLeg& other) {
    return (standing.figure[other.chain[0]].place - image).norm();
  });
}

// How far the foot and its skin reach ahead of the ankle.
float FootLength(const StandingFigure& standing, int foot) {
  return standing.figure.Furthest(foot, standing.axes.forward) - standing.Ahead(foot);
}

FootKind KindOfFoot(const StandingFigure& standing, const FoundLeg& leg, const Vec3& knee,
                    size_t leg_count) {
  const StickJoint& foot = standing.figure[leg.foot()];
  const float height = standing.Height(leg.foot());
  if (leg.chain.size() == 1 && leg.detached_foot == kNoJoint) return FootKind::kPoint;
  if (leg.detached_foot == kNoJoint && foot.children.empty()) {
    // Without skin, a biped's leaf is an ankle, and so is a quadruped's that is off the floor.
    const bool ankle_high = !standing.figure.skinned() &&
                            (leg_count <= 2 || (leg_count <= 4 && height > 0.08f * leg.length));
    const bool bare = foot.skin.empty() && !ankle_high;
    if (bare || (leg.sprawled && height < 0.1f * leg.length)) return FootKind::kPoint;
  }
  // A leg that stands on its toes shows a third bone, or a hock where the knee would be.
  if (leg.bending.size() > 3 || leg.sprawled || knee.dot(standing.axes.forward) < 0) {
    return FootKind::kDigitigrade;
  }
  const float length =
      FootLength(standing, leg.detached_foot == kNoJoint ? leg.foot() : leg.detached_foot);
  const bool long_sole = length > 0.2f * leg.length && length > 1.8f * height;
  const bool marked = leg.detached_foot == kNoJoint;  // A loose foot's tip is only a handle.
  return leg_count <= 2 || (long_sole && marked) ? FootKind::kPlantigrade : FootKind::kDigitigrade;
}

// The ball: the one low joint ahead of the ankle that has something to bend.
int FindToe(const StandingFigure& standing, const FoundLeg& leg) {
  const StickFigure& figure = standing.figure;
  const auto ahead = [&](int joint) { return standing.Ahead(joint) - standing.Ahead(leg.foot()); };
  for (const int joint : figure.MainPath(leg.foot())) {
    const float drop = standing.Height(leg.foot()) - standing.Height(joint);
    if (ahead(joint) < std::max(0.05f * leg.length, 0.5f * drop)) continue;
    const auto toes = std::ranges::count_if(figure[figure[joint].parent].children, [&](int other) {
      return ahead(other) > ahead(joint) / 2 && !figure.IsHelper(other);
    });
    const bool bends = figure[leg.foot()].fleshed ? figure[joint].fleshed
                                                  : figure[joint].reach > 0.01f * leg.length ||
                                                        !IsCalledTip(figure, joint);
    const bool has_toes =
        FootLength(standing, joint) > 0.02f * leg.length || !figure[joint].fleshed;
    const bool low = standing.Height(joint) < 0.12f * leg.length;
    return toes == 1 && bends && has_toes && low ? joint : kNoJoint;
  }
  return kNoJoint;
}

// The spec's word on which joints only twist stands, if it leaves a hip, a knee and a foot.
JointPath JointsThatBend(const StickFigure& figure, const JointPath& chain, const LegSpec& spec,
                         bool biped) {
  if (spec.stretchy) return chain;
  JointPath bending = chain;
  std::erase_if(bending, [&](int joint) {
    return std::ranges::count(spec.twist_joints, figure[joint].name) > 0;
  });
  if (!spec.twist_joints.empty() && bending.size() >= 3) return bending;
  return BendingJoints(figure, chain, biped);
}

std::vector<FoundLeg> MeasureLegs(const StandingFigure& standing, std::span<const JointPath> chains,
                                  std::span<const LegSpec> specs) {
  const StickFigure& figure = standing.figure;
  std::vector<FoundLeg> legs;
  for (size_t i = 0; i < specs.size(); ++i) {
    const JointPath& chain = chains[i];
    const JointPath bending = JointsThatBend(figure, chain, specs[i], chains.size() <= 2);
    legs.push_back(
        {chain, bending, figure.Length(chain), IsSprawled(standing, chain),
         specs[i].detached_foot.empty() ? kNoJoint : figure.Find(specs[i].detached_foot)});
  }
  return legs;
}

// A straight leg bends forward, except at the elbow of a beast whose hind legs show true anatomy.
Vec3 CustomaryKnee(const StandingFigure& standing, std::span<const FoundLeg> legs,
                   const FoundLeg& leg) {
  if (leg.sprawled) return standing.axes.up;
  const FoundLeg& hind = *std::ranges::min_element(
      legs, {}, [&](const FoundLeg& other) { return standing.Ahead(other.chain[0]); });
  const bool front = standing.Ahead(leg.chain[0]) - standing.Ahead(hind.chain[0]) > leg.length / 4;
  const bool elbow = front && hind.bending.size() > 3;
  return elbow ? Vec3(Vec3::Zero() - standing.axes.forward) : standing.axes.forward;
}

}  // namespace

void DescribeLegs(const StandingFigure& standing, std::span<const JointPath> chains,
                  std::vector<LegSpec>& legs, std::vector<std::string>& doubts) {
  const StickFigure& figure = standing.figure;
  const bool biped = chains.size() <= 2;
  const std::vector<FoundLeg> found = MeasureLegs(standing, chains, legs);
  for (size_t i = 0; i < legs.size(); ++i) {
    LegSpec& spec = legs[i];
    const FoundLeg& leg = found[i];
    if (spec.twist_joints.empty() && !spec.stretchy) {
      spec.twist_joints = TwistJoints(figure, leg, spec.joints.back());
    }
    if (!spec.knee_direction)
      spec.knee_direction = RestKnee(standing, leg, TwinOf(standing, found, leg), biped);
    if (!spec.knee_direction) {
      spec.knee_direction = CustomaryKnee(standing, found, leg);
      if (!biped) {
        doubts.push_back(absl::StrFormat(
            R"(The leg is straight at "%s", so its bend is a guess. Set "legs[%d].knee_direction".)",
            figure[leg.bending[1]].name, i));
      }
    }
    if (!spec.foot_kind)
      spec.foot_kind = KindOfFoot(standing, leg, *spec.knee_direction, chains.size());
    if (spec.toe.empty() && spec.foot_kind != FootKind::kPoint) {
      if (const int toe = FindToe(standing, leg); toe != kNoJoint) spec.toe = figure[toe].name;
    }
  }
}

}  // namespace footfall::auto_rig
