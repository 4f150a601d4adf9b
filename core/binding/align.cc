// A triangle of the rig's joints is sought among the import's, and each find is checked on the
// other joints: see Huttenlocher and Ullman, "Recognizing solid objects by alignment", 1990. One
// side of the triangle is a bone, so there are n² triangles to try, and not n³.
#include "core/binding/align.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/math/rotation.h"
#include "core/math/sort.h"

namespace footfall::binding {
namespace {

constexpr int kBonesToTry = 3;      // For each need, in case the import lacks one.
constexpr int kMaxAlignments = 32;  // More than a real skeleton has symmetries.
constexpr int kMaxChecks = 8192;    // Only a lattice of joints has so many like triangles.
constexpr float kLeastHeight = 10;  // Of a triangle, in tolerances.

struct Triangle {
  int start = kNoJoint;
  int end = kNoJoint;
  int apex = kNoJoint;  // None if the joints are in a line.
};

Vec3 BoneOf(const RestShape& shape, const Triangle& triangle) {
  return shape.place(triangle.end) - shape.place(triangle.start);
}

Vec3 HeightOf(const RestShape& shape, const Triangle& triangle) {
  return Across(shape.place(triangle.apex) - shape.place(triangle.start),
                BoneOf(shape, triangle).normalized());
}

Mat3 AxesOf(const RestShape& shape, const Triangle& triangle) {
  Mat3 axes;
  axes.col(0) = BoneOf(shape, triangle).normalized();
  axes.col(1) = HeightOf(shape, triangle).normalized();
  axes.col(2) = axes.col(0).cross(axes.col(1));
  return axes;
}

// The longest bones between joints with at least that need, each with the farthest such joint.
std::vector<Triangle> ChooseTriangles(const Imports& imports, Need need) {
  const RestShape& rig = imports.rig;
  std::vector<int> joints;
  for (const int joint : rig.parents_first()) {
    if (imports.needs[joint] >= need) joints.push_back(joint);
  }
  std::vector<Triangle> triangles;
  for (const int end : joints) {
    // Where parts lie side by side, with no bones between, names can still find the triangle.
    const int start = rig.parent(end) == kNoJoint ? joints.front() : rig.BoneStart(end);
    if (start == kNoJoint || imports.needs[start] < need) continue;
    if (!rig.IsAt(start, rig.place(end))) triangles.push_back({start, end});
  }
  StableSort(triangles, std::greater(), [&](const Triangle& triangle) {
    return std::pair(rig.IsAbove(triangle.start, triangle.end), BoneOf(rig, triangle).norm());
  });
  triangles.resize(std::min<size_t>(triangles.size(), kBonesToTry));
  for (Triangle& triangle : triangles) {
    const auto height = [&](int apex) {
      return HeightOf(rig, {triangle.start, triangle.end, apex}).norm();
    };
    const int apex = std::ranges::max(joints, {}, height);
    if (height(apex) > kLeastHeight * rig.tolerance()) triangle.apex = apex;
  }
  return triangles;
}

// Points in order along a slanting line, which tell quickly whether one is near a place.
class SortedPoints {
 public:
  explicit SortedPoints(const RestShape& shape) {
    for (int joint = 0; joint < shape.size(); ++joint) points_.push_back(shape.place(joint));
    StableSort(points_, {}, Along);
  }

  bool HasNear(const Vec3& place, float radius) const {
    const float middle = Along(place);
    auto point = std::ranges::lower_bound(points_, middle - radius, {}, Along);
    for (; point != points_.end() && Along(*point) <= middle + radius; ++point) {
      if ((*point - place).squaredNorm() <= radius * radius) return true;
    }
    return false;
  }

 private:
  static float Along(const Vec3& point) { return point.dot(Vec3(0.48f, 0.6f, 0.64f)); }

  std::vector<Vec3> points_;
};

class AlignmentSearch {
 public:
  explicit AlignmentSearch(const Imports& imports)
      : imports_(imports), rig_(imports.rig), other_(imports.other), points_(imports.other) {}

