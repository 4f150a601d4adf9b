#include "core/rig/auto/mirror.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "core/math/sort.h"

namespace footfall::auto_rig {
namespace {

// Joints that could be each other's twins: they have as many joints above them, and as many under
// them. Without that rule, a spine and a tail look like mirror images.
struct TreePosition {
  std::vector<Vec3> places;
  std::map<std::pair<int, int>, std::vector<Vec3>> kinds;
  float noise = 0;
};

TreePosition SortIntoKinds(const Skeleton& skeleton) {
  const std::vector<Affine> rest = RestModel(skeleton);
  const std::vector<int> order = ParentsFirst(skeleton);
  std::vector<int> above(rest.size());
  std::vector<int> under(rest.size());
  for (size_t i = 0; i < order.size(); ++i) {
    const int early = order[i];
    const int late = order[order.size() - 1 - i];
    if (const int p = skeleton.joints[early].parent; p != kNoJoint) above[early] = above[p] + 1;
    if (const int p = skeleton.joints[late].parent; p != kNoJoint) under[p] += under[late] + 1;
  }
  TreePosition kinship;
  Eigen::AlignedBox3f bounds;
  for (const int j : order) {
    const Vec3& place = kinship.places.emplace_back(rest[j].translation());
    kinship.kinds[{above[j], under[j]}].push_back(place);
    bounds.extend(place);
  }
  kinship.noise = 3e-4f * bounds.diagonal().norm();
  return kinship;
}

Mirror FitMirror(const TreePosition& kinship, const Vec3& normal) {
  Mirror mirror{.normal = normal, .offset = MedianAlong(kinship.places, normal)};
  float gaps = 0;
  float travels = 0;
  for (const auto& [kind, places] : kinship.kinds) {
    for (const Vec3& place : places) {
      const Vec3 image = mirror.Reflected(place);
      const Vec3 twin =
          std::ranges::min(places, {}, [&](const Vec3& p) { return (p - image).squaredNorm(); });
      gaps += (twin - image).norm() + kinship.noise;
      travels += (place - image).norm() + kinship.noise;
      if (mirror.Side(place) > 0) mirror.between_twins += place - twin;
    }
  }
  if (travels > 0) mirror.misfit = gaps / travels;
  return mirror;
}

// The principal axes of each kind's spread. A symmetric skeleton's normal is always one of them.
Mat3 SpreadAxes(const TreePosition& kinship) {
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const auto& [kind, places] : kinship.kinds) {
    Point mean = Point::Zero();
    for (const Vec3& place : places) mean += place.cast<double>() / places.size();
    for (const Vec3& place : places) {
      const Point offset = place.cast<double>() - mean;
      scatter += offset * offset.transpose();
    }
  }
  // The iterative solver takes only square roots. The closed form would call libm's trigonometry.
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(scatter).eigenvectors().cast<float>();
}

}  // namespace

float MedianAlong(std::span<const Vec3> places, const Vec3& normal) {
  std::vector<float> along(places.size());
  std::ranges::transform(places, along.begin(), [&](const Vec3& p) { return normal.dot(p); });
  StableSort(along);
  return (along[along.size() / 2] + along[(along.size() - 1) / 2]) / 2;
}

Mirror FitMirror(const Skeleton& skeleton, const Vec3& normal) {
  return FitMirror(SortIntoKinds(skeleton), normal);
}

Mirror FindMirror(const Skeleton& skeleton) {
  constexpr float kCloseCall = 0.02f;
  constexpr float kObliqueHandicap = 1.3f;
  const TreePosition kinship = SortIntoKinds(skeleton);
  Mirror best = FitMirror(kinship, Vec3::UnitX());
  const auto consider = [&](const Vec3& normal, float handicap) {
    const Mirror mirror = FitMirror(kinship, normal);
    if (mirror.misfit * handicap + kCloseCall < best.misfit) best = mirror;
  };
  consider(Vec3::UnitZ(), 1);
  consider(Vec3::UnitY(), 1);
  const Mat3 axes = SpreadAxes(kinship);
  for (int i = 0; i < 3; ++i) {
    const Vec3 across = FitMirror(kinship, axes.col(i)).between_twins;
    if (across.norm() > 0) consider(across.normalized(), kObliqueHandicap);
  }
  return best;
}

}  // namespace footfall::auto_rig
