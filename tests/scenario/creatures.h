// Skeletons for tests, standing on the origin with unturned bones, soles as skin points, and a
// spec that names every part. Left joints end in "_l" and right joints in "_r". The spec
// holds an idle gaze still and turns idle life and variety off, so that a creature that stands
// does not move.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/rig/rig.h"

namespace footfall::scenario {

struct Creature {
  std::string name;
  Skeleton skeleton;
  RigSpec spec;

  int IndexOf(std::string_view joint) const;

  // Adds a joint, with the skeleton's own axes, at a place in the skeleton's space.
  void AddJoint(const std::string& joint, std::string_view parent, const Point& place_m);
  Point PlaceOf(std::string_view joint) const;

  // Throws if the rig is refused, which ends the test with the reason.
  std::shared_ptr<const Rig> Build() const;
};

// The rest of a body is in proportion to its legs.
struct Legs {
  double upper_m = 0.25;
  double lower_m = 0.25;
  double extension = 0.97;  // From hip to foot at rest, as a share of the length.

  double length_m() const { return upper_m + lower_m; }
};

inline constexpr Legs kHumanLegs = {.upper_m = 0.4, .lower_m = 0.4};

// Plantigrade, with arms in a T-pose.
Creature Biped(const Legs& legs = {});

// On paws, with a tail. Its legs are "front" and "hind", and its elbows point back.
Creature Quadruped(const Legs& legs = {.extension = 0.92});

// A quadruped whose hind legs have a third segment, between the hock and the paw.
Creature Dog();

// Adds two upright ears of two bones each, "ear_l1" to "ear_r2", with skin at their tips.
Creature WithEars(Creature creature);

// On the tips of legs that splay from a level body, with the knees up.
Creature Hexapod(const Legs& legs = {.extension = 0.75});
Creature Spider(const Legs& legs = {.extension = 0.75});

// A neck, a head and a tail, without legs.
Creature Snake();
Creature Grub();  // Legless, and too short to slither.

// 1.2 m long and flat on the ground, in 24 bones that hang from one a third of the way along.
Creature LongSnake();

// Eight pairs of splayed legs, each on a bone of its own.
Creature Centipede();

// A row of joints from "link1" on, along +Z from a small body, and a reach "tip" over them all.
Creature Tentacle(int joints, double bone_m);

// It notices nothing, its gaze does not wander, and its ears and tails are rigid.
Creature Calm(Creature creature);

}  // namespace footfall::scenario
