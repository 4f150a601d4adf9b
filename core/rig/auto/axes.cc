#include "core/rig/auto/axes.h"

#include <algorithm>
#include <cmath>

#include "core/math/sort.h"
#include "core/rig/auto/hints.h"
#include "core/rig/auto/leg_chains.h"
#include "core/rig/auto/leg_tips.h"
#include "core/rig/auto/limbs.h"
#include "core/rig/auto/support.h"
#include "core/status_macros.h"

namespace footfall::auto_rig {
namespace {

float Vote(float evidence) { return std::isfinite(evidence) ? std::clamp(evidence, -1.f, 1.f) : 0; }

Vec3 SquareTo(const Vec3& v, const Vec3& axis) { return (v - v.dot(axis) * axis).normalized(); }

float Breadth(const StickFigure& figure, const Vec3& direction) {
  return figure.Furthest(0, direction) + figure.Furthest(0, -direction);
}

// The line from right to left, or from left to right.
Vec3 FindAcross(const StickFigure& figure, const Mirror& mirror, const std::optional<Vec3>& known) {
  const bool has_twins = mirror.misfit < 0.7f;
  const auto fits = [&](const Vec3& v) { return !known || std::abs(v.dot(*known)) < 0.6f; };
  Vec3 across = mirror.normal;
  // Limbs in a lopsided pose mislead the mirror.
  const Vec3 hips = mirror.misfit > 0.2f ? AcrossAlikeLimbs(figure) : Vec3::Zero();
  if (!hips.isZero() && fits(hips) && (!has_twins || std::abs(hips.dot(across)) < 0.9f)) {
    int axis = 0;
    across = hips.cwiseAbs().maxCoeff(&axis) > 0.9f ? Vec3(Vec3::Unit(axis)) : hips;
  } else if (!has_twins || !fits(across)) {
    // A snake has no twins, and is narrowest from side to side.
    std::vector<Vec3> axes = {Vec3::UnitX(), Vec3::UnitZ()};
    std::erase_if(axes, [&](const Vec3& axis) { return !fits(axis); });
    axes.emplace_back(Vec3::UnitY());
    const bool along_x =
        axes.size() == 3 && Breadth(figure, axes[0]) > 2 * Breadth(figure, axes[1]);
    across = axes[along_x ? 1 : 0];
  }
  return known ? SquareTo(across, *known) : across;
}

StickFigure TippedFigure(const Skeleton& skeleton, const Vec3& across, const Vec3& up) {
  return StickFigure(WithLegTips(skeleton, FindLegTips(skeleton, across, up)));
}

// Files are nearly always built on an axis, even when the creature is turned about it.
std::vector<Vec3> UpCandidates(const Vec3& across, const std::optional<Vec3>& forward) {
  std::vector<Vec3> candidates;
  for (const float sign : {1.0f, -1.0f}) {
    for (const int axis : {1, 2, 0}) {
      Vec3 up = Vec3::Zero();
      up[axis] = sign;
      const bool ahead = forward && std::abs((*forward)[axis]) > 0.85f;
      if (std::abs(across[axis]) < 0.72f && !ahead) candidates.push_back(up);
    }
  }
  return candidates;
}

float GivenFirmness(const StickFigure& figure, const RigSpec& given, const Vec3& up) {
  float firmness = 0;
  for (const LegSpec& leg : given.legs) {
    const Vec3 rise = figure.Between(figure.Find(leg.joints.back()), figure.Find(leg.joints[0]));
    firmness += rise.normalized().dot(up);
  }
  return std::max(firmness, 0.0f);
}

Vec3 FindUp(const Skeleton& skeleton, const Vec3& across, const std::optional<Vec3>& forward,
            const RigSpec& given, std::vector<std::string>& doubts) {
  constexpr float kLegless = 0.4f;
  std::vector<std::pair<float, Vec3>> scored;
  for (const Vec3& up : UpCandidates(across, forward)) {
    const StickFigure figure = TippedFigure(skeleton, across, up);
    const Support support = FindSupport(figure, FindLimbs(figure, across), up);
    float score = kLegless + support.firmness + GivenFirmness(figure, given, up);
    if (up == Vec3::UnitY()) score *= 1.8f;
    if (up == Vec3::UnitZ()) score *= 1.2f;
    // Artists stand a model on the origin.
    if (std::abs(support.floor) < 0.02f * figure.span()) score *= 1.7f;
    scored.emplace_back(score * up.cross(across).squaredNorm(), up);
  }
  StableSort(scored, std::greater(), &std::pair<float, Vec3>::first);
  if (scored[1].first > 0.8f * scored[0].first) {
    doubts.emplace_back("It could stand more than one way up. If it lies down, set \"up\".");
  }
  return scored[0].second;
}

// Evidence that `axes.forward` is the front and not the back. Each vote is from -1 to 1.
class FacingVotes {
 public:
  FacingVotes(const StickFigure& figure, const Limbs& limbs, const BodyAxes& axes)
      : figure_(figure), limbs_(limbs), axes_(axes), in_leg_(figure.size()) {
    const Support support = FindSupport(figure, limbs, axes.up);
    floor_ = support.floor;
    stands_ = !support.lies_flat;
    for (const std::vector<JointPath>& group : support.groups) {
      for (const JointPath& leg : group) {
        legs_.push_back(leg);
        for (int j = leg[0]; j < figure[leg[0]].end; ++j) in_leg_[j] = true;
      }
    }
  }

