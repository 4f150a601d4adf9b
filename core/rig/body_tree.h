// What the full-body solver needs to know about a skeleton, built once.
#pragma once

#include <optional>
#include <vector>

#include "core/math/rows.h"

namespace footfall {

// How far a bone may turn against its carrier. Angles are given by the sines of their halves.
struct TurnLimit {
  Float4 centre;  // The turn from which they are measured.
  Float3 axis;
  float min_twist = -1;  // About the axis.
  float max_twist = 1;
  float max_swing = 1;  // Of the axis. Zero makes a hinge.
};

inline constexpr int kNoLink = -1;

struct BodyLink {
  int bone = 0;
  int carrier = 0;       // A bone, or -1 for the root.
  int parent = kNoLink;  // The carrier's link. Without one, the carrier holds still.
  float stiffness = 0;
  bool hinged = false;  // It turns only about the axis of its limit.
  bool idles = false;   // Only a caller's effector turns it.
  std::optional<TurnLimit> limit;
};

// An effector's place in a tree.
struct BodyPull {
  int effector = 0;
  int link = 0;
  int depth = 0;  // How many links it may turn, from its own up.
};

// The bones that one pass works on, each after its parent.
struct BodyTree {
  std::vector<BodyLink> links;
  std::vector<BodyPull> pulls;
  bool floats = false;  // Whether the first link also translates.
  float unit = 1;       // The length in which weights and forces are given.
};

}  // namespace footfall
