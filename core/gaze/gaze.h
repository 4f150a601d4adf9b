// Where a creature looks: its attention picks a target, its eyes jump there, and its head follows.
#pragma once

#include <optional>

#include "core/gaze/attention.h"
#include "core/gaze/turning.h"

namespace footfall {

// Places and directions are in the root's frame.
struct Gaze {
  // Gives an event, without its time, if the creature now attends to something else.
  std::optional<Event> Look(const Observer& observer);

  Vec3 Direction() const { return DirectionOf(head.angles_rad.value); }

  // Where the eyes meet.
  Vec3 Fixation(float leg_m) const { return head_m + eyes.Fixation(leg_m); }

  // The head's shift towards its target, in metres.
  Vec3 Lean() const { return lean_m.value * lean_share; }

  void Visit(auto& field) {
    field("head", head_m);
    field("target", target_m);
    field("attention", attention);
    field("head_turn", head);
    field("eye_turn", eyes);
    field("glancing", glancing);
    field("lean", lean_m);
  }

  Vec3 head_m = Vec3::Zero();  // As last posed.
  Vec3 target_m = Vec3::Zero();
  Attention attention;
  HeadTurn head;
  EyeTurn eyes;
  bool glancing = false;
  Spring<Vec3> lean_m;
  float lean_share = 1;  // Set in each tick, by the level of detail.
};

}  // namespace footfall
