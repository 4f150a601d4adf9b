// A walker keeps all that it knows in the world's frame. What is on a platform moves with it.
#pragma once

#include <span>

#include "core/locomotion/walker.h"

namespace footfall {

// How a platform moved since the last tick.
struct PlatformMove {
  PlatformId id = kNoPlatform;
  bool removed = false;
  bool carries_all = false;  // Whatever it is on. Then it is the only move.
  Point from_m = Point::Zero();
  Point to_m = Point::Zero();
  Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
  float yaw_rad = 0;
};

// `moves` is ordered by id. Null if none of them moves that platform.
const PlatformMove* MoveOf(std::span<const PlatformMove> moves, PlatformId platform);

void Ride(std::span<const PlatformMove> moves, Walker& walker);
void Ride(std::span<const PlatformMove> moves, Obstacle& obstacle);
void Ride(std::span<const PlatformMove> moves, Foothold& hold);
void Ride(std::span<const PlatformMove> moves, GroundCache& ground_cache);

// Moves a walker in mid-stride to a place whose ground it takes to be flat until it has asked.
void Teleport(const Place& to, PlatformId platform, Walker& walker);

}  // namespace footfall
