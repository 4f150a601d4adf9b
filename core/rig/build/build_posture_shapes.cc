#include "core/rig/build/build_posture_shapes.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/build_contact_rig.h"

namespace footfall {
namespace {

constexpr float kSteepestSitRad = Radians(52);
constexpr float kSittingForelegs = 0.94f;  // Of their standing height. Higher locks the elbows.
constexpr float kTightestFold = 0.3f;      // Of the bones that fold, from end to end.
constexpr float kEasyNeckReach = 0.93f;

// What a trunk needs of a sphere: its place from the mean of the hips.
struct Ball {
  Vec3 centre_m;
  float radius_m;
};

class ShapeBuilder {
 public:
  ShapeBuilder(const PoseRig& pose_rig, const BodyMetrics& body)
      : pose_rig_(pose_rig), body_(body) {
    for (const BoneSphere& sphere : pose_rig.contact.trunk) Add(sphere);
    if (!body.upright) return;
    // A person's neck cannot hold the head clear of the ground.
    for (const BoneSphere& sphere : pose_rig.contact.neck) Add(sphere);
  }

  PostureShapes Build() const {
    PostureShapes shapes = {.belly_m = body_.hips_m.y() - Depth(Quat::Identity())};
    shapes.front_m = Depth(Pitch(kPi / 2)) + body_.hips_m.z();
    shapes.back_m = Depth(Pitch(-kPi / 2)) - body_.hips_m.z();
    if (body_.upright) {
      ShapePerson(shapes);
    } else if (body_.extent > 0.5f) {
      ShapeSprawler(shapes);
    } else {
      ShapeAnimal(shapes);
    }
    MeasureNeck(shapes);
    return shapes;
  }

 private:
  void Add(const BoneSphere& sphere) {
    balls_.push_back(
        {ToEigen(pose_rig_.rest_positions[sphere.bone]) + ToEigen(sphere.offset) - body_.hips_m,
         sphere.radius});
  }

  // How far the turned trunk reaches below its hips.
  float Depth(const Quat& turn) const {
    float depth_m = -std::numeric_limits<float>::max();
    for (const Ball& ball : balls_) {
      depth_m = std::max(depth_m, ball.radius_m - (turn * ball.centre_m).y());
    }
    return depth_m;
  }

  // The angle in a range at which the trunk's middle lies lowest.
  Toppled Topple(const Vec3& axis, float least_rad, float most_rad) const {
    constexpr int kAngles = 40;
    const Vec3 middle_m = (body_.head_m - body_.hips_m) * (body_.upright ? 0.55f : 0);
    Toppled best;
    float lowest_m = std::numeric_limits<float>::max();
    for (int i = 0; i <= kAngles; ++i) {
      const float angle_rad = Mix(least_rad, most_rad, static_cast<float>(i) / kAngles);
      const Quat turn = About(axis, angle_rad);
      const float height_m = Depth(turn) + (turn * middle_m).y();
      if (height_m < lowest_m) lowest_m = height_m, best = {angle_rad, Depth(turn)};
    }
    return best;
  }

  TrunkShape OnTheGround(float pitch_rad, float ahead_m) const {
    return {.hips_m = {0, std::min(Depth(Pitch(pitch_rad)) - body_.hips_m.y(), 0.0f), ahead_m},
            .pitch_rad = pitch_rad};
  }

  Vec3 HipIn(const TrunkShape& trunk, const LegMetrics& leg) const {
    return body_.hips_m + trunk.hips_m + Pitch(trunk.pitch_rad) * (leg.hip_m - body_.hips_m);
  }

  // Puts the ankle `out_m` from under the hip, or as much farther ahead as the leg needs.
  Vec3 HomeShift(const TrunkShape& trunk, const LegMetrics& leg, Vec3 out_m) const {
    const Vec3 hip_m = HipIn(trunk, leg);
    const float height_m = hip_m.y() - leg.sole.ankle_m.y();
    const auto level = [&](float span_m) {
      return std::sqrt(std::max(Square(span_m) - Square(height_m), 0.0f));
    };
    const float distance_m = std::min(std::max(out_m.norm(), level(1.05f * leg.shortest_m)),
                                      level(0.93f * leg.length_m));
    out_m.z() = std::sqrt(std::max(Square(distance_m) - Square(out_m.x()), 0.0f));
    return Horizontal(hip_m + out_m - leg.sole.ankle_m - leg.standing_home_m);
  }

