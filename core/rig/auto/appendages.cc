#include "core/rig/auto/appendages.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "core/math/sort.h"
#include "core/rig/auto/hints.h"

namespace footfall::auto_rig {
namespace {

// Unnamed twist joints show as two bones in a row, each cut exactly in half.
JointPath WithoutArmTwists(const StickFigure& figure, const JointPath& limb) {
  const auto halves = [&](size_t i) {
    const Vec3 bone = figure.Between(limb[i - 1], limb[i + 1]);
    return (figure.Between(limb[i - 1], limb[i]) - bone / 2).norm() < 0.005f * bone.norm();
  };
  JointPath arm = limb;
  for (size_t i = 1; i <= 2 && i + 3 < limb.size(); ++i) {
    if (!halves(i) || !halves(i + 2)) continue;
    std::erase_if(arm, [&](int joint) { return joint == limb[i] || joint == limb[i + 2]; });
    break;
  }
  std::erase_if(arm, [&](int joint) { return IsCalledTwist(figure, joint); });
  return arm.size() < 3 ? limb : arm;
}

// Whether fingers fork from the joint, and two bones of like length lead to it. Some rigs fork
// the palm's bones from the elbow, which a short collarbone gives away.
bool EndsInFingers(const StickFigure& figure, const JointPath& arm, size_t i) {
  const StickJoint& joint = figure[arm[i]];
  const auto fingers = std::ranges::count_if(joint.children, [&](int j) {
    return figure[j].reach > 0 &&
           figure.Between(arm[i], j).norm() + figure[j].reach > joint.reach / 2;
  });
  return fingers > 1 && figure.Between(arm[i - 2], arm[i - 1]).norm() >
                            0.8f * figure.Between(arm[i - 1], arm[i]).norm();
}

// Failing a wrist, the upper arm and forearm are the first two long bones in a row. A collarbone
// starts near the midline, and a hand is short.
size_t ShoulderIndex(const StandingFigure& standing, const JointPath& arm) {
  const StickFigure& figure = standing.figure;
  const size_t last = std::min<size_t>(arm.size() - 1, 3);
  for (size_t i = 2; i <= last; ++i) {
    if (figure.IsCalled(arm[i], {"hand", "wrist", "palm"})) return i - 2;
  }
  for (size_t i = last; i >= 2; --i) {
    if (EndsInFingers(figure, arm, i)) return i - 2;
  }
  size_t shoulder = 0;
  float best = 0;
  for (size_t i = 0; i < 3 && i + 2 < arm.size(); ++i) {
    const bool collar =
        std::abs(standing.Left(arm[i])) < 0.33f * std::abs(standing.Left(arm[i + 1]));
    const float score =
        (collar ? 0.7f : 1) * std::min(figure.Between(arm[i], arm[i + 1]).norm(),
                                       figure.Between(arm[i + 1], arm[i + 2]).norm());
    if (score <= (i == 2 ? 1.6f : 1.25f) * best) continue;
    best = score;
    shoulder = i;
  }
  return shoulder;
}

// A tail trails behind the rump, or else rises from there and curls over the back.
bool LeavesRump(const StandingFigure& standing, const Torso& torso, const JointPath& chain,
                float rump, bool called) {
  const float clear = 0.1f * torso.leg_length;
  if (rump - standing.Ahead(chain.back()) >= clear) return true;
  const int hindmost = std::ranges::min(chain, {}, [&](int j) { return standing.Ahead(j); });
  const int highest = std::ranges::max(chain, {}, [&](int j) { return standing.Height(j); });
  const bool rises = standing.Height(highest) - standing.Height(chain.front()) > clear;
  const bool curls = standing.Ahead(hindmost) < std::min(rump, standing.Ahead(chain.front())) &&
                     hindmost != chain.back();
  return rises && (called || curls);
}

// For each joint, whether it or one under it has a part in the spec.
std::vector<bool> JointsInUse(const StickFigure& figure, const RigSpec& spec) {
  std::vector<bool> used(figure.size());
  const auto use = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      for (const int joint : figure.PathTo(figure.Find(name))) used[joint] = true;
    }
  };
  use(spec.eyes);
  for (const auto* chains : {&spec.arms, &spec.ears, &spec.tails}) {
    for (const ChainSpec& chain : *chains) use(chain.joints);
  }
  return used;
}

// The part of the chain from `top` that is a tail, if any is.
JointPath AsTail(const StandingFigure& standing, const Torso& torso, int top, float rump) {
  const StickFigure& figure = standing.figure;
  JointPath tail = figure.MainPath(top);
  auto base = std::ranges::find_if(tail, [&](int j) { return figure.IsCalled(j, {"tail"}); });
  const bool called = base != tail.end();
  if (!LeavesRump(standing, torso, tail, rump, called)) return {};
  if (!called) base = std::ranges::find_if(tail, [&](int j) { return standing.Ahead(j) < rump; });
  tail.erase(tail.begin(), base);
  // Insects and spiders end in an abdomen, which must not wag.
  const float shortest = (torso.legs.size() > 4 ? 0.6f : called ? 0 : 0.15f) * torso.leg_length;
  if (figure.Length(tail) < shortest) return {};
  return tail;
}

}  // namespace

