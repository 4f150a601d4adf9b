#include "core/rig/auto/leg_chains.h"

#include <algorithm>
#include <cmath>

#include "core/math/sort.h"
#include "core/rig/auto/hints.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall::auto_rig {
namespace {

using Chain = std::span<const int>;

// Twist joints are laid on their bone by a tool, and so are straighter than any drawn joint.
constexpr float kRuledDeg = 0.5f;

bool IsRuled(const StickFigure& figure, Chain chain, size_t i) {
  return figure.BendDeg(chain[i - 1], chain[i], chain[i + 1]) < kRuledDeg;
}

// The share of the first bone that leads away from the midline.
float Outwardness(const StandingFigure& standing, Chain chain) {
  const float outward = std::abs(standing.Left(chain[1])) - std::abs(standing.Left(chain[0]));
  return outward / standing.figure.Between(chain[0], chain[1]).norm();
}

bool SharesPlaceWithSiblingLimb(const StickFigure& figure, int joint) {
  const int parent = figure[joint].parent;
  const float reach = figure[joint].reach;
  return parent != kNoJoint && std::ranges::any_of(figure[parent].children, [&](int other) {
           const float apart = (figure[other].centroid - figure[joint].centroid).norm();
           return figure.Between(joint, other).norm() < 0.005f * reach &&
                  figure[other].reach > reach / 2 && apart > 0.1f * reach &&
                  figure[other].fleshed == figure[joint].fleshed;
         });
}

// Whether the first bone only sets the hip off from the trunk.
bool StartsWithOffset(const StandingFigure& standing, Chain limb, size_t pairs) {
  const StickFigure& figure = standing.figure;
  const float share = figure.Between(limb[0], limb[1]).norm() / figure.Length(limb.subspan(1));
  if (share < (pairs > 2 ? 0.22f : 0.1f)) return true;  // An insect's coxa counts.
  if (share > 0.5f) return false;
  if (std::abs(standing.Left(limb[0])) < 0.08f * std::abs(standing.Left(limb[1]))) return true;
  if (SharesPlaceWithSiblingLimb(figure, limb[0])) return true;
  // A lizard's thigh also leads sideways, but leaves no knee under it.
  const bool knee_follows = standing.Height(limb[2]) > 0.25f * standing.Height(limb[1]);
  if (!knee_follows || IsSprawled(standing, limb.subspan(1))) return false;
  const float outwardness = Outwardness(standing, limb);
  const bool rises = standing.Height(limb[1]) > standing.Height(limb[0]);
  return outwardness > 0.9f ||
         (outwardness > 0.45f && share < (rises && pairs <= 2 ? 0.4f : 0.17f));
}

// The same for a limb of two bones, which is then left without a knee.
bool IsOffsetAndOneBone(const StandingFigure& standing, Chain limb) {
  const Vec3 bone = standing.figure.Between(limb[1], limb[2]);
  const float share = standing.figure.Between(limb[0], limb[1]).norm() / bone.norm();
  return share < 0.05f || (share < 0.35f && Outwardness(standing, limb) > 0.9f &&
                           -bone.dot(standing.axes.up) > 0.95f * bone.norm());
}

// The foot is the first joint that is low, or that is fairly low and starts a level bone.
size_t FootIndex(const StandingFigure& standing, Chain limb) {
  const StickFigure& figure = standing.figure;
  const auto height_of = [&](int joint) { return standing.Height(joint); };
  const float top = height_of(std::ranges::max(limb, {}, height_of));
  const size_t last = limb.size() - 1;
  if (IsAnkleWithoutKnee(figure, limb, standing.axes.up, standing.floor)) return 1;
  const auto steepness_of = [&](size_t i) {
    return -figure.Between(limb[i], limb[i + 1]).normalized().dot(standing.axes.up);
  };
  if (figure.skinned() && FindDetachedFoot(figure, {limb.begin(), limb.end()}) != kNoJoint) {
    // A frog's last bone lies on the ground, and the loose joint has only its toes.
    const bool lies = last > 2 && height_of(limb[last - 1]) < 0.24f * top;
    return lies && steepness_of(last - 1) < 0.3f ? last - 1 : last;
  }
  for (size_t i = 2; i < last; ++i) {
    const bool twist = IsCalledTwist(figure, limb[i]) || i + 1 < last;
    if (twist && IsRuled(figure, limb, i)) continue;
    const float height = height_of(limb[i]) / top;
    if (height < 0.24f ||
        (height < 0.4f && steepness_of(i) < 0.8f && !IsSprawled(standing, limb))) {
      return i;
    }
  }
  return last;
}

// Whether the first bone is a shoulder blade or half of a pelvis. Both lean in towards the spine.
// A mammal's leg has at most three bones, and the first of a front leg slopes back.
bool StartsWithGirdle(const StandingFigure& standing, Chain bending, bool front) {
  if (bending.size() < 4 || IsSprawled(standing, bending)) return false;
  const bool slopes_forward = standing.Ahead(bending[1]) > standing.Ahead(bending[0]) &&
                              standing.Ahead(bending[1]) > standing.Ahead(bending[2]);
  const bool leans_in = Outwardness(standing, bending) > 0.1f;
  const bool called = standing.figure.IsCalled(bending[0], {"scapula", "clavicle", "pelvis"});
  return called || (leans_in && (bending.size() > 4 || (front && slopes_forward)));
}

struct Cut {
  size_t hip = 0;
  size_t foot = 0;
};

Cut CutLeg(const StandingFigure& standing, Chain limb, size_t pairs, bool front) {
  size_t hip = 0;
  while (limb.size() - hip > 3 && StartsWithOffset(standing, limb.subspan(hip), pairs)) ++hip;
  if (limb.size() - hip == 3 && IsOffsetAndOneBone(standing, limb.subspan(hip))) ++hip;
  const size_t foot = hip + FootIndex(standing, limb.subspan(hip));
  const JointPath bending =
      BendingJoints(standing.figure, limb.subspan(hip, foot - hip + 1), pairs == 1);
  size_t first = StartsWithGirdle(standing, bending, front) ? 1 : 0;
  while (bending.size() - first > kMaxLegSegments + 1) ++first;
  return {static_cast<size_t>(std::ranges::find(limb, bending[first]) - limb.begin()), foot};
}

// Heights say nothing of a leg that lies flat, so its foot goes by name, or by its short toes.
Cut CutFlatLeg(const StickFigure& figure, Chain limb, size_t pairs) {
  size_t hip = 0;
  while (limb.size() - hip > 3 &&
         figure.Between(limb[hip], limb[hip + 1]).norm() < 0.15f * figure[limb[hip + 1]].reach) {
    ++hip;
  }
  const size_t last = std::min(limb.size() - 1, hip + kMaxLegSegments - 1);
  for (size_t foot = hip + 2; foot < last; ++foot) {
    const float shin = figure.Between(limb[foot - 1], limb[foot]).norm();
    const bool toes = pairs <= 2 && figure[limb[foot]].reach < 0.5f * shin;
    if (toes || figure.IsCalled(limb[foot], {"foot", "paw", "hand"})) return {hip, foot};
  }
  return {hip, last};
}

}  // namespace

