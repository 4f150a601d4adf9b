#include "core/rig/auto/leg_tips.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <set>

#include "core/rig/auto/support.h"

namespace footfall::auto_rig {
namespace {

// A last joint this far up its limb is a knee, and a lower one an ankle.
constexpr float kKneeHeight = 0.33f;

class TipFinder {
 public:
  TipFinder(const StickFigure& figure, const Limbs& limbs, const Vec3& up)
      : figure_(figure), up_(up) {
    for (const LimbPair& pair : limbs.pairs) {
      limbs_.insert(limbs_.end(), pair.sides.begin(), pair.sides.end());
    }
    feet_.assign(limbs_.size(), kNoJoint);
    for (const JointPath& limb : limbs_) OfferAsFoot(limb[0]);
  }

  // Twins get a tip each, or neither does.
  std::vector<LegTip> Tips() const {
    std::vector<LegTip> tips;
    for (size_t i = 0; i < limbs_.size(); i += 2) {
      const std::optional<LegTip> left = TipOf(i);
      const std::optional<LegTip> right = TipOf(i + 1);
      if (left && right) tips.insert(tips.end(), {*left, *right});
    }
    return tips;
  }

 private:
  float Height(int joint) const { return figure_[joint].place.dot(up_); }
  float Lowest(int top) const { return -figure_.Furthest(top, -up_); }
  float Highest(const JointPath& limb) const {
    return Height(std::ranges::max(limb, {}, [&](int joint) { return Height(joint); }));
  }
  Vec3 LastBone(const JointPath& limb) const {
    return limb.size() < 2 ? Vec3::Zero() : figure_.Between(limb[limb.size() - 2], limb.back());
  }

  // From the limb's last joint, or from its skin if that is nearer.
  float Gap(const JointPath& limb, int joint) const {
    float gap = figure_.Between(limb.back(), joint).norm();
    for (const Vec3& point : figure_[limb.back()].skin) {
      gap = std::min(gap, (point - figure_[joint].place).norm());
    }
    return gap;
  }

  // A low joint outside the legs belongs to the limb that ends nearest to it.
  void OfferAsFoot(int foot) {
    if (figure_.IsHelper(foot)) return;
    const float sole = Lowest(foot);
    std::optional<size_t> owner;
    float nearest = std::numeric_limits<float>::max();
    for (size_t i = 0; i < limbs_.size(); ++i) {
      const JointPath& limb = limbs_[i];
      const bool loose = foot != limb[0] && figure_[foot].depth <= figure_[limb[0]].depth;
      const bool low = Height(foot) - sole < 0.3f * (Highest(limb) - sole) &&
                       figure_[foot].reach < Highest(limb) - sole;
      if (!loose || !low || figure_.IsHelper(limb[0]) || Gap(limb, foot) >= nearest) continue;
      owner = i;
      nearest = Gap(limb, foot);
    }
    if (!owner) return;
    int& held = feet_[*owner];
    if (held == kNoJoint || nearest < Gap(limbs_[*owner], held)) held = foot;
  }

  // Whether one more bone would join the limb to the foot.
  bool LeadsTo(const JointPath& limb, int foot) const {
    const Vec3 shin = figure_.Between(limb.back(), foot);
    const bool arrived = std::ranges::any_of(limb, [&](int joint) {
      return figure_.Between(joint, foot).norm() <= 0.08f * figure_.Length(limb);
    });
    if (arrived || shin.dot(up_) > 0.2f * shin.norm()) return false;
    if (Gap(limb, foot) < 0.5f * shin.norm()) return true;
    // No skin bridges the gap.
    const Vec3 thigh = LastBone(limb);
    if (-shin.dot(up_) < kKneeHeight * (Highest(limb) - Height(foot))) return false;
    if (!figure_.skinned()) return shin.norm() < 3 * thigh.norm();
    return figure_[limb.back()].fleshed && shin.norm() < 1.3f * thigh.norm() &&
           shin.normalized().dot(thigh.normalized()) > 0.6f;
  }

  // The middle of the lowest part of the last joint's skin, unless that skin is a foot's.
  std::optional<Vec3> BottomOfShin(const JointPath& limb) const {
    const float lowest = Lowest(limb.back());
    const float drop = Height(limb.back()) - lowest;
    if (drop < kKneeHeight * (Highest(limb) - lowest) || drop <= 0.25f * LastBone(limb).norm()) {
      return std::nullopt;
    }
    Eigen::AlignedBox3f bottom;
    for (const Vec3& point : figure_[limb.back()].skin) {
      if (point.dot(up_) - lowest <= 0.15f * drop) bottom.extend(point);
    }
    // A joint over a long sole is an ankle, however high. A second joint is a knee all the same.
    const float longest_sole = limb.size() == 1 ? 1.5f * drop : drop;
    if (limb.size() != 2 && bottom.sizes().maxCoeff() > longest_sole) return std::nullopt;
    const Vec3 centre = bottom.center();
    return centre + (lowest - centre.dot(up_)) * up_;
  }

  std::optional<LegTip> TipOf(size_t index) const {
    const JointPath& limb = limbs_[index];
    if (std::ranges::count(feet_, limb[0]) > 0) return std::nullopt;
    LegTip tip = {.bone = figure_[limb.back()].name, .only_bone = limb.size() == 1};
    if (const int foot = feet_[index]; foot != kNoJoint && LeadsTo(limb, foot)) {
      tip.loose_foot = figure_[foot].name;
      tip.place = figure_[foot].place;
      return tip;
    }
    const std::optional<Vec3> bottom = figure_.skinned() ? BottomOfShin(limb) : std::nullopt;
    if (!bottom) return std::nullopt;
    tip.place = *bottom;
    return tip;
  }

  const StickFigure& figure_;
  Vec3 up_;
  std::vector<JointPath> limbs_;  // Twins side by side.
  std::vector<int> feet_;         // For each limb, the nearest loose foot or kNoJoint.
};

}  // namespace

std::vector<LegTip> FindLegTips(const Skeleton& skeleton, const Vec3& across, const Vec3& up) {
  const StickFigure figure(skeleton);
  std::vector<LegTip> tips = TipFinder(figure, FindLimbs(figure, across), up).Tips();
  if (tips.empty()) return tips;
  std::set<std::string> names;
  for (const Joint& joint : skeleton.joints) names.insert(joint.name);
  for (LegTip& tip : tips) {
    tip.name = tip.bone + "_end";
    while (!names.insert(tip.name).second) tip.name += '_';
  }

  const StickFigure tipped(WithLegTips(skeleton, tips));
  const Support support = FindSupport(tipped, FindLimbs(tipped, across), up);
  if (support.lies_flat) return {};
  std::set<std::string> standing;
  for (const std::vector<JointPath>& group : support.groups) {
    for (const JointPath& leg : group) standing.insert(tipped[leg.back()].name);
  }
  std::erase_if(tips, [&](const LegTip& tip) { return !standing.contains(tip.name); });
  return tips;
}

Skeleton WithLegTips(Skeleton skeleton, std::span<const LegTip> tips) {
  const std::vector<Affine> rest = RestModel(skeleton);
  for (const LegTip& tip : tips) {
    const int parent = *FindJoint(skeleton, tip.bone);
    skeleton.joints.push_back({.name = tip.name,
                               .parent = parent,
                               .rest_local = {.translation = rest[parent].inverse() * tip.place}});
  }
  return skeleton;
}

}  // namespace footfall::auto_rig
