#include "core/rig/auto/torso.h"

#include <algorithm>
#include <limits>

#include "core/rig/auto/hints.h"
#include "core/rig/auto/support.h"

namespace footfall::auto_rig {
namespace {

// The first joint with skin, or else the first off the ground.
int LeglessBody(const StandingFigure& standing, const Torso& torso) {
  const StickFigure& figure = standing.figure;
  for (const int joint : figure.MainPath(figure.roots()[0])) {
    const bool at_origin = figure[joint].place.norm() < 1e-3f * figure.span();
    const bool carries = figure.skinned() ? !figure[joint].skin.empty() : !at_origin;
    if (torso.axial[joint] && (carries || figure[joint].children.size() > 1)) return joint;
  }
  return figure.roots()[0];
}

// For legs that hang from a root on the ground, or are roots themselves.
int NearestAxialTop(const StandingFigure& standing, const Torso& torso) {
  const StickFigure& figure = standing.figure;
  std::vector<int> tops;
  for (int j = 0; j < figure.size(); ++j) {
    const int parent = figure[j].parent;
    if (torso.axial[j] && (parent == kNoJoint || !torso.axial[parent])) tops.push_back(j);
  }
  if (tops.empty()) return figure.PathTo(torso.hind_hip).front();
  return std::ranges::min(tops, {}, [&](int j) {
    return std::pair(!figure.IsUnder(torso.hind_hip, j), figure.Between(j, torso.hind_hip).norm());
  });
}

// Whether `joint`'s parent is also part of the trunk, as where thighs hang from the spine.
bool ParentIsTrunk(const StandingFigure& standing, const Torso& torso, int joint) {
  const StickFigure& figure = standing.figure;
  const int parent = figure[joint].parent;
  if (parent == kNoJoint || !torso.axial[parent]) return false;
  const bool armature =
      figure.skinned() && figure[parent].parent == kNoJoint && figure[parent].skin.empty();
  if (armature && figure[parent].children.size() == 1) return false;
  const float nearer =
      figure.Between(joint, torso.hind_hip).norm() - figure.Between(parent, torso.hind_hip).norm();
  const bool has_own_part = std::ranges::any_of(figure[parent].children, [&](int child) {
    return child != joint && torso.axial[child] && !figure[child].children.empty();
  });
  return !figure[parent].skin.empty() || nearer > 0.01f * torso.leg_length || has_own_part;
}

}  // namespace

Torso::Torso(const StandingFigure& standing, std::span<const JointPath> legs)
    : legs(legs),
      in_leg(standing.figure.size()),
      bears_leg(standing.figure.size()),
      axial(standing.figure.size()) {
  const StickFigure& figure = standing.figure;
  lowest_height = std::numeric_limits<float>::lowest();
  leg_length = legs.empty() ? figure.span() / 3 : 0;
  for (const JointPath& leg : legs) {
    leg_length += figure.Length(leg) / static_cast<float>(legs.size());
    for (const int top : {leg[0], leg.back(), FindDetachedFoot(figure, leg)}) {
      if (top != kNoJoint) std::fill(in_leg.begin() + top, in_leg.begin() + figure[top].end, true);
    }
    for (const int joint : figure.PathTo(leg[0])) bears_leg[joint] = true;
  }
  if (!legs.empty()) {
    const auto [hind, front] = std::ranges::minmax_element(
        legs, {}, [&](const auto& leg) { return standing.Ahead(leg[0]); });
    hind_hip = hind->front();
    front_hip = front->front();
    lowest_height = 0.35f * std::min(standing.Height(hind_hip), standing.Height(front_hip));
  }
  for (int j = 0; j < figure.size(); ++j) {
    const int parent = figure[j].parent;
    const bool tip = parent != kNoJoint && !figure[parent].skin.empty();
    const bool helper =
        figure.IsHelper(j) ? !tip : !figure[j].fleshed && IsCalledControl(figure, j);
    axial[j] = standing.limbs.in_trunk[j] && !in_leg[j] && standing.Height(j) > lowest_height &&
               (bears_leg[j] || (!helper && !IsCalledAttire(figure, j)));
  }
}

int FindBody(const StandingFigure& standing, const Torso& torso, int head) {
  if (torso.legs.empty()) return LeglessBody(standing, torso);
  const StickFigure& figure = standing.figure;
  int body = figure[torso.hind_hip].parent;
  for (const JointPath& leg : torso.legs) body = figure.CommonAncestor(body, leg[0]);
  if (head != kNoJoint) body = figure.CommonAncestor(body, head);
  while (body != kNoJoint && !standing.limbs.in_trunk[body]) body = figure[body].parent;
  if (body == kNoJoint || !torso.axial[body]) return NearestAxialTop(standing, torso);

  // A bare armature node may hold the legs and the trunk side by side.
  if (figure.skinned() && figure[body].parent == kNoJoint && figure[body].skin.empty()) {
    const std::vector<int>& children = figure[body].children;
    const auto is_axial = [&](int child) { return torso.axial[child]; };
    if (std::ranges::count_if(children, is_axial) == 1) {
      return *std::ranges::find_if(children, is_axial);
    }
  }
  while (ParentIsTrunk(standing, torso, body)) body = figure[body].parent;
  return body;
}

}  // namespace footfall::auto_rig
