#include "client/assets/import/leg_tips.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "core/rig/auto/axes.h"
#include "core/rig/auto/standing_figure.h"

namespace footfall {
namespace {

using auto_rig::JointPath;
using auto_rig::StandingFigure;

// The middle of the lowest part of a joint's skin, and that skin's greatest level width.
std::pair<Vec3, float> BottomOfSkin(const StandingFigure& standing, int joint) {
  const auto_rig::FigureJoint& shin = standing.figure[joint];
  const Vec3& up = standing.axes.up;
  const float lowest = -standing.figure.Furthest(joint, -up);
  Eigen::AlignedBox3f bottom;
  for (const Vec3& point : shin.skin) {
    if (point.dot(up) - lowest <= 0.15f * (shin.place.dot(up) - lowest)) bottom.extend(point);
  }
  if (bottom.isEmpty()) return {shin.place, 0};
  const Vec3 centre = bottom.center();
  return {centre + (lowest - centre.dot(up)) * up, bottom.sizes().maxCoeff()};
}

// Where the limb should end, if its last joint is a knee: high above a skin that runs to the floor.
std::optional<Vec3> MissingTip(const StandingFigure& standing, const JointPath& limb) {
  const auto_rig::Figure& figure = standing.figure;
  const int knee = limb.back();
  const auto height_of = [&](int joint) { return standing.Height(joint); };
  const float height = height_of(knee);
  if (limb.size() < 2 || height < 0.33f * height_of(std::ranges::max(limb, {}, height_of))) {
    return std::nullopt;
  }
  const auto [bottom, width] = BottomOfSkin(standing, knee);
  const float clearance = bottom.dot(standing.axes.up) - standing.floor;
  if (clearance > 0.5f * height) return std::nullopt;

  std::optional<Vec3> tip;
  float nearest = 0.5f * height;
  for (int j = 0; j < figure.size(); ++j) {
    const bool loose = figure[j].depth <= figure[limb[0]].depth && !figure.IsUnder(knee, j);
    const float gap = (figure[j].place - bottom).norm();
    if (!loose || figure[j].skin.empty() || gap >= nearest) continue;
    tip = figure[j].place;
    nearest = gap;
  }
  // A third joint over a long sole is already an ankle, however high.
  const bool ankle = limb.size() > 2 && width > height;
  if (!tip && !ankle && clearance < 0.1f * height) tip = bottom;
  return tip;
}

void AddTip(const std::string& shin, const Vec3& place, Model& model) {
  Skeleton& skeleton = model.skeleton;
  const std::string name = shin + "_end";
  if (skeleton.size() == kMaxJoints || name.size() > kMaxJointNameBytes ||
      std::ranges::count(skeleton.joints, name, &Joint::name) > 0) {
    return;
  }
  const int parent = *FindJoint(skeleton, shin);
  const Vec3 local = RestModel(skeleton)[parent].inverse() * place;
  skeleton.joints.push_back({.name = name, .parent = parent, .rest_local = {.translation = local}});
  model.warnings.push_back(
      absl::StrFormat(R"(the leg ends at "%s" without a foot, so "%s" is added)", shin, name));
}

}  // namespace

void AddLegTips(Model& model) {
  const auto_rig::Figure figure(model.skeleton);
  if (!figure.skinned()) return;
  std::vector<std::string> doubts;
  const auto_rig::BodyAxes axes =
      *FindAxes(figure, auto_rig::FindMirror(model.skeleton), {}, doubts);
  StandingFigure standing{figure, axes, FindLimbs(figure, axes.left())};
  standing.floor = standing.figure[0].place.dot(axes.up);
  for (const int root : figure.roots()) {
    standing.floor = std::min(standing.floor, -figure.Furthest(root, -axes.up));
  }
  for (const auto_rig::LimbPair& pair : standing.limbs.pairs) {
    const std::optional<Vec3> left = MissingTip(standing, pair.sides[0]);
    const std::optional<Vec3> right = MissingTip(standing, pair.sides[1]);
    if (!left || !right) continue;
    AddTip(figure[pair.sides[0].back()].name, *left, model);
    AddTip(figure[pair.sides[1].back()].name, *right, model);
  }
}

}  // namespace footfall