bool MayBeArms(const StandingFigure& standing, const Torso& torso, const LimbPair& pair) {
  const StickFigure& figure = standing.figure;
  if (torso.legs.size() >= kMaxLegs) return false;  // Then they are its other legs.
  const bool long_and_free = std::ranges::all_of(pair.sides, [&](const JointPath& limb) {
    const bool handless = limb.size() == 2 && figure.IsCalled(limb[1], {"forearm", "arm", "elbow"});
    return (limb.size() >= 3 || handless) && figure.Length(limb) > 0.25f * torso.leg_length &&
           !torso.bears_leg[limb[0]] && !torso.in_leg[limb[0]];
  });
  const int top = pair.sides[0][0];
  const bool control = !figure[top].fleshed && IsCalledControl(figure, top);
  if (!long_and_free || control || figure.IsHelper(top) || IsCalledAttire(figure, top))
    return false;
  if (IsCalledEar(figure, top) || figure.IsCalled(top, {"horn", "antler", "tail"})) return false;
  return torso.legs.empty() ||
         standing.Headward(top) > standing.Headward(torso.hind_hip) + 0.15f * torso.leg_length;
}

bool IsOnHead(const StandingFigure& standing, const LimbPair& pair, int head) {
  const StickFigure& figure = standing.figure;
  const int top = pair.sides[0][0];
  if (head == kNoJoint) return false;
  if (figure.IsUnder(top, head)) return true;
  if (pair.mount == kNoJoint || !figure.IsUnder(head, pair.mount)) return false;
  if (IsCalledEar(figure, top)) return true;
  const float from_head = figure.Between(head, top).norm();
  return pair.mount == figure[head].parent && standing.Height(top) > standing.Height(head) &&
         from_head < figure.Between(pair.mount, top).norm() && figure[top].reach < 3 * from_head;
}

std::vector<JointPath> FindArms(const StandingFigure& standing, const Torso& torso, int head) {
  const StickFigure& figure = standing.figure;
  std::vector<JointPath> arms;
  for (const LimbPair& pair : standing.limbs.pairs) {
    if (IsOnHead(standing, pair, head) || !MayBeArms(standing, torso, pair)) continue;
    const size_t shoulder = ShoulderIndex(standing, WithoutArmTwists(figure, pair.sides[0]));
    for (const JointPath& limb : pair.sides) {
      const JointPath arm = WithoutArmTwists(figure, limb);
      const size_t first = std::min(shoulder, arm.size() - 3);
      arms.push_back(arm.size() < 3 ? arm : JointPath{arm[first], arm[first + 1], arm[first + 2]});
    }
  }
  return arms;
}

std::vector<JointPath> FindTails(const StandingFigure& standing, const Torso& torso, int body,
                                 int head) {
  const StickFigure& figure = standing.figure;
  const int hip = torso.legs.empty() ? body : torso.hind_hip;
  const auto on_stem = [&](int joint) {
    const bool bears_head = head != kNoJoint && figure.IsUnder(head, joint);
    return standing.limbs.in_trunk[joint] &&
           (joint == body || torso.bears_leg[joint] || bears_head);
  };
  std::vector<JointPath> tails;
  for (int j = 0; j < figure.size(); ++j) {
    const int parent = figure[j].parent;
    if (parent == kNoJoint || !on_stem(parent) || on_stem(j) || torso.bears_leg[j]) continue;
    const bool called = figure.IsCalled(j, {"tail"}) && !figure.IsHelper(j) && !torso.in_leg[j];
    const bool at_rump = torso.legs.empty() || (called && torso.bears_leg[parent]) ||
                         standing.Headward(j) < standing.Headward(hip) + 0.35f * torso.leg_length;
    if (!(torso.axial[j] || called) || !at_rump || figure.IsHelper(j)) continue;
    JointPath tail = AsTail(standing, torso, j, standing.Ahead(hip));
    if (!tail.empty()) tails.push_back(std::move(tail));
  }
  StableSort(tails, std::greater(), [&](const JointPath& tail) { return figure.Length(tail); });
  return tails;
}

void DoubtAppendages(const StandingFigure& standing, const Torso& torso, const RigSpec& spec,
                     std::vector<std::string>& doubts) {
  const StickFigure& figure = standing.figure;
  const auto omits = [&](BodyPart part) { return std::ranges::count(spec.omit, part) > 0; };
  if (omits(BodyPart::kArms) || omits(BodyPart::kEars) || omits(BodyPart::kHead)) return;
  const std::vector<bool> used = JointsInUse(figure, spec);
  for (const LimbPair& pair : standing.limbs.pairs) {
    const int top = pair.sides[0][0];
    const bool explained = used[top] || torso.bears_leg[top] || torso.in_leg[top] ||
                           figure.IsHelper(top) || IsCalledControl(figure, top) ||
                           IsCalledAttire(figure, top) || IsCalledFacePart(figure, top);
    const float lowest = -figure.Furthest(top, -standing.axes.up) - standing.floor;
    if (explained || figure[top].reach < 0.25f * torso.leg_length || lowest < torso.lowest_height) {
      continue;
    }
    doubts.push_back(absl::StrFormat(
        R"(The limb at "%s" and its twin are no known part, so they keep still. To have them )"
        R"(swing, list them in "ears" or "tails".)",
        figure[top].name));
  }
}

}  // namespace footfall::auto_rig
