#include "core/rig/auto/leg_doubts.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "core/rig/auto/hints.h"

namespace footfall::auto_rig {
namespace {

float Apex(const StandingFigure& standing, const JointPath& limb) {
  const auto height_of = [&](int joint) { return standing.Height(joint); };
  return height_of(std::ranges::max(limb, {}, height_of));
}

bool ComesDownToTheFloor(const StandingFigure& standing, const Torso& torso,
                         const JointPath& limb) {
  const float apex = Apex(standing, limb);
  const float lowest = -standing.figure.Furthest(limb[0], -standing.axes.up) - standing.floor;
  // On the midline, low skin under high joints is a belly.
  const bool descends = standing.Height(limb.back()) < apex / 2 ||
                        std::abs(standing.Left(limb.back())) > 0.1f * torso.leg_length;
  return apex > 0.4f * Apex(standing, torso.legs[0]) && lowest < 0.18f * apex && descends;
}

// A control chain that runs beside a leg.
bool FollowsALeg(const StickFigure& figure, const Torso& torso, const JointPath& limb) {
  return !figure[limb[0]].fleshed && std::ranges::any_of(torso.legs, [&](const JointPath& leg) {
    return std::ranges::any_of(limb, [&](int joint) {
      return figure.Between(joint, leg.back()).norm() < 0.05f * torso.leg_length;
    });
  });
}

bool IsTail(const StandingFigure& standing, const Torso& torso, const RigSpec& spec,
            const JointPath& limb) {
  return std::abs(standing.Left(limb[0])) < 0.08f * torso.leg_length &&
         std::ranges::any_of(spec.tails, [&](const ChainSpec& tail) {
           return standing.figure.IsUnder(standing.figure.Find(tail.joints[0]), limb[0]);
         });
}

}  // namespace

void DoubtSupport(const StickFigure& figure, const Support& support,
                  std::vector<std::string>& doubts) {
  for (const int top : support.hovering) {
    doubts.push_back(absl::StrFormat(
        R"(The limb at "%s" and its twin end just above the ground, and are not taken for legs. )"
        R"(If they are, list every leg in "legs".)",
        figure[top].name));
  }
  if (support.lies_flat) {
    doubts.emplace_back(
        R"(It stands on no limb, so those that lie flat are lowered and taken for legs. )"
        R"(If they are none, put "BODY_PART_LEGS" in "omit".)");
  }
  if (support.is_over_other_parts) {
    doubts.emplace_back(
        R"(What lies far under its feet is taken for scenery or wings, and will be under the )"
        R"(ground. If it has no legs, put "BODY_PART_LEGS" in "omit".)");
  }
  if (std::ranges::count(support.groups, size_t{1}, &std::vector<JointPath>::size) % 2 == 1) {
    doubts.emplace_back(R"(One leg has no twin. If it is no leg, set "legs".)");
  }
  if (!support.groups.empty()) return;
  for (const int top : support.footless) {
    doubts.push_back(absl::StrFormat(
        R"(The limb at "%s" stops short of the ground, and no skin shows where it ends. )"
        R"(Give the skeleton its skin or its leaf bones.)",
        figure[top].name));
  }
}

void DoubtOtherLimbs(const StandingFigure& standing, const Torso& torso, const RigSpec& spec,
                     std::vector<std::string>& doubts) {
  if (torso.legs.empty()) {
    doubts.emplace_back(kNoLegsDoubt);
    return;
  }
  const StickFigure& figure = standing.figure;
  const int head = figure.Find(spec.head);
  const auto on_stem = [&](int j) { return torso.bears_leg[j] || figure.IsUnder(head, j); };
  for (int j = 0; j < figure.size(); ++j) {
    const int parent = figure[j].parent;
    if (on_stem(j) || torso.in_leg[j] || (parent != kNoJoint && !on_stem(parent))) continue;
    const bool control = !figure[j].fleshed && IsCalledControl(figure, j);
    if (control || figure.IsHelper(j) || IsCalledAttire(figure, j)) continue;
    const JointPath limb = figure.MainPath(j);
    if (!ComesDownToTheFloor(standing, torso, limb) || FollowsALeg(figure, torso, limb) ||
        IsTail(standing, torso, spec, limb)) {
      continue;
    }
    doubts.push_back(absl::StrFormat(
        R"(The limb at "%s" reaches the ground, and is not taken for a leg. If it is one, list )"
        R"(every leg in "legs".)",
        figure[j].name));
  }
}

}  // namespace footfall::auto_rig
