#include "level.h"

#include <algorithm>
#include <cmath>

namespace example {
namespace {

btVector3 ToBullet(const footfall::Point& point) {
  const footfall::Vec3 near = point.cast<float>();
  return {near.x(), near.y(), near.z()};
}

btTransform At(const btVector3& place_m) {
  return btTransform(btMatrix3x3::getIdentity(), place_m);
}

footfall::Vec3 FromBullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

btVector3 OnHills(int x, int z) {
  const auto x_m = static_cast<float>(x);
  const auto z_m = static_cast<float>(z);
  return {x_m, 0.5f * std::sin(0.3f * x_m) + 0.3f * std::sin(0.45f * z_m), z_m};
}

}  // namespace

Level::Level() {
  for (int x = 0; x < kSideM; ++x) {
    for (int z = 0; z < kSideM; ++z) {
      hills_.addTriangle(OnHills(x, z), OnHills(x, z + 1), OnHills(x + 1, z));
      hills_.addTriangle(OnHills(x + 1, z), OnHills(x, z + 1), OnHills(x + 1, z + 1));
    }
  }
  hills_shape_ = std::make_unique<btBvhTriangleMeshShape>(&hills_, true);
  Add(*hills_shape_, {0, 0, 0}, kGrass);
  for (int x = 2; x < kSideM; x += 5) {
    for (int z = 2; z < kSideM; z += 5) {
      Add(slab_shape_, OnHills(x, z) - btVector3(0, 0.2f, 0), kStone);
    }
  }
}

footfall::Sample Level::Sweep(const footfall::Probe& probe) const {
  const btSphereShape sphere(std::max(probe.radius_m, 0.001f));
  const btVector3 from = ToBullet(probe.origin_m);
  const btVector3 to = ToBullet(footfall::Moved(probe.origin_m, probe.direction * probe.length_m));
  btCollisionWorld::ClosestConvexResultCallback hit(from, to);
  world_.convexSweepTest(&sphere, At(from), At(to), hit);

  if (!hit.hasHit()) return {.contact = footfall::Contact::kMiss};
  if (hit.m_closestHitFraction == 0) return {.contact = footfall::Contact::kStartedInside};
  // The point is the one on the surface, not the sphere's centre.
  return {.contact = footfall::Contact::kHit,
          .point_m = FromBullet(hit.m_hitPointWorld).cast<double>(),
          .normal = FromBullet(hit.m_hitNormalWorld),
          .surface = static_cast<uint32_t>(hit.m_hitCollisionObject->getUserIndex())};
}

footfall::Sample Level::GroundAt(double x_m, double z_m) const {
  return Sweep({.origin_m = {x_m, 2, z_m}, .direction = {0, -1, 0}, .length_m = 4});
}

void Level::Add(btCollisionShape& shape, const btVector3& place_m, Surface surface) {
  btCollisionObject& object = objects_.emplace_back();
  object.setCollisionShape(&shape);
  object.setWorldTransform(At(place_m));
  object.setUserIndex(surface);
  world_.addCollisionObject(&object);
}

}  // namespace example
