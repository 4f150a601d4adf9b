// What a creature attends to: what the caller names, its motion, the best thing in sight, or
// nothing much.
#pragma once

#include <cstdint>
#include <optional>

#include "core/gaze/observer.h"

namespace footfall {

struct Focus {
  bool operator==(const Focus&) const = default;
  bool is_seen() const {
    return reason == GazeReason::kStimulus || reason == GazeReason::kCreature;
  }

  GazeReason reason = GazeReason::kIdle;
  uint64_t target = 0;
};

// Places are in the root's frame.
struct Notice {
  Vec3 target_m = Vec3::Zero();
  std::optional<Vec3> glance_m;  // A prop that draws the eyes alone from a living thing.
  uint32_t kind = 0;
  bool jumped = false;  // The target is another, or another idle point.
};

struct Attention {
  Notice Attend(const Observer& observer);

  // Where it looks while its focus is on its motion, or on nothing much.
  Vec3 UnseenTarget(const Observer& observer) const;

  void Visit(auto& field) {
    field("reason", focus.reason, GazeReason::kForced);
    field("target", focus.target);
    field("draws", draws);
    field("choose_in", choose_in_s);
    field("scan_in", scan_in_s);
    field("idle_point", idle_point);
    field("glance", glance);
    field("glance_ends_in", glance_ends_in_s);
  }

  Focus focus;
  uint64_t draws = 0;              // The place in the creature's random stream.
  float choose_in_s = 0;           // Until it chooses afresh,
  float scan_in_s = 0;             // and until it checks for something that outranks its focus.
  Vec3 idle_point = Vec3::Zero();  // In the box, from -1/2 to 1/2 each way.
  std::optional<uint64_t> glance;  // A stimulus.
  float glance_ends_in_s = 0;
  uint32_t hint = 0;  // For `Sights::Find`.
};

}  // namespace footfall