  // The leg lies on its elbow or its hock, with the rest of it ahead of that.
  Vec3 FoldedHomeShift(const TrunkShape& trunk, size_t index) const {
    const LegMetrics& leg = body_.legs[index];
    const Limb& limb = pose_rig_.legs[index].limb;
    const int joint = BackwardJoint(limb);
    float upper_m = 0;
    for (int i = 0; i < joint; ++i) upper_m += ToEigen(limb.segments[i].bone).norm();
    const float thigh_m = ToEigen(limb.segments[0].bone).norm();
    const float span_m =
        joint == 1 ? upper_m
                   : std::max(kTightestFold * upper_m, 1.15f * std::abs(2 * thigh_m - upper_m));
    const float height_m = HipIn(trunk, leg).y() - leg.sole.ankle_m.y();
    const float out_m = std::sqrt(std::max(Square(span_m) - Square(height_m), 0.0f));
    // An elbow lies behind its shoulder. A hock lies ahead of its hip, or the knee would point
    // down.
    const bool front = leg.frontness > 0.5f;
    const float ahead_m =
        joint == 0 ? 0.3f * leg.length_m : limb.length - upper_m + out_m * (joint == 1 ? -0.5f : 1);
    return HomeShift(trunk, leg,
                     {leg.side * (front ? 0.02f : 0.1f) * leg.length_m, 0,
                      std::max(ahead_m, 0.1f * leg.length_m)});
  }

  RestingShape WithFoldedLegs(const TrunkShape& trunk, bool front_stands = false) const {
    RestingShape shape = {trunk};
    for (size_t i = 0; i < body_.legs.size(); ++i) {
      const LegMetrics& leg = body_.legs[i];
      const bool stands = front_stands && leg.frontness > 0.5f;
      const float ahead_m = HipIn(trunk, leg).z() - leg.sole.ankle_m.z() - leg.standing_home_m.z();
      shape.home_shifts_m.push_back(stands ? Vec3(0, 0, ahead_m + 0.05f * leg.length_m)
                                           : FoldedHomeShift(trunk, i));
    }
    return shape;
  }

  RestingShape WithKneesUp(const TrunkShape& trunk, float ahead_legs) const {
    RestingShape shape = {trunk};
    for (const LegMetrics& leg : body_.legs) {
      shape.home_shifts_m.push_back(
          HomeShift(trunk, leg, Vec3(0.08f * leg.side, 0, ahead_legs) * leg.length_m));
    }
    return shape;
  }

  void ShapePerson(PostureShapes& shapes) const {
    const float leg_m = body_.leg_m;
    shapes.forwards = Topple(Vec3::UnitX(), Radians(50), Radians(100));
    shapes.backwards = Topple(-Vec3::UnitX(), Radians(50), Radians(100));
    shapes.sideways = Topple(Vec3::UnitZ(), Radians(50), Radians(100));

    TrunkShape sit = OnTheGround(-0.4f, -0.42f * leg_m);
    sit.spine_rad.x() = 0.65f;
    sit.neck_rad.x() = -0.15f;
    sit.arm_raise_rad = 0.85f;
    sit.arm_spread_rad = 0.1f;
    sit.elbow_rad = 0.05f;
    TrunkShape lie = OnTheGround(-shapes.backwards.angle_rad, -0.42f * leg_m);
    lie.arm_spread_rad = 0.2f;
    TrunkShape sleep = lie;
    sleep.neck_rad.y() = 0.8f;
    shapes.resting = {WithKneesUp(sit, 0.66f), WithKneesUp(lie, 0.72f), WithKneesUp(sleep, 0.88f)};

    shapes.bow = {.hips_m = {0, -FoldingHeight(0, 0.6f), -0.22f * leg_m},
                  .pitch_rad = 1.15f,
                  .spine_rad = {0.7f, 0, 0},
                  .arm_raise_rad = 1.3f,
                  .arm_spread_rad = 0.25f};
    shapes.stretch = {.spine_rad = {-0.15f, 0, 0}};
  }

  void ShapeSprawler(PostureShapes& shapes) const {
    const TrunkShape lie = OnTheGround(Topple(Vec3::UnitX(), -0.2f, 0.2f).angle_rad, 0);
    const auto with_feet = [&](const TrunkShape& trunk, float spread) {
      RestingShape shape = {trunk};
      for (const LegMetrics& leg : body_.legs) {
        shape.home_shifts_m.emplace_back(Horizontal(leg.standing_home_m - leg.hip_m) * spread);
      }
      return shape;
    };
    shapes.resting = {with_feet(OnTheGround(lie.pitch_rad - 0.3f, 0), 0), with_feet(lie, 0),
                      with_feet(lie, -0.35f)};
    shapes.sideways = {0, body_.hips_m.y() + lie.hips_m.y()};
    shapes.bow = {.hips_m = {0, 0.5f * lie.hips_m.y(), 0}, .pitch_rad = 0.35f};
    shapes.stretch = {.hips_m = {0, 0.08f * body_.leg_m, 0}, .pitch_rad = -0.5f};
  }

