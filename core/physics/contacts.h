// Moves capsules through one step without letting them into each other, or through planes. Equal
// and opposite impulses keep their momentum. What overlap is left is undone by moving them, which
// adds no speed, so a pile cannot burst.
#pragma once

#include <span>

#include "core/physics/collider.h"

namespace footfall {

// Two colliders that may meet within the step. The first is a capsule that can be moved.
struct ContactPair {
  int first;
  int second;
  Separation start;

  float approach_mps = 0;
  float parting_mps = 0;  // The least speed at which they may part, which a gap makes negative.
  float impulse_ns = 0;   // That the second took, along the normal.
};

void MoveAndCollide(std::span<Collider> colliders, std::span<ContactPair> contact_pairs,
                    float dt_s);

}  // namespace footfall
