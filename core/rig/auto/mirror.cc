#include "core/rig/auto/mirror.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <vector>

namespace footfall {
namespace {

// Twins have as many ancestors as each other. Without that rule, any long and crowded skeleton
// looks symmetric from end to end.
struct Generations {
  std::vector<Vec3> places;
  std::vector<std::vector<Vec3>> by_depth;
  float noise = 0;
};

Generations SortByDepth(const Skeleton& skeleton) {
  const std::vector<Affine> rest = RestModel(skeleton);
  Generations generations;
  std::vector<size_t> depths(rest.size());
  Eigen::AlignedBox3f bounds;
  for (const int j : ParentsFirst(skeleton)) {
    if (const int parent = skeleton.joints[j].parent; parent != kNoJoint) {
      depths[j] = depths[parent] + 1;
    }
    generations.by_depth.resize(depths[j] + 1);
    generations.by_depth.back().emplace_back(rest[j].translation());
    generations.places.emplace_back(rest[j].translation());
    bounds.extend(generations.places.back());
  }
  generations.noise = 3e-4f * bounds.diagonal().norm();
  return generations;
}

struct MirrorFit {
  Mirror mirror;
  Vec3 between_twins = Vec3::Zero();  // Summed, and so a better normal.
};

MirrorFit FitMirror(const Generations& generations, const Vec3& normal) {
  MirrorFit fit{.mirror = {.normal = normal, .offset = MedianAlong(generations.places, normal)}};
  float gaps = 0;
  float travels = 0;
  for (const std::vector<Vec3>& generation : generations.by_depth) {
    for (const Vec3& place : generation) {
      const Vec3 image = fit.mirror.Reflected(place);
      const Vec3 twin = std::ranges::min(generation, {},
                                         [&](const Vec3& p) { return (p - image).squaredNorm(); });
      gaps += (twin - image).norm() + generations.noise;
      travels += (place - image).norm() + generations.noise;
      if (fit.mirror.Side(place) > 0) fit.between_twins += place - twin;
    }
  }
  if (travels > 0) fit.mirror.misfit = gaps / travels;
  return fit;
}

// A symmetric set's mirror normal is always one of these.
Mat3 PrincipalAxes(std::span<const Vec3> places) {
  Point mean = Point::Zero();
  for (const Vec3& place : places) mean += place.cast<double>() / places.size();
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const Vec3& place : places) {
    const Point offset = place.cast<double>() - mean;
    scatter += offset * offset.transpose();
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  return solver.computeDirect(scatter).eigenvectors().cast<float>();
}

}  // namespace

float MedianAlong(std::span<const Vec3> places, const Vec3& normal) {
  std::vector<float> along(places.size());
  std::ranges::transform(places, along.begin(), [&](const Vec3& p) { return normal.dot(p); });
  std::ranges::sort(along);
  return (along[along.size() / 2] + along[(along.size() - 1) / 2]) / 2;
}

Mirror FindMirror(const Skeleton& skeleton) {
  constexpr float kCloseCall = 0.02f;
  constexpr float kObliqueHandicap = 1.3f;
  const Generations generations = SortByDepth(skeleton);
  Mirror best = FitMirror(generations, Vec3::UnitX()).mirror;
  const auto consider = [&](const Vec3& normal, float handicap) {
    const Mirror mirror = FitMirror(generations, normal).mirror;
    if (mirror.misfit * handicap + kCloseCall < best.misfit) best = mirror;
  };
  consider(Vec3::UnitZ(), 1);
  consider(Vec3::UnitY(), 1);
  const Mat3 axes = PrincipalAxes(generations.places);
  for (int i = 0; i < 3; ++i) {
    const Vec3 across = FitMirror(generations, axes.col(i)).between_twins;
    if (across.norm() > 0) consider(across.normalized(), kObliqueHandicap);
  }
  return best;
}

}  // namespace footfall
