#include "core/pose/ik/fabrik.h"

#include <algorithm>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr int kMostShapings = 4;
constexpr float kBowing = 2;  // For each length that the chain must lose.

struct ChainBone {
  Float length;
  Vec3 lean;  // From the chain's axis: its direction, times the tangent of half the angle.
};

Vec3 Leaning(const ChainBone& bone, const Vec3& axis, Float scale) {
  const Vec3 lean = bone.lean * scale;
  const Float square = Dot(lean, lean);
  return (axis * (1 - square) + lean * 2) * (bone.length / (1 + square));
}

// FABRIK alone crawls on a chain that is nearly straight, and sticks on one that is. So the chain
// first opens or closes its own curve until it is about as long as the target is far.
void ShapeChain(const Vec3& target, const Vec3& bow, int shapings, std::span<ChainBone> bones,
                std::span<Vec3> points) {
  const Vec3 wanted = target - points.front();
  const Vec3 axis = Normalized(points.back() - points.front());
  Float whole = 0;
  for (const ChainBone& bone : bones) whole = whole + bone.length;
  const Float shortening = Max(Length(points.back() - points.front()) - Length(wanted), 0) / whole;

  Float passed = 0;
  for (size_t i = 0; i < bones.size(); ++i) {
    const Vec3 bone = points[i + 1] - points[i];
    const Float length = bones[i].length;
    const Float outwards = 1 - (2 * passed + length) / whole;
    bones[i].lean = Across(bone, axis) * (1 / Max(length + Dot(bone, axis), 1e-3f * length)) +
                    Across(bow, axis) * (kBowing * shortening * outwards);
    passed = passed + length;
  }

  // A chain shortens by the square of its angles.
  const auto span_at = [&](Float scale) {
    Vec3 span = {0, 0, 0};
    for (const ChainBone& bone : bones) span = span + Leaning(bone, axis, scale);
    return span;
  };
  const Float slack = Max(whole - Length(wanted), 0);
  Float scale = 1;
  for (int i = 0; i < shapings; ++i) {
    scale = scale * Sqrt(slack / Max(whole - Length(span_at(scale)), 1e-6f * whole));
    scale = Min(scale, 1000);
  }
  const Vec3 span = span_at(scale);
  const Quat swing =
      ShortestArc(span, wanted, Length(span) * Length(wanted) + 1e-12f * whole * whole);
  for (size_t i = 0; i < bones.size(); ++i) {
    points[i + 1] = points[i] + swing * Leaning(bones[i], axis, scale);
  }
}

}  // namespace

void SolveFabrik(const Vec3& target, const Vec3& bow, int iterations, std::span<Vec3> points) {
  const size_t count = points.size() - 1;
  ChainBone* const bones = FOOTFALL_ON_STACK(ChainBone, count);
  for (size_t i = 0; i < count; ++i) bones[i].length = Length(points[i + 1] - points[i]);
  ShapeChain(target, bow, std::min(iterations, kMostShapings), {bones, count}, points);

  const auto draw = [&](size_t point, size_t towards, Float length) {
    points[point] = points[towards] + Normalized(points[point] - points[towards]) * length;
  };
  for (int iteration = 0; iteration < iterations; ++iteration) {
    points.back() = target;
    for (size_t i = count - 1; i > 0; --i) draw(i, i + 1, bones[i].length);
    for (size_t i = 0; i < count; ++i) draw(i + 1, i, bones[i].length);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
