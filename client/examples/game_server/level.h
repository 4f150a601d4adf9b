// The game's own collision world: hills, with slabs of stone on them. Footfall never sees it, and
// only asks questions of it.
#pragma once

#include <btBulletCollisionCommon.h>

#include <deque>
#include <memory>

#include "core/world/probe.h"

namespace example {

// The game's own tags. Footfall hands them back with each step.
enum Surface { kGrass = 1, kStone = 2 };

class Level {
 public:
  static constexpr int kSideM = 64;  // From the origin, along +X and +Z.

  Level();

  // Sweeps the probe's sphere to its first contact.
  footfall::Sample Sweep(const footfall::Probe& probe) const;

  // The top of whatever is at that place.
  footfall::Sample GroundAt(double x_m, double z_m) const;

 private:
  void Add(btCollisionShape& shape, const btVector3& place_m, Surface surface);

  btTriangleMesh hills_;
  std::unique_ptr<btBvhTriangleMeshShape> hills_shape_;
  btBoxShape slab_shape_{{0.7f, 0.3f, 0.7f}};
  std::deque<btCollisionObject> objects_;

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};  // Last, so it ends first.
};

}  // namespace example