  // Feet reach further ahead of the ankle than behind it.
  float Toes() const {
    if (!stands_) return 0;
    float sum = 0;
    for (const JointPath& leg : legs_) {
      const float hip_height = Height(leg[0]);
      auto low = std::find_if(leg.begin() + std::min<size_t>(2, leg.size() - 1), leg.end() - 1,
                              [&](int j) { return Height(j) < 0.3f * hip_height; });
      if (IsAnkleWithoutKnee(figure_, leg, axes_.up, floor_)) low = leg.begin() + 1;
      if (leg.size() == 2 && !figure_[leg[1]].fleshed) low = leg.begin();
      const int detached = FindDetachedFoot(figure_, leg);
      const int foot = detached == kNoJoint ? *low : detached;
      const float ahead = figure_.Furthest(foot, axes_.forward) - Ahead(foot);
      const float behind = figure_.Furthest(foot, -axes_.forward) + Ahead(foot);
      sum += Vote((ahead - behind) / (0.1f * figure_.Length(leg)));
    }
    return Vote(sum / static_cast<float>(legs_.size()));
  }

  float Knees() const {
    if (legs_.size() != 2 || !stands_) return 0;
    const JointPath& leg = legs_[0];
    if (leg.size() < 3 || IsAnkleWithoutKnee(figure_, leg, axes_.up, floor_)) return 0;
    const auto knee = std::ranges::min_element(leg.begin() + 1, leg.end() - 1, {}, [&](int j) {
      return std::abs(Height(j) - 0.6f * Height(leg[0]));
    });
    return Vote((Ahead(*knee) - (Ahead(knee[-1]) + Ahead(knee[1])) / 2) /
                (0.02f * figure_.Length(leg)));
  }

  // A biped's spine runs along its back, so its chest and face stand out ahead of their joints.
  float Chest() const {
    if (legs_.size() != 2) return 0;
    float sum = 0;
    for (int j = 0; j < figure_.size(); ++j) {
      const std::vector<Vec3>& skin = figure_[j].skin;
      if (!limbs_.in_trunk[j] || skin.empty() || Height(j) <= Height(legs_[0][0])) continue;
      const auto ahead = [&](const Vec3& point) { return point.dot(axes_.forward); };
      const auto [back, front] = std::ranges::minmax(skin, {}, ahead);
      sum += (ahead(back) + ahead(front)) / 2 - Ahead(j);
    }
    return Vote(sum / (0.05f * figure_.Length(legs_[0])));
  }

  // The tree starts at the pelvis, so front legs are deeper in it.
  float Hierarchy() const {
    if (legs_.empty()) return 0;
    const auto [hind, front] =
        std::ranges::minmax(legs_, {}, [&](const JointPath& leg) { return Ahead(leg[0]); });
    return Vote(static_cast<float>(figure_[front[0]].depth - figure_[hind[0]].depth) / 2);
  }

  // A head forks into eyes, ears and a jaw, and is carried higher than the tip of a tail.
  float Ends() const {
    std::vector<int> tips;
    for (int j = 0; j < figure_.size(); ++j) {
      if (!in_leg_[j] && figure_[j].children.empty() && !IsLoose(j)) tips.push_back(j);
    }
    if (tips.empty()) return 0;
    const auto [back, front] = std::ranges::minmax(tips, {}, [&](int j) { return Ahead(j); });
    const float length = Ahead(front) - Ahead(back);
    float forks = 0;
    for (const int tip : tips) {
      if (Ahead(tip) > Ahead(front) - length / 4) ++forks;
      if (Ahead(tip) < Ahead(back) + length / 4) --forks;
    }
    const float lying = Vote(length / (0.5f * figure_.span()));
    return lying *
           (0.7f * Vote(forks / 2) + 0.3f * Vote((Height(front) - Height(back)) / (0.1f * length)));
  }

  // Eyes, ears, feelers and wings all come in pairs, and all are at the front.
  float Features() const {
    float sum = 0;
    for (const LimbPair& pair : limbs_.pairs) {
      const int top = pair.sides[0][0];
      if (!in_leg_[top] && !IsLoose(top) && Height(top) > 0.1f * figure_.span())
        sum += Outlying(top);
    }
    return Vote(sum / 2);
  }

