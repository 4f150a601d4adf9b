// Where a foot is, and how a change of plan reaches it without a jolt.
#pragma once

#include "core/math/field_limits.h"
#include "core/math/types.h"

namespace footfall {

// A foot as if flat on a plane, which is the ground or hangs in the air, and its roll from there.
struct Placement {
  void Visit(auto& field) {
    field("point", point_m);
    field("normal", normal);
    field("yaw", yaw_rad);
    field("roll", roll_rad);
    field("freedom", freedom);
  }

  Point point_m = Point::Zero();  // Under the sole's middle.
  Vec3 normal = Vec3::UnitY();    // Of about unit length.
  float yaw_rad = 0;
  float roll_rad = 0;
  float freedom = 0;  // 0 on the ground, and 1 well clear of it.
};

// The difference between two placements, or its rate.
using Displacement = Eigen::Matrix<float, 9, 1>;

Displacement operator-(const Placement& to, const Placement& from);
Placement operator+(const Placement& from, const Displacement& by);

// What is left of earlier plans. It is added to the present one, and is gone by a deadline.
struct Inertializer {
  void Add(const Displacement& more, const Displacement& more_rate, float within_s) {
    offset += more;
    rate += more_rate;
    left_s = within_s;
  }

  void Advance(float dt_s);

  void Visit(auto& field) {
    field("offset", offset);
    field("rate", rate);
    field("left", left_s);
  }

  Displacement offset = Displacement::Zero();
  Displacement rate = Displacement::Zero();
  float left_s = 0;
};

}  // namespace footfall
