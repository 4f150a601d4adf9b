#include "core/binding/match_bones.h"

#include <algorithm>
#include <span>
#include <vector>

#include "core/math/sort.h"

namespace footfall::binding {
namespace {

// From one of the rig's joints to the next that has a namesake.
struct Bone {
  int start = kNoJoint;
  int end = kNoJoint;
  // The end's rest transform in the space of the start, in each skeleton.
  Affine ours;
  Affine theirs;
};

// None unless every needed joint has a namesake, and the two have the same hierarchy.
std::vector<Bone> NamedBones(const Imports& imports) {
  const auto& [rig, other, motion, needs, namesakes] = imports;
  const std::vector<int> sources = Inverted(namesakes, other.size());
  std::vector<Bone> bones;
  for (int end = 0; end < rig.size(); ++end) {
    const int their_end = namesakes[end];
    if (their_end == kNoJoint && needs[end] != Need::kNone) return {};
    if (their_end == kNoJoint) continue;
    const int start = rig.MatchedAbove(end, namesakes);
    const int their_start = other.MatchedAbove(their_end, sources);
    if (their_start != (start == kNoJoint ? kNoJoint : namesakes[start])) return {};
    if (start == kNoJoint || needs[end] == Need::kNone) continue;
    bones.push_back({start, end, rig.model(start).inverse() * rig.model(end),
                     other.model(their_start).inverse() * other.model(their_end)});
  }
  return bones;
}

// How many times as long the rig's bones are, by the median.
std::optional<float> FindScale(std::span<const Bone> bones) {
  std::vector<float> ratios;
  for (const Bone& bone : bones) {
    const float ours = bone.ours.translation().norm();
    const float theirs = bone.theirs.translation().norm();
    if (ours > 0 && theirs > 0) ratios.push_back(ours / theirs);
  }
  if (ratios.empty()) return std::nullopt;
  StableSort(ratios);
  return ratios[ratios.size() / 2];
}

// A pose turns bones, and may move those that branch off, as a shoulder does. Another model, or
// other axes, would change those too. So a bone may have moved only beside one that has not, and
// which a roll of their joint would have moved.
bool DifferOnlyInPose(const Imports& imports, std::span<const Bone> bones, float scale) {
  const auto is_short = [&](const Bone& bone, const Vec3& local) {
    return (imports.rig.model(bone.start).linear() * local).norm() <= imports.rig.tolerance();
  };
  const auto is_same = [&](const Bone& bone) {
    return is_short(bone, bone.ours.translation() - bone.theirs.translation() * scale);
  };
  std::vector<bool> keeps_axes(imports.rig.size());
  for (const Bone& bone : bones) {
    Vec3 off_axis = bone.ours.translation().cwiseAbs();
    *std::max_element(off_axis.begin(), off_axis.end()) = 0;
    if (is_same(bone) && !is_short(bone, off_axis)) keeps_axes[bone.start] = true;
  }
  const bool is_posed = std::ranges::any_of(bones, [](const Bone& bone) {
    return !HaveSameAxes(bone.ours.linear(), bone.theirs.linear());
  });
  return std::ranges::all_of(bones, [&](const Bone& bone) {
    return is_same(bone) || imports.motion[bone.end].translates ||
           (is_posed && keeps_axes[bone.start]);
  });
}

}  // namespace

std::optional<JointMatch> MatchBones(const Imports& imports) {
  const std::vector<Bone> bones = NamedBones(imports);
  const std::optional<float> scale = FindScale(bones);
  if (!scale || !DifferOnlyInPose(imports, bones, *scale)) return std::nullopt;
  const int top = *std::ranges::find_if(
      imports.rig.parents_first(), [&](int joint) { return imports.namesakes[joint] != kNoJoint; });
  const Affine axes(Mat3(Mat3::Identity() * *scale));
  return JointMatch{
      imports.namesakes, std::vector<Mat3>(imports.rig.size(), axes.linear()),
      imports.rig.model(top) * axes * imports.other.model(imports.namesakes[top]).inverse()};
}

}  // namespace footfall::binding
