// The walls and the caller's objects near a body. Each is an upright plane where a probe hit, and
// is felt for again and again, so that the plane follows a curve and ends where the wall does.
#pragma once

#include <cstdint>
#include <vector>

#include "core/locomotion/trunk/surroundings.h"

namespace footfall {

inline constexpr int kMaxBarriers = 4;

// Whether it is a hit on something too steep to stand on, and no ceiling.
bool IsWall(const Sample& sample);

struct Barrier {
  Vec3 away() const { return Horizontal(face.normal).normalized(); }

  // The body's own idea of what its push did, until an answer says.
  void Move(const Vec3& by_m, const Vec3& faster_mps);

  void Visit(auto& field) {
    field("face", face);
    field("surface", surface);
    field("object", object);
    field("mass", mass_kg);
    field("velocity", velocity_mps);
    field("probe", probe);
    field("asked_ago", asked_ago_s);
    field("heard_ago", heard_ago_s);
    field("moved", moved_m);
    field("gained", gained_mps);
  }

  Obstacle face;
  uint32_t surface = 0;
  uint64_t object = 0;
  float mass_kg = 0;                 // Zero for a wall.
  Vec3 velocity_mps = Vec3::Zero();  // Level, in the world.
  uint64_t probe = 0;                // Zero once answered.
  float asked_ago_s = 0;
  float heard_ago_s = 0;
  // Since the probe was asked, so that a late answer does not undo a push.
  Vec3 moved_m = Vec3::Zero();
  Vec3 gained_mps = Vec3::Zero();
};

struct Barriers {
  // Probes where the body goes and where it wants to, or all round if it stands.
  void Look(const Travel& travel, const GroundPlane& ground, const Vec3& velocity_mps,
            const Substep& substep);
  void ApplySample(const Sample& sample, const Point& root_m);

  // Takes back a probe that never went out, to ask it afresh.
  void Defer(uint64_t probe);

  // Whether a foot's probe hit the top of something that the body cannot pass over.
  bool Bar(const Sample& sample, const GroundPlane& ground, const ScaledBody& body) const;

  void Visit(auto& field) {
    field("known", known, kMaxBarriers);
    field("first_probe", first_probe);
    field("look_in", look_in_s);
    field("glances", glances);
  }

  std::vector<Barrier> known;
  uint64_t first_probe = 0;  // Any earlier one was asked somewhere else.
  float look_in_s = 0;
  uint32_t glances = 0;
};

}  // namespace footfall
