// A hand that finds a wall beside its body, rests on it, slides along it and lets go.
#pragma once

#include <cstdint>

#include "core/locomotion/substep.h"
#include "core/locomotion/walker.h"

namespace footfall {

// In the root's frame.
struct HandGoal {
  float weight = 0;  // Eased. At 1 the palm is on the wall.
  Vec3 wrist_m = Vec3::Zero();
  Quat rotation = Quat::Identity();  // A turn from the rest pose.
};

struct Touch {
  enum class State : uint8_t { kFree, kReaching, kResting, kLeaving };

  // Takes the answer to one of this arm's probes, in the world's frame.
  void ApplySample(const Sample& sample);

  // Brings `hand` up to date with a body that has just walked `moved_m`, in the world's axes.
  void Feel(int arm, const Walker& walker, const Vec3& moved_m, const Substep& substep);

  void Visit(auto& field) {
    field("weight", hand.weight);
    field("wrist", hand.wrist_m);
    field("rotation", hand.rotation.coeffs());
    field("state", state, State::kLeaving);
    field("reach", reach);
    field("origin", origin_m);
    field("wall", wall);
    field("surface", surface);
    field("contact", contact);
    field("shift", shift_m);
    field("tilt", tilt);
    field("oldest_probe", oldest_probe);
    field("newest_probe", newest_probe);
    field("probe_in", probe_in);
  }

  bool enabled = false;
  HandGoal hand;

  State state = State::kFree;
  Spring<float> reach;    // From 0 with the arm at ease to 1 on the wall.
  Spring<Vec3> origin_m;  // The probe's, from the body's centre, in the root's axes.

  Obstacle wall;  // The latest hit.
  uint32_t surface = 0;
  Obstacle contact;  // Where the palm belongs on it.
  // What is left of the step from one hit's plane to the next, in the root's axes.
  Spring<Vec3> shift_m;
  Spring<Vec3> tilt;

  uint64_t oldest_probe = 0;  // Only answers from this to the newest are news.
  uint64_t newest_probe = 0;
  float probe_in = 0;  // Runs down from 1 with time and with distance.
};

}  // namespace footfall
