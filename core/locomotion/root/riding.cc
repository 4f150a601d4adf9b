#include "core/locomotion/root/riding.h"

#include <algorithm>

namespace footfall {
namespace {

void Carry(const PlatformMove& move, Point& point_m) {
  point_m = move.to_m + move.turn * (point_m - move.from_m);
}
void Carry(const PlatformMove& move, Vec3& direction) {
  direction = (move.turn * direction.cast<double>()).cast<float>();
}
void Carry(const PlatformMove& move, float& yaw_rad) {
  yaw_rad = WrapAngle(yaw_rad + move.yaw_rad);
}

template <typename... Parts>
void CarryWith(std::span<const PlatformMove> moves, PlatformId& platform, Parts&... parts) {
  const PlatformMove* move = MoveOf(moves, platform);
  if (move == nullptr) return;
  (Carry(*move, parts), ...);
  if (move->removed) platform = kNoPlatform;
}

}  // namespace

const PlatformMove* MoveOf(std::span<const PlatformMove> moves, PlatformId platform) {
  if (!moves.empty() && moves.front().carries_all) return moves.data();
  if (platform == kNoPlatform) return nullptr;
  const auto move = std::ranges::lower_bound(moves, platform, {}, &PlatformMove::id);
  return move != moves.end() && move->id == platform ? &*move : nullptr;
}

void Ride(std::span<const PlatformMove> moves, Obstacle& obstacle) {
  CarryWith(moves, obstacle.platform, obstacle.point_m, obstacle.normal);
}

void Ride(std::span<const PlatformMove> moves, Foothold& hold) {
  CarryWith(moves, hold.platform, hold.point_m, hold.normal, hold.yaw_rad);
}

void Ride(std::span<const PlatformMove> moves, GroundCache& ground_cache) {
  for (GroundSample& ground_sample : ground_cache.ground_samples()) {
    Vec3 to_asked_m = ground_sample.to_asked_m();
    CarryWith(moves, ground_sample.platform, ground_sample.point_m, to_asked_m,
              ground_sample.normal);
    ground_sample.set_to_asked_m(to_asked_m);
  }
}

void Ride(std::span<const PlatformMove> moves, Walker& walker) {
  Travel& travel = walker.travel;
  for (Foot& foot : walker.feet) {
    Ride(moves, foot.hold);
    Ride(moves, foot.next);
    Ride(moves, foot.ground_cache);
    if (foot.step_request->command) Ride(moves, foot.step_request.Edit().command->goal);
  }
  Ride(moves, walker.surroundings.ceiling);
  Ride(moves, walker.surroundings.hump);
  CarryWith(moves, travel.platform, travel.place.position_m, travel.place.yaw_rad,
            walker.posture.gradient.value);
}

void Teleport(const Place& to, PlatformId platform, Walker& walker) {
  Travel& travel = walker.travel;
  const float turn_rad = WrapAngle(to.yaw_rad - travel.place.yaw_rad);
  const PlatformMove move = {.from_m = travel.place.position_m,
                             .to_m = to.position_m,
                             .turn = Yaw(turn_rad).cast<double>().toRotationMatrix(),
                             .yaw_rad = turn_rad};
  for (Foot& foot : walker.feet) {
    for (Foothold* hold : {&foot.hold, &foot.next}) {
      *hold = {.point_m = hold->point_m, .yaw_rad = hold->yaw_rad, .platform = platform};
      Carry(move, hold->point_m);
      Carry(move, hold->yaw_rad);
      hold->point_m.y() = to.position_m.y();
    }
    foot.ground_cache.Clear();
    foot.blend = {};
    foot.DropCommand();
  }
  walker.posture.gradient = {};
  walker.surroundings = {};
  walker.fall_speed_mps = 0;
  travel.place = {to.position_m, WrapAngle(to.yaw_rad)};
  travel.platform = platform;
  if (travel.smoother.stagger_m) walker.posture.tip_rad = {};
  travel.smoother = {};
}

}  // namespace footfall
