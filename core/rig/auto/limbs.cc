#include "core/rig/auto/limbs.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <tuple>

namespace footfall::auto_rig {
namespace {

using Twins = std::array<int, 2>;

// How unlike mirror images two subtrees are, if they are alike at all. Sideways distances count
// for little, so that a bent spine or a stride does not part twins.
std::optional<float> TwinCost(const Figure& figure, const Mirror& mirror, const Twins& twins) {
  const FigureJoint& a = figure[twins[0]];
  const FigureJoint& b = figure[twins[1]];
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

// Pairs subtrees off, the most alike first.
std::vector<Twins> MatchTwins(const Figure& figure, const Mirror& mirror,
                              std::span<const int> firsts, std::span<const int> seconds) {
  std::vector<std::tuple<float, Twins>> offers;
  for (const int a : firsts) {
    for (const int b : seconds) {
      if (const auto cost = TwinCost(figure, mirror, {a, b}))
        offers.emplace_back(*cost, Twins{a, b});
    }
  }
  std::ranges::sort(offers);
  std::set<int> taken;
  std::vector<Twins> matches;
  for (const auto& [cost, twins] : offers) {
    if (taken.contains(twins[0]) || taken.contains(twins[1])) continue;
    taken.insert(twins.begin(), twins.end());
    matches.push_back(twins);
  }
  std::ranges::sort(matches);
  return matches;
}

// The first joints of the limbs under `top`. A fork near the trunk is an anchor that several
// limbs share, and one further out is only fingers or feathers.
void CollectLimbTops(const Figure& figure, int top, std::vector<int>& tops) {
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

void PairSiblings(const Figure& figure, int mount, std::span<const int> siblings, Limbs& limbs) {
  for (const Twins& twins : MatchTwins(figure, limbs.mirror, siblings, siblings)) {
    std::array<std::vector<int>, 2> tops;
    for (size_t side = 0; side < 2; ++side) {
      CollectLimbTops(figure, twins[side], tops[side]);
      for (int j = twins[side]; j < figure[twins[side]].end; ++j) limbs.in_trunk[j] = false;
    }
    std::vector<Twins> matches = MatchTwins(figure, limbs.mirror, tops[0], tops[1]);
    if (matches.empty()) matches = {twins};
    for (const auto& [a, b] : matches) {
      limbs.pairs.push_back({{figure.MainPath(a), figure.MainPath(b)}, mount});
    }
  }
}

}  // namespace

Limbs FindLimbs(const Figure& figure, const Vec3& across) {
  std::vector<Vec3> places(figure.size());
  for (int j = 0; j < figure.size(); ++j) places[j] = figure[j].place;
  Limbs limbs{.mirror = {.normal = across, .offset = MedianAlong(places, across)},
              .in_trunk = std::vector<bool>(figure.size(), true)};
  PairSiblings(figure, kNoJoint, figure.roots(), limbs);
  for (int j = 0; j < figure.size(); ++j) {
    if (limbs.in_trunk[j]) PairSiblings(figure, j, figure[j].children, limbs);
  }
  return limbs;
}

}  // namespace footfall::auto_rig