  void ShapeAnimal(PostureShapes& shapes) const {
    const TrunkShape lie = OnTheGround(Topple(Vec3::UnitX(), -0.25f, 0.25f).angle_rad, 0);
    TrunkShape sleep = lie;
    sleep.spine_rad.y() = 0.45f;
    sleep.neck_rad.y() = 0.7f;
    sleep.tail_rad.y() = -1.6f;
    const bool on_four = body_.wheelbase_m > 0;
    shapes.resting = {WithFoldedLegs(on_four ? OnHaunches() : OnTheGround(-0.3f, 0), on_four),
                      WithFoldedLegs(lie), WithFoldedLegs(sleep)};
    shapes.sideways = {Radians(82), Depth(Bank(Radians(82)))};
    if (on_four) {
      shapes.bow = WithEndsLowered(FoldingHeight(1, 0.45f), 0.06f * body_.leg_m);
      shapes.bow.hips_m.z() = -0.1f * body_.leg_m;
      shapes.stretch = WithEndsLowered(0, FoldingHeight(0, 0.45f));
    } else {
      shapes.bow = {.hips_m = {0, -FoldingHeight(0, 0.3f), -0.08f * body_.leg_m},
                    .pitch_rad = 0.7f};
      shapes.stretch = {.pitch_rad = -0.45f};
    }
  }

  // The hind end goes down and forwards, and the front stays over its feet.
  TrunkShape OnHaunches() const {
    const LegMetrics& front = *std::ranges::max_element(body_.legs, {}, &LegMetrics::frontness);
    TrunkShape sit;
    for (float pitch_rad = 0; pitch_rad <= kSteepestSitRad; pitch_rad += Radians(1)) {
      sit = OnTheGround(-pitch_rad, 0);
      if (HipIn(sit, front).y() > kSittingForelegs * front.hip_m.y()) break;
    }
    sit.hips_m.z() = front.standing_home_m.z() + front.sole.ankle_m.z() - HipIn(sit, front).z() -
                     0.05f * front.length_m;
    sit.neck_rad.x() = -0.6f * sit.pitch_rad;
    sit.tail_rad.x() = -1.5f * sit.pitch_rad;
    return sit;
  }

  // A share of the height of the hips at one end, if their legs can fold so far.
  float FoldingHeight(float frontness, float share) const {
    const LegMetrics& leg = *std::ranges::min_element(
        body_.legs, {}, [&](const LegMetrics& one) { return std::abs(one.frontness - frontness); });
    return std::max(std::min(share * leg.hip_m.y(), 0.9f * FoldingRoom(leg)), 0.0f);
  }

  TrunkShape WithEndsLowered(float front_m, float hind_m) const {
    const float sine = std::clamp((front_m - hind_m) / body_.wheelbase_m, -0.6f, 0.6f);
    const float lowered_m = std::min(front_m, hind_m) + std::abs(sine) * body_.wheelbase_m / 2;
    return {.hips_m = {0, -lowered_m, 0}, .pitch_rad = Atan2(sine, std::sqrt(1 - Square(sine)))};
  }

  void MeasureNeck(PostureShapes& shapes) const {
    if (pose_rig_.gaze.empty()) return;
    shapes.neck_m = ToEigen(pose_rig_.rest_positions[pose_rig_.gaze.front().joint]);
    const Vec3 mouth_m = shapes.neck_m + ToEigen(pose_rig_.contact.mouth);
    float length_m = (mouth_m - shapes.neck_m).norm();
    for (const AimLink& link : pose_rig_.gaze) {
      const Vec3 joint_m = ToEigen(pose_rig_.rest_positions[link.joint]);
      length_m += (joint_m - shapes.neck_m).norm();
      shapes.neck_m = joint_m;
    }
    const float rest_m = (mouth_m - shapes.neck_m).norm();
    shapes.neck_reach_m =
        body_.upright ? rest_m : std::max(kEasyNeckReach * length_m, 0.98f * rest_m);
  }

  const PoseRig& pose_rig_;
  const BodyMetrics& body_;
  std::vector<Ball> balls_;
};

}  // namespace

PostureShapes BuildPostureShapes(const PoseRig& pose_rig, const BodyMetrics& body) {
  return body.legs.empty() ? PostureShapes() : ShapeBuilder(pose_rig, body).Build();
}

}  // namespace footfall