  float Names() const {
    float sides = 0;
    for (const LimbPair& pair : limbs_.pairs) {
      sides += static_cast<float>(CalledSide(figure_, pair.sides[0][0]) -
                                  CalledSide(figure_, pair.sides[1][0]));
    }
    float ends = 0;
    for (int j = 0; j < figure_.size(); ++j) {
      if (IsLoose(j)) continue;
      if (figure_.IsCalled(j, {"head"})) ends += Outlying(j);
      if (figure_.IsCalled(j, {"tail"})) ends -= Outlying(j);
      if (legs_.size() <= 2 || !in_leg_[j]) continue;
      if (figure_.IsCalled(j, {"front"})) ends += Outlying(j);
      if (figure_.IsCalled(j, {"back", "hind", "rear"})) ends -= Outlying(j);
    }
    // Artists often name the sides as they see them, from the front.
    return 0.35f * Vote(sides * limbs_.mirror.normal.dot(axes_.left())) + 0.65f * Vote(ends);
  }

  // 1 for a joint far ahead of the middle, and 0 for the head of a creature that stands upright.
  float Outlying(int joint) const {
    const float ahead = Ahead(joint) - figure_[0].centroid.dot(axes_.forward);
    return std::abs(ahead) < 0.1f * figure_.span() ? 0 : Vote(ahead / (0.2f * figure_.span()));
  }

 private:
  float Ahead(int joint) const { return figure_[joint].place.dot(axes_.forward); }
  float Height(int joint) const { return figure_[joint].place.dot(axes_.up) - floor_; }
  // A helper, and not the tip of a skinned bone.
  bool IsLoose(int joint) const {
    const int parent = figure_[joint].parent;
    return figure_.IsHelper(joint) && (parent == kNoJoint || figure_[parent].skin.empty());
  }

  const StickFigure& figure_;
  const Limbs& limbs_;
  BodyAxes axes_;
  std::vector<bool> in_leg_;
  std::vector<JointPath> legs_;
  float floor_ = 0;
  bool stands_ = true;
};

Vec3 FindForward(const Skeleton& skeleton, const Vec3& across, const Vec3& up, const RigSpec& given,
                 std::vector<std::string>& doubts) {
  const StickFigure figure = TippedFigure(skeleton, across, up);
  const Limbs limbs = FindLimbs(figure, across);
  const Vec3 forward = across.cross(up).normalized();
  const FacingVotes votes(figure, limbs, {up, forward});
  float evidence = 2 * votes.Toes() + (votes.Knees() + votes.Chest()) / 2 + votes.Hierarchy() +
                   votes.Ends() + votes.Features() + 2 * votes.Names();
  if (!given.head.empty()) evidence += 8 * votes.Outlying(figure.Find(given.head));
  // Y-up files mostly face +Z, and Z-up files -Y.
  evidence += 0.45f * forward.dot(Vec3(0.1f, -1, 1));
  if (std::abs(evidence) < 0.8f) {
    doubts.emplace_back("Little tells its front from its back. If it faces away, set \"forward\".");
  }
  const Vec3 front = evidence >= 0 ? forward : Vec3(-forward);
  return front + Vec3::Zero();  // Turns -0 into 0, for the printed spec.
}

absl::StatusOr<std::optional<Vec3>> GivenAxis(const std::optional<Vec3>& axis, const char* field) {
  if (!axis) return std::nullopt;
  if (!std::isnormal(axis->squaredNorm())) {
    return absl::InvalidArgumentError(std::string(field) + ": must be finite and not zero");
  }
  return axis->normalized();
}

}  // namespace

absl::StatusOr<BodyAxes> FindAxes(const Skeleton& skeleton, const RigSpec& given,
                                  std::vector<std::string>& doubts) {
  FOOTFALL_ASSIGN_OR_RETURN(std::optional<Vec3> up, GivenAxis(given.up, "up"));
  FOOTFALL_ASSIGN_OR_RETURN(const std::optional<Vec3> forward, GivenAxis(given.forward, "forward"));
  if (up && forward) {
    if (up->cross(*forward).norm() < 0.1f) {
      return absl::InvalidArgumentError("forward: must not be parallel to up");
    }
    return BodyAxes{*up, SquareTo(*forward, *up)};
  }
  const Vec3 across = FindAcross(StickFigure(skeleton), FindMirror(skeleton), up ? up : forward);
  if (!up) up = FindUp(skeleton, across, forward, given, doubts);
  if (forward) return BodyAxes{*up, SquareTo(*forward, *up)};
  return BodyAxes{*up, FindForward(skeleton, across, *up, given, doubts)};
}

}  // namespace footfall::auto_rig
