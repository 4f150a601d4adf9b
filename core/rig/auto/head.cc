#include "core/rig/auto/head.h"

#include <algorithm>
#include <cmath>

#include "core/rig/auto/appendages.h"
#include "core/rig/auto/hints.h"

namespace footfall::auto_rig {
namespace {

// A biped's posed arm has lost its twin, but still starts far to one side.
bool IsLoneArm(const StandingFigure& standing, const Torso& torso, int joint) {
  const int parent = standing.figure[joint].parent;
  if (torso.legs.size() != 2 || parent == kNoJoint) return false;
  return torso.axial[joint] && torso.axial[parent] &&
         std::abs(standing.Left(joint) - standing.Left(parent)) > 0.4f * torso.leg_length;
}

// Axial joints that lead away from the hind legs. A tail may curl over the back, but starts behind.
std::vector<int> HeadCandidates(const StandingFigure& standing, const Torso& torso) {
  const StickFigure& figure = standing.figure;
  std::vector<bool> barred(figure.size());
  std::vector<int> candidates;
  for (int j = 0; j < figure.size(); ++j) {
    if (torso.bears_leg[j]) continue;
    const int parent = figure[j].parent;
    barred[j] = parent != kNoJoint && barred[parent];
    if (!torso.legs.empty()) {
      const bool behind =
          standing.Ahead(j) < standing.Ahead(torso.hind_hip) - 0.15f * torso.leg_length;
      const bool low =
          standing.Height(j) < standing.Height(torso.hind_hip) + 0.3f * torso.leg_length;
      barred[j] = barred[j] || (behind && low) || !torso.axial[j] || IsLoneArm(standing, torso, j);
      if (standing.Headward(j) < standing.Headward(torso.hind_hip)) continue;
      if (parent == kNoJoint && figure[j].children.empty()) continue;
    }
    if (torso.axial[j] && !barred[j]) candidates.push_back(j);
  }
  return candidates;
}

float SkinBreadth(const StickJoint& joint) {
  Eigen::AlignedBox3f bounds;
  for (const Vec3& point : joint.skin) bounds.extend(point);
  return bounds.isEmpty() ? 0 : bounds.diagonal().norm();
}

// Whether the last joint of the line only marks the end of the skull, and is not the skull's pivot.
bool EndsInTip(const StickFigure& figure, const JointPath& line) {
  if (line.size() < 3) return false;
  if (!figure[line.back()].children.empty()) return figure.IsHelper(line.back());
  const int last = line.back();
  const int before = line[line.size() - 2];
  if (figure.skinned()) {
    // A neck's skin ends near the head's pivot, and a skull's wraps its tip.
    const Vec3 bone = figure.Between(before, last);
    const bool wrapped = std::ranges::any_of(figure[before].skin, [&](const Vec3& point) {
      return (point - figure[last].place).dot(bone) > 0.5f * bone.squaredNorm();
    });
    return wrapped || SkinBreadth(figure[last]) < 0.75f * SkinBreadth(figure[before]);
  }
  return IsCalledTip(figure, last) ||
         figure.Between(before, last).norm() >
             0.9f * figure.Between(line[line.size() - 3], before).norm();
}

// Drops the joints that bear legs or arms, and those before them. Ears that stand up, and whatever
// hangs from the line's last joint, are no arms.
void DropShoulders(const StandingFigure& standing, const Torso& torso, JointPath& line) {
  const StickFigure& figure = standing.figure;
  int shoulders = kNoJoint;
  for (const LimbPair& pair : standing.limbs.pairs) {
    const JointPath& limb = pair.sides[0];
    const bool stands_up =
        figure.Between(limb[0], limb.back()).normalized().dot(standing.axes.up) > 0.7f;
    if (pair.mount == kNoJoint || pair.mount == line.back() || stands_up) continue;
    if (figure.IsUnder(line.back(), pair.mount) && MayBeArms(standing, torso, pair)) {
      shoulders = std::max(shoulders, pair.mount);
    }
  }
  std::erase_if(line,
                [&](int j) { return j <= shoulders || torso.bears_leg[j] || !torso.axial[j]; });
}

FoundHead HeadOnLine(const StandingFigure& standing, const JointPath& line) {
  const auto features = [&](int joint) {
    return std::ranges::count(standing.limbs.pairs, joint, &LimbPair::mount);
  };
  if (const int richest = std::ranges::max(line, {}, features); features(richest) > 0) {
    return {richest};
  }
  // A jaw forks off near the end. A fork further back is a rib cage or a mane.
  for (size_t i = line.size() - std::min<size_t>(line.size(), 2); i < line.size(); ++i) {
    if (standing.figure[line[i]].children.size() > 1) return {line[i], true};
  }
  return {line.back(), true};
}

// A pair on the head, by its left side, from the head's pivot.
struct Feature {
  const LimbPair* pair;
  float ahead;
  float above;
  bool on_neck;   // The file hangs it beside the head.
  bool is_stalk;  // It sticks out of the skull, as an antenna does and no eyeball can.

