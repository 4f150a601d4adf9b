// A climber walks as any creature does, with +Y up, in a space of its own in which the surfaces
// that it crosses are unrolled into one floor. An anchor pins a part of that space to the world.
#pragma once

#include "core/locomotion/root/riding.h"
#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall {

struct Anchor {
  Vec3 up() const { return turn * Vec3::UnitY(); }
  Point ToWorld(const Point& point_m) const {
    return Moved(world_m, turn * Offset(unrolled_m, point_m));
  }
  Point ToUnrolled(const Point& point_m) const {
    return Moved(unrolled_m, turn.conjugate() * Offset(world_m, point_m));
  }

  // The same anchor, measured at another point, so that offsets stay small.
  Anchor At(const Point& point_m) const { return {point_m, ToWorld(point_m), turn, platform}; }

  // About its own point.
  void MoveTowards(const Anchor& goal, float share) {
    world_m += (goal.ToWorld(unrolled_m) - world_m) * share;
    turn = share < 1 ? Mix(turn, goal.turn, share) : goal.turn;
    platform = goal.platform;
  }

  void Ride(std::span<const PlatformMove> moves) {
    const PlatformMove* move = MoveOf(moves, platform);
    if (move == nullptr) return;
    world_m = move->to_m + move->turn * (world_m - move->from_m);
    turn = (Quat(move->turn.cast<float>()) * turn).normalized();
    if (move->removed) platform = kNoPlatform;
  }

  void Visit(auto& field) {
    field("unrolled", unrolled_m);
    field("world", world_m);
    field("turn", turn.coeffs());
    field("platform", platform);
  }

  Point unrolled_m = Point::Zero();
  Point world_m = Point::Zero();
  Quat turn = Quat::Identity();  // From the unrolled axes to the world's.
  PlatformId platform = kNoPlatform;
};

}  // namespace footfall
