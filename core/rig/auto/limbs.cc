#include "core/rig/auto/limbs.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <tuple>

#include "core/math/rotation.h"
#include "core/math/sort.h"
#include "core/rig/auto/hints.h"

namespace footfall::auto_rig {
namespace {

using Twins = std::array<int, 2>;

// How unlike mirror images two subtrees are, if they are alike at all. Sideways distances count
// for little, so that a bent spine or a stride does not part twins.
std::optional<float> TwinCost(const StickFigure& figure, const Mirror& mirror, const Twins& twins) {
  const StickJoint& a = figure[twins[0]];
  const StickJoint& b = figure[twins[1]];
  const float reach = std::max(a.reach, b.reach);
  const float apart = mirror.normal.dot(a.centroid - b.centroid);
  if (apart <= std::max(0.05f * reach, 1e-3f * figure.span())) return std::nullopt;

  const float middle = mirror.Side((a.centroid + b.centroid) / 2);
  const float mount = a.parent == kNoJoint ? 0 : mirror.Side(figure[a.parent].place);
  const float off_centre = std::min(std::abs(middle), std::abs(middle - mount));
  if (off_centre > 0.4f * apart) return std::nullopt;

  const auto in_plane = [&](const Vec3& v) { return v.cross(mirror.normal).norm(); };
  const float cost = 2 * in_plane(a.place - b.place) + in_plane(a.centroid - b.centroid) +
                     std::abs(a.reach - b.reach) + off_centre / 2;
  if (cost > 0.6f * reach + 0.3f * apart) return std::nullopt;
  // Where a control chain lies on a skinned one, each keeps to its own kind.
  return cost + (a.fleshed == b.fleshed ? 0 : 0.01f * reach);
}

// Whether two limbs start with the same two or three bones. Their hands may differ.
bool StartAlike(const StickFigure& figure, std::span<const int> a, std::span<const int> b) {
  const size_t joints = std::min({a.size(), b.size(), size_t{4}});
  return joints >= 3 && figure[a[0]].fleshed == figure[b[0]].fleshed &&
         figure.HaveSameBones(a.first(joints), b.first(joints));
}

bool AreCalledTwins(const StickFigure& figure, const Twins& twins) {
  const auto without_side = [&](int joint) {
    std::vector<std::string> words = figure[joint].words;
    std::erase_if(words, [](const std::string& word) {
      return word == "l" || word == "r" || word == "left" || word == "right";
    });
    return words;
  };
  return CalledSide(figure, twins[0]) * CalledSide(figure, twins[1]) < 0 &&
         without_side(twins[0]) == without_side(twins[1]);
}

// For limbs that are no mirror images, because they are posed, staggered or of uneven build. They
// leave the trunk to opposite sides, and have the same bones, name or direction. This costs more
// than any `TwinCost`.
std::optional<float> UnevenTwinCost(const StickFigure& figure, const Mirror& mirror,
                                    const Twins& twins) {
  const StickJoint& a = figure[twins[0]];
  const StickJoint& b = figure[twins[1]];
  const float reach = std::max(a.reach, b.reach);
  if (a.fleshed != b.fleshed || std::min(a.reach, b.reach) <= 0.4f * reach) return std::nullopt;
  const auto mount = [&](const StickJoint& top) {
    return top.parent == kNoJoint ? 0 : mirror.Side(figure[top.parent].place);
  };
  const auto leaves_to = [&](const StickJoint& top) {
    const float middle = (mount(a) + mount(b)) / 2;
    const float side = mirror.Side(top.place) - middle;
    if (std::abs(side) > 0.02f * reach) return side;
    return mirror.Side(figure[top.children[0]].place) - middle;
  };
  if (std::min(leaves_to(a), -leaves_to(b)) < 0.02f * reach) return std::nullopt;

  const JointPath left = figure.MainPath(twins[0]);
  const JointPath right = figure.MainPath(twins[1]);
  const Vec3 course = figure.Between(left[0], left.back()).normalized();
  const Vec3 other = figure.Between(right[0], right.back()).normalized();
  const float stagger = Across(a.place - b.place, mirror.normal).norm();
  // A neck and a tail may be cut into the same lengths, but lead opposite ways.
  const bool opposed = Across(course, mirror.normal).dot(other) < -0.5f;
  const bool parallel = course.dot(other - 2 * other.dot(mirror.normal) * mirror.normal) > 0.85f;
  if (!(StartAlike(figure, left, right) && !opposed) && !AreCalledTwins(figure, twins) &&
      !(parallel && stagger < 0.75f * reach)) {
    return std::nullopt;
  }
  return 10 * (figure.span() + reach) + stagger;
}

// Pairs subtrees off, the most alike first.
std::vector<Twins> MatchTwins(const StickFigure& figure, const Mirror& mirror,
                              std::span<const int> firsts, std::span<const int> seconds) {
  std::vector<std::tuple<float, Twins>> offers;
  for (const int a : firsts) {
    for (const int b : seconds) {
      std::optional<float> cost = TwinCost(figure, mirror, {a, b});
      if (!cost) cost = UnevenTwinCost(figure, mirror, {a, b});
      if (cost) offers.emplace_back(*cost, Twins{a, b});
    }
  }
  StableSort(offers);
  std::set<int> taken;
  std::vector<Twins> matches;
  for (const auto& [cost, twins] : offers) {
    if (taken.contains(twins[0]) || taken.contains(twins[1])) continue;
    taken.insert(twins.begin(), twins.end());
    matches.push_back(twins);
  }
  StableSort(matches);
  return matches;
}

// The first joints of the limbs under `top`. A fork near the trunk is an anchor that several
// limbs share, and one further out is only fingers or feathers.
void CollectLimbTops(const StickFigure& figure, int top, std::vector<int>& tops) {
  const float reach = figure[top].reach;
  for (const int joint : figure.MainPath(top)) {
    if (figure[joint].reach < 0.75f * reach) break;
    std::vector<int> branches = figure[joint].children;
    std::erase_if(branches, [&](int child) {
      return figure[child].reach <= 0.45f * reach || figure.MainPath(child).size() < 3 ||
             figure[child].fleshed != figure[joint].fleshed;
    });
    if (branches.size() < 2) continue;
    for (const int branch : branches) CollectLimbTops(figure, branch, tops);
    return;
  }
  tops.push_back(top);
}

void AddTwins(const StickFigure& figure, const Twins& twins, Limbs& limbs) {
  std::array<std::vector<int>, 2> tops;
  for (size_t side = 0; side < 2; ++side) {
    CollectLimbTops(figure, twins[side], tops[side]);
    for (int j = twins[side]; j < figure[twins[side]].end; ++j) limbs.in_trunk[j] = false;
  }
  std::vector<Twins> matches = MatchTwins(figure, limbs.mirror, tops[0], tops[1]);
  if (matches.empty()) matches = {twins};
  const int mount = figure.CommonAncestor(twins[0], twins[1]);
  for (const auto& [a, b] : matches) {
    limbs.pairs.push_back({{figure.MainPath(a), figure.MainPath(b)}, mount});
  }
}

void PairSiblings(const StickFigure& figure, std::span<const int> siblings, Limbs& limbs) {
  for (const Twins& twins : MatchTwins(figure, limbs.mirror, siblings, siblings)) {
    AddTwins(figure, twins, limbs);
  }
}

// Staggered twins may hang from different joints of the spine.
void PairCousins(const StickFigure& figure, Limbs& limbs) {
  std::vector<int> branches;
  for (int j = 0; j < figure.size(); ++j) {
    const StickJoint& top = figure[j];
    if (top.parent == kNoJoint || figure.IsHelper(j)) continue;
    const bool unpaired =
        std::all_of(limbs.in_trunk.begin() + j, limbs.in_trunk.begin() + top.end, std::identity());
    const bool to_one_side = std::all_of(&top, &top + (top.end - j), [&](const StickJoint& joint) {
      return limbs.mirror.Side(joint.place) * limbs.mirror.Side(top.centroid) >
             1e-3f * top.reach * top.reach;
    });
    if (!unpaired || !to_one_side) continue;
    branches.push_back(j);
    j = top.end - 1;
  }
  for (const Twins& twins : MatchTwins(figure, limbs.mirror, branches, branches)) {
    if (StartAlike(figure, figure.MainPath(twins[0]), figure.MainPath(twins[1]))) {
      AddTwins(figure, twins, limbs);
    }
  }
}

}  // namespace

Limbs FindLimbs(const StickFigure& figure, const Vec3& across) {
  std::vector<Vec3> places(figure.size());
  for (int j = 0; j < figure.size(); ++j) places[j] = figure[j].place;
  Limbs limbs{.mirror = {.normal = across, .offset = MedianAlong(places, across)},
              .in_trunk = std::vector<bool>(figure.size(), true)};
  PairSiblings(figure, figure.roots(), limbs);
  for (int j = 0; j < figure.size(); ++j) {
    if (limbs.in_trunk[j]) PairSiblings(figure, figure[j].children, limbs);
  }
  PairCousins(figure, limbs);
  return limbs;
}

Vec3 AcrossAlikeLimbs(const StickFigure& figure) {
  Vec3 sum = Vec3::Zero();
  for (int mount = 0; mount < figure.size(); ++mount) {
    std::vector<JointPath> limbs;
    for (const int child : figure[mount].children) limbs.push_back(figure.MainPath(child));
    for (const JointPath& limb : limbs) {
      std::vector<const JointPath*> alike;
      for (const JointPath& other : limbs) {
        if (&other != &limb && StartAlike(figure, limb, other)) alike.push_back(&other);
      }
      if (alike.size() != 1) continue;  // Among more, a neighbour may be on the same side.
      const float reach = figure[limb[0]].reach;
      Vec3 line = figure.Between(limb[0], alike[0]->at(0));
      if (line.norm() < 0.02f * reach) line = figure.Between(limb[1], alike[0]->at(1));
      sum += (sum.dot(line) < 0 ? -reach : reach) * line.normalized();
    }
  }
  return sum.normalized();
}

}  // namespace footfall::auto_rig
