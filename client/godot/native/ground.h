// Godot's physics as the ground: it answers probes, and keeps moving bodies as platforms.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "client/godot/native/tick_motion.h"
#include "client/godot/native/variant.h"

namespace footfall::godot {

// What footfall_world.gd lends for the length of a physics tick.
struct Physics {
  Variant world;  // Sweeps spheres.
  Variant space;
  Variant ray;
};

class Ground {
 public:
  struct Platform {
    Affine shown;   // Where it is drawn,
    Affine smooth;  // and where it would be with physics interpolation.
    TickMotion motion;
  };

  struct Floor {
    float depth;
    uint32_t platform;
  };

  explicit Ground(FootfallWorld world) : world_(world) {}

  // A sample's `surface` is a tag for its collider. If that can move, it is its platform too.
  FootfallSample Answer(const Physics& physics, const FootfallProbe& probe, uint32_t mask,
                        bool as_sphere);
  // What is within `reach` above or below the point.
  std::optional<Floor> FindFloor(const Physics& physics, const Vec3& point, const Vec3& up,
                                 float reach, uint32_t mask);

  void EndTick();
  void MovePlatforms(float tick_fraction);

  const Platform* FindPlatform(uint32_t tag) const;
  Variant Collider(uint32_t tag) const;

 private:
  uint32_t TagOf(const Variant& hit);
  void ForgetFreedColliders();
  void SendPlatform(uint32_t tag, const Platform& platform);

  FootfallWorld world_;
  uint32_t last_tag_ = 0;
  std::unordered_map<ObjectId, uint32_t> tags_;
  std::unordered_map<uint32_t, ObjectId> colliders_;
  std::map<uint32_t, Platform> platforms_;
};

}  // namespace footfall::godot