std::vector<JointPath> FindLegChains(const StandingFigure& standing, const Support& support) {
  std::vector<std::vector<JointPath>> groups = support.groups;
  // Legs that fan out from one place are told apart by their tips.
  StableSort(groups, std::greater(), [&](const std::vector<JointPath>& group) {
    return standing.Ahead(group.front()[1]) + standing.Ahead(group.back()[1]) +
           (standing.Ahead(group.front().back()) + standing.Ahead(group.back().back())) / 4;
  });
  std::vector<JointPath> chains;
  for (const std::vector<JointPath>& group : groups) {
    const bool front = groups.size() == 2 && chains.empty();
    std::vector<Cut> cuts;
    cuts.reserve(group.size());
    for (const JointPath& limb : group) {
      cuts.push_back(support.lies_flat ? CutFlatLeg(standing.figure, limb, groups.size())
                                       : CutLeg(standing, limb, groups.size(), front));
    }
    // A lopsided pose must not give twins different bones.
    if (group.front().size() == group.back().size()) {
      std::ranges::fill(cuts, std::ranges::min(cuts, {}, [](const Cut& cut) {
                          return std::pair(cut.hip, cut.foot);
                        }));
    }
    for (size_t side = 0; side < group.size(); ++side) {
      const Chain chain = Chain(group[side]).first(cuts[side].foot + 1).subspan(cuts[side].hip);
      chains.emplace_back(chain.begin(), chain.end());
    }
  }
  return chains;
}

bool IsAnkleWithoutKnee(const StickFigure& figure, Chain limb, const Vec3& up, float floor) {
  if (limb.size() < 3) return false;
  const Vec3 bone = figure.Between(limb[0], limb[1]);
  const Vec3 foot = figure.Between(limb[1], limb.back());
  const float ankle_height = figure[limb[1]].place.dot(up) - floor;
  return -bone.dot(up) > std::max(0.8f * bone.norm(), 3 * ankle_height) &&
         figure.Length(limb.subspan(1)) < 0.75f * bone.norm() && -foot.dot(up) < 0.8f * foot.norm();
}

JointPath BendingJoints(const StickFigure& figure, Chain chain, bool biped) {
  if (chain.size() < 3) return {chain.begin(), chain.end()};
  const float length = figure.Length(chain);
  JointPath spaced = {chain.front()};
  for (const int joint : chain.subspan(1, chain.size() - 2)) {
    const float gap = std::min(figure.Between(spaced.back(), joint).norm(),
                               figure.Between(joint, chain.back()).norm());
    if (gap > 0.01f * length && !IsCalledTwist(figure, joint)) spaced.push_back(joint);
  }
  spaced.push_back(chain.back());
  if (spaced.size() < 3) return {chain.front(), chain[chain.size() / 2], chain.back()};

  JointPath bending = {chain.front()};
  for (size_t i = 1; i + 1 < spaced.size(); ++i) {
    if (!IsRuled(figure, spaced, i)) bending.push_back(spaced[i]);
  }
  bending.push_back(chain.back());
  // One straight joint in a beast's leg is its wrist, locked as it stands.
  if (!biped && spaced.size() - bending.size() == 1) return spaced;
  if (bending.size() == 2) {
    const int knee = std::ranges::min(spaced, {}, [&](int joint) {
      return std::abs(figure.Between(chain.front(), joint).norm() - length / 2);
    });
    const bool inner = knee != chain.front() && knee != chain.back();
    bending.insert(bending.begin() + 1, inner ? knee : spaced[1]);
  }
  return bending;
}

bool IsSprawled(const StandingFigure& standing, Chain chain) {
  float widest = 0;
  for (const int joint : chain) {
    const Vec3 out = standing.figure.Between(chain.front(), joint);
    widest = std::max(widest, std::abs(out.dot(standing.axes.left())));
  }
  return widest > 0.55f * (standing.Height(chain.front()) - standing.Height(chain.back()));
}

}  // namespace footfall::auto_rig
