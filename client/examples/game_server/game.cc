#include "game.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

namespace example {
namespace {

using footfall::CreatureId;
using footfall::Point;

constexpr CreatureId kSoldiers = 50;
constexpr double kPatrolRadiusM = 2.5;
constexpr double kPatrolSpeedMps = 1.4;
constexpr float kRifleRangeM = 100;

// Each soldier walks round a post of their own. Ids start at 1.
Point PostOf(CreatureId id) {
  const auto [row, column] = std::div(static_cast<int>(id - 1), 8);
  return {7.0 * (column + 1), 0, 7.0 * (row + 1)};
}

}  // namespace

Game::Game(footfall::Driver& driver, std::shared_ptr<const footfall::Rig> soldier,
           Connection connection)
    : driver_(driver),
      soldier_(std::move(soldier)),
      head_(footfall::FindJoint(soldier_->skeleton, soldier_->spec.head).value()),
      connection_(std::move(connection)) {}

absl::Status Game::Frame() {
  absl::Status status = TakeResults();
  status.Update(ReadMessages());
  driver_.AnswerProbes([&](const footfall::Probe& probe) { return level_.Sweep(probe); });
  status.Update(SubmitRoots());
  ++frame_;
  return status;
}

// While the server is out of reach there are no results, and `update.outage` says why.
absl::Status Game::TakeResults() {
  const footfall::Update& update = driver_.Poll();
  for (const auto& result : update.results) {
    // A refused input fails alone and the tick goes on, but here it can only be a bug.
    if (!result->failures.empty()) return result->failures.front().status;
    for (const footfall::Event& event : result->events) {
      if (event.type == footfall::EventType::kPlant) OnFootstep(event);
    }
    if (!connection_.open()) continue;
    for (const std::string& packet : replicator_.Write(*result->replication)) {
      connection_.Send(kFootfall, packet);
      tally_.bytes_sent += packet.size();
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

absl::Status Game::ReadMessages() {
  absl::Status status;
  for (const auto& [channel, bytes] : connection_.Receive()) {
    if (channel == kFootfall) replicator_.Receive(bytes).IgnoreError();
    if (Shot shot; channel == kShots && bytes.size() == sizeof shot) {
      std::memcpy(&shot, bytes.data(), sizeof shot);
      status.Update(OnShot(shot));
    }
  }
  return status;
}

absl::Status Game::OnShot(const Shot& shot) {
  // The shot is the player's word. The history refuses bad numbers, and a time that it does not
  // hold.
  const absl::StatusOr<bool> rewound = HitsHead(shot, shot.seen_s);
  const absl::StatusOr<bool> now = HitsHead(shot, driver_.history().newest_s());
  if (absl::IsOutOfRange(rewound.status()) || absl::IsInvalidArgument(rewound.status()))
    return absl::OkStatus();
  if (!rewound.ok()) return rewound.status();
  ++tally_.shots;
  if (*rewound) ++tally_.headshots;
  if (now.value_or(false)) ++tally_.headshots_without_rewinding;
  return absl::OkStatus();
}

// The history says who was in the way, and the level whether the bullet got that far.
absl::StatusOr<bool> Game::HitsHead(const Shot& shot, double time_s) const {
  const Point muzzle_m(shot.muzzle_m.data());
  const footfall::Vec3 direction =
      footfall::Offset(muzzle_m, Point(shot.aim_m.data())).normalized();
  const absl::StatusOr<std::optional<footfall::Hit>> hit = driver_.history().Cast(
      {.time_s = time_s, .origin_m = muzzle_m, .direction = direction, .length_m = kRifleRangeM});
  if (!hit.ok()) return hit.status();
  if (!hit->has_value() || (*hit)->joint != head_) return false;
  const footfall::Probe way = {
      .origin_m = muzzle_m, .direction = direction, .length_m = (*hit)->distance_m};
  return level_.Sweep(way).contact == footfall::Contact::kMiss;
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
      << tally_.headshots_without_rewinding << " would have without rewinding.\n"
      << "The player was sent "
      << std::lround(static_cast<double>(tally_.bytes_sent) / kSoldiers / (frame_ * kFrameS))
      << " bytes a second for each soldier.\n";
}

}  // namespace example
