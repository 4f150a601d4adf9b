#include "client/cli/demo/marks.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr float kOnMarkM = 0.06f;
constexpr float kNearMarkM = 0.5f;
constexpr double kHeadwayM = 0.4;
constexpr double kStuckS = 6;
constexpr double kFallenM = 20;
constexpr double kSettlesS = 1;  // Frames may still show a recalled creature where it was.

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

Marks::Marks(std::span<const Spawn> spawns, CreatureId perched) {
  for (const Spawn& spawn : spawns) marks_[spawn.id] = {spawn, spawn.id == perched};
}

bool Marks::Mark::NeedsRecall(const Point& at_m, bool is_steered, double time_s) {
  if (time_s < recalled_s + kSettlesS) return false;
  has_left_perch |= is_perch && is_steered;
  const bool has_fallen = at_m.y() < spawn.root.position_m.y() - kFallenM;
  const bool is_held_up = is_steered && HorizontalOffset(seen_at_m, at_m).norm() < kHeadwayM;
  const bool is_lost = has_left_perch || has_fallen || is_held_up;
  if (is_lost && time_s < seen_s + kStuckS) return false;
  seen_at_m = at_m;
  seen_s = time_s;
  has_left_perch = false;
  if (is_lost) recalled_s = time_s;
  return is_lost;
}

void Marks::RecallStuck(const WatchedScene& scene, PlayerCommand& command) {
  for (const CreatureInput& input : command.creatures) {
    const auto pose = std::ranges::find(scene.poses, input.id, &Pose::id);
    if (!input.intent || pose == scene.poses.end()) continue;
    Mark& mark = marks_.at(input.id);
    const bool is_steered = !input.intent->velocity_mps.isZero();
    if (!mark.NeedsRecall(pose->root.position_m, is_steered, scene.time_s)) continue;
    command.despawns.push_back(input.id);
    command.spawns.push_back(mark.spawn);
  }
}

}  // namespace footfall
