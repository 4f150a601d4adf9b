// Where a creature looks: its attention picks a target, its eyes jump there, and its head follows.
// Places and directions are in the root's frame.
#pragma once

#include <optional>

#include "core/gaze/attention.h"
#include "core/gaze/turning.h"

namespace footfall {

template <typename Real>
struct BasicGaze {
  BasicVec3<Real> head_m = Vec3::Zero();  // As last posed.
  BasicVec3<Real> target_m = Vec3::Zero();
  HeadTurn<Real> head;
  EyeTurn<Real> eyes;
  Spring<BasicVec3<Real>> lean_m;  // The head's shift towards its target.
};

// What attention has chosen.
struct GazePlan {
  Focus focus;
  Vec3 idle_point = Vec3::Zero();
  std::optional<Point> seen_m;
  std::optional<Point> glance_m;
};

struct Gaze : BasicGaze<float> {
  // Chooses the targets. Gives an event, without its time, if it now attends to something else.
  // With a plan, it takes that for its choice.
  std::optional<Event> Look(const Observer& observer, const std::optional<GazePlan>& plan);

  GazePlan Plan(const BodyFrame& frame) const;

  void Visit(auto& field) {
    field("head", head_m);
    field("target", target_m);
    field("attention", attention);
    field("head_turn", head);
    field("eye_turn", eyes);
    field("glancing", glancing);
    field("lean", lean_m);
    field("is_place", is_place);
    field("eyes_target", eyes_target_m);
  }

  Attention attention;
  bool glancing = false;

  // What `Look` leaves for the turning of this tick.
  bool is_place = false;  // Otherwise the target is a direction, whatever the head's own bobbing.
  bool jumped = false;
  bool eyes_jumped = false;
  Vec3 eyes_target_m = Vec3::Zero();
};

}  // namespace footfall
