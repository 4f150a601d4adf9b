// The body of a steered creature, which only forces move. Its level motion is worked out for a
// whole tick before Decide, together with that of the other bodies. Its height and tilt follow in
// Decide, substep by substep.
#pragma once

#include <span>

#include "core/locomotion/root/riding.h"
#include "core/physics/barriers.h"
#include "core/physics/hover.h"
#include "core/physics/jolt.h"
#include "core/physics/reactions.h"
#include "core/physics/surface_search.h"

namespace footfall {

struct PhysicalBody {
  // Returns whether the sample, which is in the world's frame, was for it. To a foot, the top of a
  // barrier is made to look like its inside.
  bool ApplySample(Sample& sample, const Walker& walker, const ScaledBody& body);

  // Each comes before the walker's own.
  void Ride(std::span<const PlatformMove> moves, const Travel& travel);
  void Teleport(float turn_rad);

  // Starts a fall, over ground that it has yet to find.
  void Drop(const Vec3& at_mps);

  // Applies `dt_s` of its own forces, and any shove, to its level motion.
  void Accelerate(const Travel& travel, const Intent& intent, const ScaledBody& body, float dt_s);
  // Takes the velocity that collisions have left it with.
  void Collide(const Vec3& after_mps, const ScaledBody& body, float dt_s);

  // Moves the walker's root on by one of the substeps that are left of the tick.
  void Drive(Walker& walker, int substeps_left, const Substep& substep);

  void Visit(auto& field) {
    field("velocity", velocity_mps);
    field("turn", turn_radps);
    field("hover", hover);
    field("barriers", barriers);
    field("reactions", reactions);
    field("surface_search", surface_search, OmittedIfAbsent());
  }

  Vec3 velocity_mps = Vec3::Zero();  // Level, in the world's axes, and relative to the platform.
  float turn_radps = 0;
  Hover hover;
  Barriers barriers;
  Reactions reactions;
  std::optional<SurfaceSearch> surface_search;  // While it is under the ground.

  // These last for one tick.
  Jolt shove;
  Vec3 jolt_mps = Vec3::Zero();   // The change of velocity that was none of its own doing.
  Vec3 carried_m = Vec3::Zero();  // By its platform.
  Vec3 path_m = Vec3::Zero();     // The level move and the turn that it has yet to make.
  float turned_rad = 0;

 private:
  void Stagger(Walker& walker, const ScaledBody& body);
  void ForgetSurroundings();
  void LookForSurface(const Walker& walker, const Substep& substep);
};

}  // namespace footfall
