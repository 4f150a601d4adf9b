// A caller's hold on one control, and the easing of changes to it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/locomotion/root/body_frame.h"
#include "core/locomotion/root/travel.h"
#include "core/math/inertializer.h"
#include "core/world/inputs.h"

namespace footfall {

// A control as it stands now, in metres and in the root's frame.
struct Hold {
  Vec3 position_m = Vec3::Zero();
  Quat rotation = Quat::Identity();
  float position_weight = 0;
  float rotation_weight = 0;
};

// A ControlInput with its name looked up.
struct TargetChange {
  int control = 0;
  Space space = Space::kModel;
  std::optional<Point> position_m;
  std::optional<Quat> rotation;
  float weight = 1;
  std::optional<float> ease_s;
};

struct ControlTarget {
  void Change(const TargetChange& change, const BodyFrame& root);

  // Holds the control where it already is, so at once. Its next change is eased.
  void Match(TargetChange change, const BodyFrame& root);

  Hold Now(const BodyFrame& root) const;

  bool holds_position() const { return has_position && weight > 0; }
  bool spent() const { return weight == 0 && easing.left_s == 0; }

  void Visit(auto& field) {
    field("name", name_hash);
    field("position_space", position_space, Space::kWorld);
    field("rotation_space", rotation_space, Space::kWorld);
    field("position", position_m);
    field("rotation", rotation.coeffs());
    field("has_position", has_position);
    field("has_rotation", has_rotation);
    field("weight", weight);
    field("matched", matched);
    field("easing", easing);
    field("missed_by", missed_by_m);
  }

  uint64_t name_hash = 0;
  int control = 0;
  Space position_space = Space::kModel;
  Space rotation_space = Space::kModel;
  Point position_m = Point::Zero();
  Quat rotation = Quat::Identity();
  bool has_position = false;
  bool has_rotation = false;
  float weight = 0;
  bool matched = false;
  Inertializer easing;  // What is left of earlier settings: a shift, a turn and the two weights.
  std::optional<float> missed_by_m;  // Once it has taken hold of a joint's position.
};

}  // namespace footfall