  const JointPath& left() const { return pair->sides[0]; }
};

// An end joint may lie far outside an eye, so skin is the measure where there is any.
bool IsStalk(const StickFigure& figure, int top, int head) {
  float length = figure[top].fleshed ? 0 : figure[top].reach / 2;
  for (int j = top; j < figure[top].end; ++j) {
    for (const Vec3& point : figure[j].skin) {
      length = std::max(length, (point - figure[top].place).norm());
    }
  }
  return length > figure.Between(head, top).norm();
}

// An eye is one bone in the upper front of the head, and lies deeper than the lids and brows.
const Feature* FindEyes(const StickFigure& figure, std::span<const Feature> features) {
  const Feature* eyes = nullptr;
  float highest = 0;
  std::vector<const Feature*> likely;
  for (const Feature& feature : features) {
    if (feature.on_neck) continue;
    const JointPath& path = feature.left();
    if (figure.IsCalled(path[0], {"eye", "eyeball"})) return &feature;
    const bool one_bone = path.size() == 1 || (path.size() == 2 && !figure[path[1]].fleshed);
    if (!one_bone || feature.is_stalk || IsCalledEar(figure, path[0])) continue;
    if (feature.ahead <= 0.7f * std::abs(feature.above) || feature.above < -0.3f * feature.ahead)
      continue;
    likely.push_back(&feature);
    highest = std::max(highest, feature.above);
  }
  for (const Feature* feature : likely) {
    const bool upper = highest == 0 || feature->above > 0.7f * highest;
    if (upper && (eyes == nullptr || feature->ahead < eyes->ahead)) eyes = feature;
  }
  return eyes;
}

// Ears sit high on the skull, and feelers rise from it.
const Feature* FindEars(const StandingFigure& standing, std::span<const Feature> features,
                        const Feature* eyes) {
  const Feature* ears = nullptr;
  for (const Feature& feature : features) {
    if (&feature == eyes) continue;
    if (IsCalledEar(standing.figure, feature.left()[0])) return &feature;
    const JointPath& path = feature.left();
    const bool feeler = feature.is_stalk && standing.Height(path.back()) > standing.Height(path[0]);
    const bool high = feeler || feature.above > (path.size() > 2 ? 0.5f : 1.2f) * feature.ahead;
    if (high && feature.above > 0 && (ears == nullptr || feature.above > ears->above))
      ears = &feature;
  }
  return ears;
}

}  // namespace

FoundHead FindHead(const StandingFigure& standing, const Torso& torso) {
  const StickFigure& figure = standing.figure;
  const std::vector<int> candidates = HeadCandidates(standing, torso);
  if (candidates.empty()) return {};
  for (const int joint : candidates) {
    if (figure.IsCalled(joint, {"head", "skull"}) && !figure.IsHelper(joint)) return {joint};
  }
  const int furthest =
      std::ranges::max(candidates, {}, [&](int j) { return standing.Headward(j); });
  // A lone trunk joint between the legs is a shell.
  const bool past_legs =
      torso.legs.empty() ||
      standing.Headward(furthest) > standing.Headward(torso.front_hip) + 0.03f * torso.leg_length;
  if (!past_legs) return {};
  JointPath line = figure.PathTo(furthest);
  const auto shoulders = std::find_if(line.rbegin() + 1, line.rend(), [&](int joint) {
    return std::ranges::any_of(figure[joint].children,
                               [&](int child) { return IsLoneArm(standing, torso, child); });
  });
  line.erase(line.begin(), shoulders.base());
  if (EndsInTip(figure, line)) line.pop_back();
  DropShoulders(standing, torso, line);
  return line.empty() ? FoundHead{} : HeadOnLine(standing, line);
}

Face FindFace(const StandingFigure& standing, int head) {
  const StickFigure& figure = standing.figure;
  std::vector<Feature> features;
  for (const LimbPair& pair : standing.limbs.pairs) {
    const int top = pair.sides[0][0];
    if (top == head || !IsOnHead(standing, pair, head) || IsCalledFacePart(figure, top) ||
        IsCalledAttire(figure, top))
      continue;
    if (figure.IsHelper(top) && !figure.IsCalled(top, {"eye"})) continue;
    features.push_back({&pair, standing.Ahead(top) - standing.Ahead(head),
                        standing.Height(top) - standing.Height(head), !figure.IsUnder(top, head),
                        IsStalk(figure, top, head)});
  }
  Face face;
  const Feature* eyes = FindEyes(figure, features);
  if (eyes != nullptr) face.eyes = {eyes->pair->sides[0][0], eyes->pair->sides[1][0]};
  if (const Feature* ears = FindEars(standing, features, eyes)) {
    face.ears = {ears->pair->sides[0], ears->pair->sides[1]};
  }
  return face;
}

}  // namespace footfall::auto_rig
