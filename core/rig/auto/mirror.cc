#include "core/rig/auto/mirror.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <vector>

namespace footfall {
namespace {

Vec3 MeanPoint(std::span<const Vec3> points) {
  Vec3 sum = Vec3::Zero();
  for (const Vec3& point : points) sum += point;
  return sum / static_cast<float>(points.size());
}

float MedianAlong(std::span<const Vec3> points, const Vec3& direction) {
  std::vector<float> along(points.size());
  std::ranges::transform(points, along.begin(), [&](const Vec3& p) { return direction.dot(p); });
  std::ranges::sort(along);
  return (along[along.size() / 2] + along[(along.size() - 1) / 2]) / 2;
}

// A reflection keeps its distance from any centre on the plane, so only points of about that
// distance can be near it.
struct RadialPoint {
  float radius;
  Vec3 point;
};

float GapToReflection(std::span<const RadialPoint> sorted, size_t index, const Mirror& mirror) {
  const Vec3 image = mirror.Reflected(sorted[index].point);
  const float radius = sorted[index].radius;
  float gap = (image - sorted[index].point).norm();
  for (size_t i = index + 1; i < sorted.size() && sorted[i].radius - radius < gap; ++i) {
    gap = std::min(gap, (image - sorted[i].point).norm());
  }
  for (size_t i = index; i > 0 && radius - sorted[i - 1].radius < gap; --i) {
    gap = std::min(gap, (image - sorted[i - 1].point).norm());
  }
  return gap;
}

// A symmetric set's mirror normal is always one of these.
Mat3 PrincipalAxes(std::span<const Vec3> points) {
  const Vec3 mean = MeanPoint(points);
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const Vec3& point : points) {
    const Eigen::Vector3d offset = (point - mean).cast<double>();
    scatter += offset * offset.transpose();
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  return solver.compute(scatter).eigenvectors().cast<float>();
}

}  // namespace

Mirror MirrorAcross(std::span<const Vec3> points, const Vec3& normal) {
  Mirror mirror{.normal = normal, .offset = MedianAlong(points, normal)};
  const Vec3 mean = MeanPoint(points);
  const Vec3 centre = mean - mirror.Side(mean) * normal;
  std::vector<RadialPoint> sorted;
  sorted.reserve(points.size());
  for (const Vec3& point : points) sorted.push_back({(point - centre).norm(), point});
  std::ranges::sort(sorted, {}, &RadialPoint::radius);

  const float noise = 1e-3f * sorted.back().radius;
  float gaps = 0;
  float travels = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    gaps += GapToReflection(sorted, i, mirror) + noise;
    travels += 2 * std::abs(mirror.Side(sorted[i].point)) + noise;
  }
  if (travels > 0) mirror.misfit = gaps / travels;
  return mirror;
}

Mirror FindMirror(std::span<const Vec3> points) {
  constexpr float kCloseCall = 0.01f;
  Mirror best = MirrorAcross(points, Vec3::UnitX());
  const auto consider = [&](const Vec3& normal, float handicap) {
    const Mirror mirror = MirrorAcross(points, normal);
    if (mirror.misfit * handicap + kCloseCall < best.misfit) best = mirror;
  };
  consider(Vec3::UnitZ(), 1);
  consider(Vec3::UnitY(), 1);
  const Mat3 axes = PrincipalAxes(points);
  for (int i = 0; i < 3; ++i) consider(axes.col(i), 1.25f);
  return best;
}

}  // namespace footfall
