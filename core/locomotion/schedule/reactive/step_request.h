// What a foot remembers for reactive stepping.
#pragma once

#include <optional>

#include "core/locomotion/ground/foothold.h"

namespace footfall {

// A step that the caller has asked for, and that waits for its turn.
struct Command {
  void Visit(auto& field) {
    field("goal", goal);
    field("speed", speed_mps);
  }

  Foothold goal;
  std::optional<float> speed_mps;
};

// A sole's place and yaw, in the root's frame.
struct Spot {
  bool operator==(const Spot&) const = default;

  void Visit(auto& field) {
    field("point", point_m);
    field("yaw", yaw_rad);
  }

  Vec3 point_m = Vec3::Zero();
  float yaw_rad = 0;
};

struct StepRequest {
  void Visit(auto& field) {
    field("lifts_in", lifts_in_s);
    field("waited", waited_s);
    field("strode", strode_m);
    field("command", command);
    field("put", put);
  }

  float lifts_in_s = 0;  // If the body goes on as it is.
  float waited_s = 0;    // Since it began to want a step.
  float strode_m = 0;    // How far the body has gone since its last one.
  std::optional<Command> command;
  std::optional<Spot> put;  // Where a command put it. It is as content there as at home.
};

}  // namespace footfall
