// What a body has pushed and not yet told of. A first touch is told at once, and a lasting push is
// summed, so that no impulse is lost and a crowd does not flood the caller with events.
#pragma once

#include <cstdint>
#include <vector>

#include "core/locomotion/root/travel.h"

namespace footfall {

inline constexpr int kMaxReactions = 16;
inline constexpr float kReactionPeriodS = 0.25f;

struct Reaction {
  void Visit(auto& field) {
    field("type", type, EventType::kBump);
    field("target", target);
    field("surface", surface);
    field("offset", offset_m);
    field("normal", normal);
    field("impulse", impulse_ns, Within{-1e35, 1e35});
    field("speed", speed_mps);
    field("moves", moves);
    field("due_in", due_in_s);
  }

  EventType type = EventType::kPush;
  uint64_t target = 0;
  uint32_t surface = 0;
  Vec3 offset_m = Vec3::Zero();  // From the root to the touch.
  Vec3 normal = Vec3::UnitZ();   // Out of the target.
  Vec3 impulse_ns = Vec3::Zero();
  float speed_mps = 0;  // At which they met.
  bool moves = false;   // The caller is to move the target by it, so it is told in every tick.
  float due_in_s = 0;
};

struct Reactions {
  // One that finds the list full is told in this tick, and not summed.
  void Add(const Reaction& reaction);
  void EmitEvents(const Travel& travel, const Substep& substep);

  void Visit(auto& field) { field("open", open, kMaxReactions); }

  std::vector<Reaction> open;
  std::vector<Reaction> overflow;  // Empty between ticks.
};

}  // namespace footfall