  std::vector<Affine> Run() && {
    Check(Affine::Identity());
    for (const Need need : {Need::kRequired, Need::kExpected, Need::kNone}) {
      for (const Triangle& ours : ChooseTriangles(imports_, need)) {
        TryNamesakes(ours);
        for (int end = 0; end < other_.size(); ++end) TryBone(ours, {other_.BoneStart(end), end});
        if (fewest_misses_ == 0 && ours.apex != kNoJoint) return std::move(best_);
      }
    }
    return std::move(best_);
  }

 private:
  void TryNamesakes(const Triangle& ours) {
    TryBone(ours, {imports_.namesakes[ours.start], imports_.namesakes[ours.end]});
  }

  void TryBone(const Triangle& ours, Triangle theirs) {
    if (theirs.start == kNoJoint || theirs.end == kNoJoint) return;
    if (other_.IsAt(theirs.start, other_.place(theirs.end))) return;
    const float scale = BoneOf(rig_, ours).norm() / BoneOf(other_, theirs).norm();
    const auto check = [&](const Mat3& turn) {
      Affine to_rig(Mat3(turn * scale));
      to_rig.translation() = rig_.place(ours.start) - to_rig.linear() * other_.place(theirs.start);
      Check(to_rig);
    };
    if (ours.apex == kNoJoint) {
      for (const Mat3& turn : TurnsOfLine(ours, theirs)) check(turn);
      return;
    }
    const Eigen::Array2f sides = SidesOf(rig_, ours);
    for (theirs.apex = 0; theirs.apex < other_.size(); ++theirs.apex) {
      if (((SidesOf(other_, theirs) * scale - sides).abs() > 2 * rig_.tolerance()).any()) continue;
      check(AxesOf(rig_, ours) * AxesOf(other_, theirs).transpose());
    }
  }

  static Eigen::Array2f SidesOf(const RestShape& shape, const Triangle& triangle) {
    const Vec3 apex = shape.place(triangle.apex);
    return {(apex - shape.place(triangle.start)).norm(), (apex - shape.place(triangle.end)).norm()};
  }

  // Places do not say how a line has rolled. It has kept its bone axes, or turned the short way.
  std::array<Mat3, 2> TurnsOfLine(const Triangle& ours, const Triangle& theirs) const {
    const Mat3 kept_axes = rig_.model(ours.start).linear().colwise().normalized() *
                           other_.model(theirs.start).linear().colwise().normalized().transpose();
    const Quat short_way =
        ShortestArc(BoneOf(other_, theirs).normalized(), BoneOf(rig_, ours).normalized());
    return {short_way.toRotationMatrix(), Quat(kept_axes).normalized().toRotationMatrix()};
  }

  void Check(const Affine& to_rig) {
    if (!to_rig.matrix().allFinite() || !(to_rig.linear().determinant() > 0)) return;
    if (std::ranges::any_of(best_, [&](const Affine& kept) { return AreAlike(kept, to_rig); })) {
      return;
    }
    if (++checks_ > kMaxChecks) return;
    const int misses = CountMisses(to_rig);
    if (misses > fewest_misses_) return;
    if (misses < fewest_misses_) best_.clear();
    fewest_misses_ = misses;
    if (best_.size() < kMaxAlignments) best_.push_back(to_rig);
  }

  bool AreAlike(const Affine& a, const Affine& b) const {
    const Vec3 point = other_.place(other_.parents_first().back());
    return a.linear().isApprox(b.linear(), 1e-3f) &&
           (a * point - b * point).norm() <= kLeastHeight * rig_.tolerance();
  }

  // Stops once it is worse than the best.
  int CountMisses(const Affine& to_rig) const {
    const Affine to_other = to_rig.inverse();
    const float radius = rig_.tolerance() * to_other.linear().col(0).norm();
    int misses = 0;
    for (int joint = 0; joint < rig_.size() && misses <= fewest_misses_; ++joint) {
      if (imports_.needs[joint] == Need::kNone) continue;
      if (!points_.HasNear(to_other * rig_.place(joint), radius)) ++misses;
    }
    return misses;
  }

  const Imports& imports_;
  const RestShape& rig_;
  const RestShape& other_;
  const SortedPoints points_;
  std::vector<Affine> best_;
  int fewest_misses_ = kMaxJoints;
  int checks_ = 0;
};

}  // namespace

std::vector<Affine> FindAlignments(const Imports& imports) {
  return AlignmentSearch(imports).Run();
}

}  // namespace footfall::binding
