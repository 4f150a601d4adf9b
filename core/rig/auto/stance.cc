#include "core/rig/auto/stance.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "core/math/rotation.h"

namespace footfall::auto_rig {
namespace {

constexpr float kRaisedFootLegs = 0.03f;  // Above its twin. Less is how the model was drawn.
constexpr int kMostFootRollDeg = 20;
// A sprawled leg is an arch: the slope of its bones runs from the first of these to the second.
constexpr float kArchStartDeg = 45;
constexpr float kArchEndDeg = -105;
constexpr float kArchDropLegs = 0.45f;  // From the hips to the floor.
constexpr float kUprightLeanDeg = 18;   // Of each bone of an upright leg, to and fro in turn.

float PathLength(std::span<const Vec3> points) {
  float length = 0;
  for (size_t i = 1; i < points.size(); ++i) length += (points[i] - points[i - 1]).norm();
  return length;
}

// The directions of the bones through `points`, bent into an arch that leads along `out`, and
// tilted until it comes down by `drop`.
std::vector<Vec3> ArchBones(std::span<const Vec3> points, const Vec3& out, const Vec3& up,
                            float drop) {
  std::vector<Vec3> directions(points.size() - 1);
  float tilt_deg = 0;
  for (int halving = 0; halving < 12; ++halving) {
    float rise = 0;
    for (size_t i = 1; i < points.size(); ++i) {
      const float bone = (points[i] - points[i - 1]).norm();
      const float middle = (PathLength(points.first(i)) + bone / 2) / PathLength(points);
      const auto [sin, cos] =
          SinCos(Radians(tilt_deg + kArchStartDeg + middle * (kArchEndDeg - kArchStartDeg)));
      directions[i - 1] = cos * out + sin * up;
      rise += sin * bone;
    }
    tilt_deg += (rise < -drop ? 24.0f : -24.0f) / static_cast<float>(1 << halving);
  }
  return directions;
}

struct StanceLeg {
  std::vector<int> joints;  // Without those that only twist.
  int loose_foot = kNoJoint;
  bool may_be_point = true;

  int foot() const { return loose_foot == kNoJoint ? joints.back() : loose_foot; }
};

class LegPoser {
 public:
  LegPoser(Skeleton& skeleton, const RigSpec& spec)
      : skeleton_(skeleton),
        model_(RestModel(skeleton)),
        up_(spec.up->normalized()),
        forward_(Across(*spec.forward, up_).normalized()),
        left_(up_.cross(forward_)) {
    for (const LegSpec& given : spec.legs) {
      if (given.stretchy) continue;
      StanceLeg leg = {.may_be_point =
                           given.foot_kind.value_or(FootKind::kPoint) == FootKind::kPoint};
      for (const std::string& name : given.joints) {
        const bool twists = !leg.joints.empty() && std::ranges::count(given.twist_joints, name) > 0;
        if (!twists) leg.joints.push_back(*FindJoint(skeleton, name));
      }
      if (!given.detached_foot.empty()) leg.loose_foot = *FindJoint(skeleton, given.detached_foot);
      legs_.push_back(std::move(leg));
    }
    for (const StanceLeg& leg : legs_) midline_ += Place(leg.joints[0]).dot(left_) / legs_.size();
  }

  void Stand() {
    const auto lies_flat = [&](const StanceLeg& leg) {
      return LiesFlat(Points(leg), Sole(leg), up_);
    };
    if (std::ranges::all_of(legs_, lies_flat)) {
      const bool sprawled =
          legs_.size() > 4 || (legs_.size() > 2 && std::ranges::all_of(legs_, [&](const auto& leg) {
                                 return Spread(leg) > 0.2f * PathLength(Points(leg));
                               }));
      float floor = std::numeric_limits<float>::lowest();
      for (const StanceLeg& leg : legs_) {
        const std::vector<Vec3> points = PointsToTip(leg);
        floor = std::max(floor, points[0].dot(up_) - kArchDropLegs * PathLength(points));
      }
      for (const StanceLeg& leg : legs_) sprawled ? Arch(leg, floor) : Straighten(leg);
      return;
    }
    // Twins are listed side by side.
    for (size_t i = 0; i + 1 < legs_.size(); i += 2) {
      if (IsRaised(legs_[i], legs_[i + 1])) Mirror(legs_[i + 1], legs_[i]);
      if (IsRaised(legs_[i + 1], legs_[i])) Mirror(legs_[i], legs_[i + 1]);
    }
  }

 private:
  Vec3 Place(int joint) const { return model_[joint].translation(); }
  float Side(const StanceLeg& leg) const {
    return (Place(leg.joints.front()) + Place(leg.joints.back())).dot(left_) / 2 - midline_;
  }
  Affine ParentSpace(int joint) const {
    const int parent = skeleton_.joints[joint].parent;
    return parent == kNoJoint ? Affine::Identity() : model_[parent];
  }

