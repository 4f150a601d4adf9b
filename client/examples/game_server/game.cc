#include "game.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace example {
namespace {

using footfall::CreatureId;
using footfall::Point;

constexpr CreatureId kSoldiers = 50;
constexpr double kPatrolRadiusM = 2.5;
constexpr double kPatrolSpeedMps = 1.4;
constexpr double kPlayerLagS = 0.14;  // Half of a round trip, and the delay of their picture.
constexpr float kRifleRangeM = 100;

// Each soldier walks round a post of their own. Ids start at 1.
Point PostOf(CreatureId id) {
  const auto [row, column] = std::div(static_cast<int>(id - 1), 8);
  return {7.0 * (column + 1), 0, 7.0 * (row + 1)};
}

}  // namespace

Game::Game(footfall::Driver& driver, std::shared_ptr<const footfall::Rig> soldier)
    : driver_(driver),
      soldier_(std::move(soldier)),
      head_(footfall::FindJoint(soldier_->skeleton, soldier_->spec.head).value()) {}

absl::Status Game::Frame() {
  absl::Status status = TakeResults();
  if (const std::optional<Shot> shot = ShotFromPlayer()) status.Update(OnShot(*shot));
  driver_.AnswerProbes([&](const footfall::Probe& probe) { return level_.Sweep(probe); });
  status.Update(SubmitRoots());
  ++frame_;
  return status;
}

// A game would also send `update.poses` to its players here. While the server is out of reach,
// those hold their last shape on the live roots, and `update.outage` says why.
absl::Status Game::TakeResults() {
  const footfall::Update& update = driver_.Poll();
  for (const auto& result : update.results) {
    // A refused input fails alone and the tick goes on, but here it can only be a bug.
    if (!result->failures.empty()) return result->failures.front().status;
    for (const footfall::Event& event : result->events) {
      if (event.type == footfall::EventType::kPlant) OnFootstep(event);
    }
  }
  return update.status;
}

// The place for a sound or a footprint.
void Game::OnFootstep(const footfall::Event& step) {
  const Point& sole_m = step.position_m;
  ++tally_.steps;
  if (step.surface == kStone) ++tally_.steps_on_stone;
  tally_.off_ground_m += std::abs(sole_m.y() - level_.GroundAt(sole_m.x(), sole_m.z()).point_m.y());
}

// Stands in for the network: a perfect marksman at a post aims at the head that they see.
std::optional<Game::Shot> Game::ShotFromPlayer() const {
  if (frame_ < 60 || frame_ % 4 != 0) return std::nullopt;
  const CreatureId target = tally_.shots % kSoldiers + 1;
  const double seen_s = driver_.history().newest_s() - kPlayerLagS;
  const auto joints = driver_.history().JointsAt(target, seen_s);
  if (!joints.ok()) return std::nullopt;  // They have been shown nothing yet.
  const Point aim_m = (*joints)[head_] * Point(0, 0.08, 0);
  const Point muzzle_m = PostOf(target) + Point(0, aim_m.y(), 0);
  return Shot{seen_s, muzzle_m, footfall::Offset(muzzle_m, aim_m).normalized()};
}

absl::Status Game::OnShot(const Shot& shot) {
  // The time is the player's word, and the history refuses one that it does not hold.
  const absl::StatusOr<bool> rewound = HitsHead(shot, shot.seen_s);
  const absl::StatusOr<bool> now = HitsHead(shot, driver_.history().newest_s());
  if (absl::IsOutOfRange(rewound.status())) return absl::OkStatus();
  if (!rewound.ok()) return rewound.status();
  ++tally_.shots;
  if (*rewound) ++tally_.headshots;
  if (now.value_or(false)) ++tally_.headshots_without_rewinding;
  return absl::OkStatus();
}

// The level says how far the bullet gets, and the history who was in its way.
absl::StatusOr<bool> Game::HitsHead(const Shot& shot, double time_s) const {
  const footfall::Sample wall = level_.Sweep(
      {.origin_m = shot.muzzle_m, .direction = shot.direction, .length_m = kRifleRangeM});
  if (wall.contact == footfall::Contact::kStartedInside) return false;
  const float range_m = wall.contact == footfall::Contact::kHit
                            ? footfall::Offset(shot.muzzle_m, wall.point_m).norm()
                            : kRifleRangeM;
  const absl::StatusOr<std::optional<footfall::Hit>> hit =
      driver_.history().Cast({.time_s = time_s,
                              .origin_m = shot.muzzle_m,
                              .direction = shot.direction,
                              .length_m = range_m});
  if (!hit.ok()) return hit.status();
  return hit->has_value() && (*hit)->joint == head_;
}

absl::Status Game::SubmitRoots() {
  footfall::TickInputs inputs{.dt_s = kFrameS};
  for (CreatureId id = 1; id <= kSoldiers; ++id) {
    const footfall::Root root = PatrolRoot(id, driver_.time_s() + kFrameS);
    if (frame_ > 0) {
      inputs.creatures.push_back({.id = id, .root = root});
      continue;
    }
    // With a sample of the ground under it, a spawn arrives standing on the slope.
    inputs.spawns.push_back({.id = id, .rig = soldier_, .root = root});
    inputs.samples.push_back(level_.GroundAt(root.position_m.x(), root.position_m.z()));
    inputs.samples.back().creature = id;
  }
  return driver_.Submit(std::move(inputs));
}

// The bottom of a character controller's capsule, which may jump at each slab.
footfall::Root Game::PatrolRoot(CreatureId id, double time_s) const {
  const double yaw_rad = static_cast<double>(id) + time_s * kPatrolSpeedMps / kPatrolRadiusM;
  const Point place_m =
      PostOf(id) + kPatrolRadiusM * Point(-std::cos(yaw_rad), 0, std::sin(yaw_rad));
  const double height_m = level_.GroundAt(place_m.x(), place_m.z()).point_m.y();
  return {{place_m.x(), height_m, place_m.z()}, static_cast<float>(yaw_rad)};
}

void Game::Report(std::ostream& out) const {
  const double off_ground_mm = 1000 * tally_.off_ground_m / std::max(tally_.steps, 1);
  out << kSoldiers << " soldiers took " << tally_.steps << " steps, " << tally_.steps_on_stone
      << " on stone, a mean of " << std::lround(off_ground_mm) << " mm from the ground.\n"
      << "Of " << tally_.shots << " shots, " << tally_.headshots << " hit the head, and "
      << tally_.headshots_without_rewinding << " would have without rewinding.\n";
}

}  // namespace example
