#include "client/cli/demo/marks.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr float kOnMarkM = 0.06f;
constexpr float kNearMarkM = 0.5f;
constexpr double kHeadwayM = 0.4;
constexpr double kStuckS = 6;

Vec3 HorizontalOffset(const Point& from_m, const Point& to_m) {
  return Offset(from_m, to_m).cwiseProduct(Vec3(1, 0, 1));
}

}  // namespace

Vec3 Towards(const Point& from_m, const Point& to_m) {
  return HorizontalOffset(from_m, to_m).normalized();
}

Intent ReturnTo(const Root& mark, const Point& position_m, float speed_mps) {
  const Vec3 way_m = HorizontalOffset(position_m, mark.position_m);
  if (way_m.norm() < kOnMarkM) return {.yaw_rad = mark.yaw_rad};
  if (way_m.norm() < kNearMarkM) return {way_m * speed_mps / kNearMarkM, mark.yaw_rad};
  return {way_m.normalized() * speed_mps};
}

Marks::Marks(std::span<const Spawn> spawns) {
  for (const Spawn& spawn : spawns) marks_[spawn.id] = {spawn};
}

void Marks::RecallStuck(const WatchedScene& scene, PlayerCommand& command) {
  for (const CreatureInput& input : command.creatures) {
    const auto pose = std::ranges::find(scene.poses, input.id, &Pose::id);
    if (!input.intent || pose == scene.poses.end()) continue;
    Mark& mark = marks_.at(input.id);
    const Point& at_m = pose->root.position_m;
    const bool is_held_up = !input.intent->velocity_mps.isZero() &&
                            HorizontalOffset(mark.seen_at_m, at_m).norm() < kHeadwayM;
    if (is_held_up && scene.time_s < mark.seen_s + kStuckS) continue;
    if (is_held_up) {
      command.despawns.push_back(input.id);
      command.spawns.push_back(mark.spawn);
    }
    mark.seen_at_m = at_m;
    mark.seen_s = scene.time_s;
  }
}

}  // namespace footfall