  std::vector<Vec3> Points(const StanceLeg& leg) const {
    std::vector<Vec3> points(leg.joints.size());
    std::ranges::transform(leg.joints, points.begin(), [&](int joint) { return Place(joint); });
    return points;
  }

  // The joints and the skin on and under `top`.
  std::vector<Vec3> Outline(int top) const {
    std::vector<Vec3> points;
    for (int j = 0; j < skeleton_.size(); ++j) {
      if (!IsUnder(skeleton_, j, top)) continue;
      for (const Vec3& point : skeleton_.joints[j].skin_local) points.push_back(model_[j] * point);
    }
    if (!points.empty()) return points;
    for (int j = 0; j < skeleton_.size(); ++j) {
      if (IsUnder(skeleton_, j, top)) points.push_back(Place(j));
    }
    return points;
  }

  float Sole(const StanceLeg& leg) const {
    float sole = Place(leg.joints.back()).dot(up_);
    for (const Vec3& point : Outline(leg.foot())) sole = std::min(sole, point.dot(up_));
    return sole;
  }

  // From a joint to the middle of what it carries.
  Vec3 Bulk(int joint) const {
    const std::vector<Vec3> points = Outline(joint);
    Vec3 sum = Vec3::Zero();
    for (const Vec3& point : points) sum += point - Place(joint);
    return sum / static_cast<float>(points.size());
  }

  // How far the leg gets to the side of its hip.
  float Spread(const StanceLeg& leg) const {
    float spread = 0;
    for (const Vec3& point : Points(leg)) {
      spread = std::max(spread, std::abs((point - Place(leg.joints[0])).dot(left_)));
    }
    return spread;
  }

  bool IsRaised(const StanceLeg& leg, const StanceLeg& twin) const {
    const std::vector<Vec3> own = Points(leg);
    const std::vector<Vec3> other = Points(twin);
    if (own.size() != other.size() || Side(leg) * Side(twin) >= 0) return false;
    const float length = PathLength(other);
    const auto drop = [&](const auto& points) { return (points.front() - points.back()).dot(up_); };
    const bool stands = Spread(twin) < 0.55f * drop(other);
    const float gap = (own.back() - other.back()).dot(up_);
    return stands && std::abs(PathLength(own) - length) < 0.05f * length &&
           std::min(gap, drop(other) - drop(own)) > kRaisedFootLegs * length;
  }

  // Turns the joint, so that what lies along `from` of it comes to lie along `to`.
  void Aim(int joint, const Vec3& from, const Vec3& to) {
    const Mat3 into_parent = ParentSpace(joint).linear().inverse();
    const Vec3 start = (into_parent * from).normalized();
    const Vec3 end = (into_parent * to).normalized();
    if (!(start.norm() * end.norm() > 0.5f)) return;
    Quat& rotation = skeleton_.joints[joint].rest_local.rotation;
    rotation = (ShortestArc(start, end) * rotation).normalized();
    model_ = RestModel(skeleton_);
  }

  // Lays each bone along its direction. A loose foot keeps its place against the last bone.
  void AimBones(const StanceLeg& leg, std::span<const Vec3> directions) {
    if (leg.joints.size() < 2) return;
    const int shin = leg.joints[leg.joints.size() - 2];
    const Vec3 end = model_[shin].inverse() * Place(leg.joints.back());
    const Vec3 foot = Place(leg.foot()) - Place(leg.joints.back());
    for (size_t i = 0; i + 1 < leg.joints.size(); ++i) {
      const Vec3 next = leg.joints[i] == shin ? Vec3(model_[shin] * end) : Place(leg.joints[i + 1]);
      Aim(leg.joints[i], next - Place(leg.joints[i]), directions[i]);
    }
    if (leg.loose_foot == kNoJoint) return;
    skeleton_.joints[leg.loose_foot].rest_local.translation =
        ParentSpace(leg.loose_foot).inverse() * Vec3(model_[shin] * end + foot);
    model_ = RestModel(skeleton_);
  }

  // In mid-stride even the lower foot may be rolling. It is pitched until its skin lies lowest.
  void LaySoleFlat(int foot) {
    if (skeleton_.joints[foot].skin_local.empty()) return;
    const std::vector<Vec3> skin = Outline(foot);
    const Vec3 middle = Place(foot) + Bulk(foot);
    const auto down_at = [&](int degrees) -> Vec3 { return About(left_, Radians(degrees)) * -up_; };
    const auto depth_at = [&](int degrees) {
      const Vec3 down = down_at(degrees);
      float depth = 0;
      for (const Vec3& point : skin) depth = std::max(depth, (point - middle).dot(down));
      return depth;
    };
    int flattest = 0;
    for (int degrees = -kMostFootRollDeg; degrees <= kMostFootRollDeg; ++degrees) {
      if (depth_at(degrees) < depth_at(flattest)) flattest = degrees;
    }
    // A hoof or a ball has no flat side within reach.
    if (std::abs(flattest) < kMostFootRollDeg) Aim(foot, down_at(flattest), -up_);
  }

