#include "core/rig/auto/spine.h"

#include <algorithm>

namespace footfall::auto_rig {
namespace {

// The first joint of the arms or front legs that is nearest the head, or kNoJoint.
int ForemostShoulder(const StandingFigure& standing, const Torso& torso,
                     std::span<const JointPath> arms) {
  int shoulder = torso.legs.size() > 2 ? torso.front_hip : kNoJoint;
  for (const JointPath& arm : arms) {
    if (shoulder == kNoJoint || standing.Headward(arm[0]) > standing.Headward(shoulder)) {
      shoulder = arm[0];
    }
  }
  return shoulder;
}

}  // namespace

Backbone FindBackbone(const StandingFigure& standing, const Torso& torso,
                      std::span<const JointPath> arms, int body, int head) {
  const StickFigure& figure = standing.figure;
  const int shoulder = ForemostShoulder(standing, torso, arms);
  JointPath line = figure.PathTo(head != kNoJoint ? head : shoulder);
  std::erase_if(line, [&](int j) {
    return j == head || j == body || !figure.IsUnder(j, body) || !standing.limbs.in_trunk[j] ||
           torso.in_leg[j];
  });
  if (line.empty() || head == kNoJoint) return {.spine = line};

  // A joint that bears limbs is never neck, or a turn of the head would swing them.
  const auto bears_limb = [&](int j) {
    return torso.bears_leg[j] || std::ranges::any_of(arms, [&](const JointPath& arm) {
             return figure.IsUnder(arm[0], j);
           });
  };
  auto neck = std::ranges::find_if_not(line, bears_limb);
  if (shoulder == kNoJoint || !figure.IsUnder(shoulder, line.front())) {
    const auto called =
        std::find_if(neck, line.end(), [&](int j) { return figure.IsCalled(j, {"neck"}); });
    if (called != line.end()) {
      neck = called;
    } else if (shoulder == kNoJoint) {
      neck = std::max(neck, line.end() - (std::ssize(line) + 1) / 3);
    } else {
      const auto nearest = std::ranges::min_element(
          line, {}, [&](int j) { return figure.Between(j, shoulder).norm(); });
      const bool body_is_nearer =
          figure.Between(body, shoulder).norm() < figure.Between(*nearest, shoulder).norm();
      if (!body_is_nearer) neck = std::max(neck, nearest + 1);
    }
  }
  return {{line.begin(), neck}, {neck, line.end()}};
}

}  // namespace footfall::auto_rig
