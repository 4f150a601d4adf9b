#include "client/cli/demo/wanderers.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "client/cli/demo/marks.h"
#include "client/cli/demo/meadow.h"
#include "client/cli/demo/shapes.h"

namespace footfall {
namespace {

constexpr int kButterflies = 9;
constexpr double kLookAheadRad = 0.2;

// Creatures do not steer round each other, so those that share a lane are few and start far apart.
struct Lane {
  double aside_m;
  double way;        // +1 or -1, with the trail's angle or against it.
  double start_rad;  // Short of the terrace, on bare soil.
};
constexpr Lane kLanes[] = {{1.1, 1, 0.7},    {-0.65, 1, 0.8}, {3.3, 1, 2.2},
                           {-1.3, -1, 0.75}, {0.2, 1, 1.2},   {4.2, -1, 1.7}};

const Lane& LaneOf(CreatureId id) { return kLanes[(id - 1) % std::size(kLanes)]; }

Vec3 WayAhead(CreatureId id, const Point& position_m) {
  const Lane& lane = LaneOf(id);
  const double ahead_rad = TrailAngle(position_m, lane.aside_m) + lane.way * kLookAheadRad;
  return Towards(position_m, OnTrail({ahead_rad, lane.aside_m}));
}

// As v² / (g · leg). Mostly a walk, with a rest and a run in each round of about half a minute.
float FroudeOf(const Pose& pose, double time_s) {
  constexpr float kWalk = 0.17f;
  const double round = std::fmod(time_s / (28 + 14 * Chance(pose.id)) + 0.1 * Chance(~pose.id), 1);
  const bool near_stairs = pose.root.position_m.norm() < 5;
  if (round > 0.9) return 0;
  if (round < 0.55 || near_stairs) return kWalk;
  const size_t legs = pose.rig->soles.size();
  const bool can_run =
      legs > 0 && legs <= 4 && pose.rig->spec.stepping.mode != SteppingMode::kReactive;
  return can_run ? 0.9f : 0.45f;
}

Point ButterflyAt(int index, double time_s) {
  const double phase = time_s + 100 * Chance(index);
  const double drift_rad = (index % 2 == 0 ? 0.06 : -0.045) * time_s;
  const Point below_m =
      OnTrail({2 * kPi * index / kButterflies + drift_rad + 0.08 * std::sin(phase),
               2.2 * std::sin(0.37 * phase)});
  return below_m + Point(0, 1.35 + 0.25 * std::sin(0.8 * phase) + 0.04 * std::sin(7 * phase), 0);
}

}  // namespace

PlayerCommand SpawnWanderers(std::span<const RigVariant> cast) {
  PlayerCommand command;
  for (const RigVariant& variant : cast) {
    const size_t index = command.spawns.size();
    const CreatureId id = index + 1;
    const Lane& lane = LaneOf(id);
    const size_t rank = index / std::size(kLanes);  // Among those that share the lane.
    const double short_rad = lane.start_rad + std::fmod(0.13 * rank, 0.35);
    const Point start_m =
        OnTrail({(rank % 2 == 0 ? -lane.way : lane.way) * short_rad, lane.aside_m});
    const Vec3 heading = WayAhead(id, start_m);
    command.spawns.push_back({.id = id,
                              .rig = variant.rig,
                              .root = {start_m, std::atan2(heading.x(), heading.z())},
                              .scale = variant.scale});
  }
  return command;
}

PlayerCommand SteerWanderers(const WatchedScene& scene, size_t count) {
  PlayerCommand command = {.props = std::vector<Stimulus>()};
  for (const Pose& pose : scene.poses) {
    if (pose.id > count) continue;
    const float leg_m = pose.rig->leg_length * pose.scale;
    const float speed_mps = std::sqrt(FroudeOf(pose, scene.time_s) * kGravityMps2 * leg_m);
    const Intent intent = {WayAhead(pose.id, pose.root.position_m) * speed_mps};
    command.creatures.push_back({.id = pose.id, .intent = intent});
  }
  for (uint64_t id = 1; id <= kButterflies; ++id) {
    command.props->push_back({id, ButterflyAt(static_cast<int>(id), scene.time_s)});
  }
  return command;
}

}  // namespace footfall
