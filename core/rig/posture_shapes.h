// How one body sits, lies and bows on level ground, in the root's frame at a scale of 1.
#pragma once

#include <array>
#include <vector>

#include "core/math/types.h"

namespace footfall {

// A change from standing. Bends are turns about the body's axes.
struct TrunkShape {
  void Add(const TrunkShape& other, float share) {
    hips_m += other.hips_m * share;
    pitch_rad += other.pitch_rad * share;
    spine_rad += other.spine_rad * share;
    neck_rad += other.neck_rad * share;
    tail_rad += other.tail_rad * share;
    arm_raise_rad += other.arm_raise_rad * share;
    arm_spread_rad += other.arm_spread_rad * share;
    elbow_rad += other.elbow_rad * share;
  }

  Vec3 hips_m = Vec3::Zero();  // Of their mean, about which the trunk pitches.
  float pitch_rad = 0;
  Vec3 spine_rad = Vec3::Zero();
  Vec3 neck_rad = Vec3::Zero();
  Vec3 tail_rad = Vec3::Zero();
  float arm_raise_rad = 0;
  float arm_spread_rad = 0;
  float elbow_rad = 0;
};

struct RestingShape {
  TrunkShape trunk;
  std::vector<Vec3> home_shifts_m;  // From where each foot stands.
};

// A body that has turned over about its hips, until both of its ends touch.
struct Toppled {
  float angle_rad = 0;
  float hips_m = 0;  // Their height.
};

struct PostureShapes {
  std::array<RestingShape, 3> resting;  // Sitting, lying and sleeping.
  Toppled forwards;
  Toppled backwards;
  Toppled sideways;
  // As far as the body goes to bring the mouth down, and up.
  TrunkShape bow;
  TrunkShape stretch;
  Vec3 neck_m = Vec3::Zero();  // The first joint that turns the head,
  float neck_reach_m = 0;      // and how far from it the mouth gets with ease.
  float belly_m = 0;           // The height of the trunk's underside,
  float front_m = 0;           // and how far its ends are from the root.
  float back_m = 0;
};

}  // namespace footfall