  void Mirror(const StanceLeg& standing, const StanceLeg& raised) {
    LaySoleFlat(standing.foot());
    const auto image = [&](const Vec3& v) -> Vec3 { return v - 2 * v.dot(left_) * left_; };
    const std::vector<Vec3> points = Points(standing);
    std::vector<Vec3> directions;
    for (size_t i = 1; i < points.size(); ++i) {
      directions.push_back(image(points[i] - points[i - 1]));
    }
    AimBones(raised, directions);
    Aim(raised.foot(), Bulk(raised.foot()), image(Bulk(standing.foot())));
  }

  // The skin of a last joint may be one more bone, with its middle half way along.
  std::vector<Vec3> PointsToTip(const StanceLeg& leg) const {
    std::vector<Vec3> points = Points(leg);
    const Vec3 bone = 2 * Bulk(leg.foot());
    const bool has_skin = !skeleton_.joints[leg.foot()].skin_local.empty();
    if (leg.may_be_point && leg.loose_foot == kNoJoint && has_skin &&
        bone.norm() > 0.25f * PathLength(points)) {
      points.emplace_back(points.back() + bone);
    }
    return points;
  }

  void Arch(const StanceLeg& leg, float floor) {
    const std::vector<Vec3> points = PointsToTip(leg);
    const Vec3 foot = Bulk(leg.foot());
    // It keeps its bearing, unless it was folded along the body.
    const auto reach = [&](const Vec3& point) { return Across(point - points[0], up_).norm(); };
    Vec3 out = Across(std::ranges::max(points, {}, reach) - points[0], up_).normalized();
    const Vec3 sideways = Side(leg) < 0 ? Vec3(-left_) : left_;
    out = (out + std::max(0.4f - out.dot(sideways), 0.0f) * sideways).normalized();

    const std::vector<Vec3> directions = ArchBones(points, out, up_, points[0].dot(up_) - floor);
    AimBones(leg, directions);
    Aim(leg.foot(), Bulk(leg.foot()), points.size() > leg.joints.size() ? directions.back() : foot);
  }

  // The knee points as it was folded, or else forward.
  void Straighten(const StanceLeg& leg) {
    const std::vector<Vec3> points = Points(leg);
    const Vec3 foot = Bulk(leg.foot());
    const bool folded = (points.back() - points[0]).norm() < 0.7f * PathLength(points);
    const bool knee_back = folded && (points[1] - points[0]).dot(forward_) < 0;
    const auto [sin, cos] = SinCos(Radians(points.size() > 2 ? kUprightLeanDeg : 0));
    std::vector<Vec3> directions;
    for (size_t i = 0; i + 1 < points.size(); ++i) {
      directions.emplace_back(((i % 2 == 1) == knee_back ? sin : -sin) * forward_ - cos * up_);
    }
    AimBones(leg, directions);
    // The foot of a straight leg has turned with it. That of a folded one may have lain level.
    if (folded) {
      Aim(leg.foot(), Bulk(leg.foot()), foot.dot(forward_) > 0 ? foot : Vec3(2 * forward_ - up_));
    } else if (leg.joints.size() == 1) {
      Aim(leg.foot(), foot, -up_);
    } else if (leg.loose_foot == kNoJoint) {
      Aim(leg.foot(), directions.back(), -up_);
    }
  }

  Skeleton& skeleton_;
  std::vector<Affine> model_;
  Vec3 up_;
  Vec3 forward_;
  Vec3 left_;
  float midline_ = 0;
  std::vector<StanceLeg> legs_;
};

}  // namespace

bool LiesFlat(std::span<const Vec3> points, float sole, const Vec3& up) {
  const float length = PathLength(points);
  const float reach = (points.back() - points.front()).norm();
  const auto height_of = [&](const Vec3& point) { return point.dot(up) - sole; };
  const float height = height_of(std::ranges::max(points, {}, height_of));
  const bool folded =
      reach < 0.45f * length && height_of(points[0]) < 0.2f * length && height < 0.3f * length;
  return folded || height < 0.15f * std::min(length, 1.5f * reach);
}

Skeleton InStandingPose(Skeleton skeleton, const RigSpec& spec) {
  LegPoser(skeleton, spec).Stand();
  return skeleton;
}

}  // namespace footfall::auto_rig
