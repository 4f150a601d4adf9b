#include "client/cli/scene/crowd.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/math/random.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

// The field grows with the crowd, so that each creature has as many neighbours in any.
constexpr double kSquareLegsEach = 16;
constexpr int kCreaturesPerLure = 64;
constexpr double kMinRouteRadiusLegs = 6;
constexpr double kMaxRouteRadiusLegs = 12;
constexpr double kLureHeightLegs = 1.5;
constexpr double kLeadS = 0.6;
constexpr double kHurry = 1.1;

// Multiples of the roots of different primes fill a range evenly, and independently of each other.
double Scatter(int index, int prime, double least, double most) {
  return std::lerp(least, most, std::fmod((index + 1) * std::sqrt(prime), 1.0));
}

}  // namespace

Crowd::Crowd(std::shared_ptr<const Rig> rig, int count, BodyMode mode)
    : Crowd(std::vector{std::move(rig)}, count, mode) {}

Crowd::Crowd(std::vector<std::shared_ptr<const Rig>> rigs, int count, BodyMode mode,
             RootHeight root_height)
    : rigs_(std::move(rigs)),
      leg_m_(rigs_.front()->leg_length),
      mode_(mode),
      root_height_(root_height),
      field_m_(std::sqrt(kSquareLegsEach * count) / 2 * leg_m_) {
  for (int i = 0; i < count; ++i) walkers_.push_back(MakeWalker(i));
  for (int i = 0; i <= count / kCreaturesPerLure; ++i) lures_.push_back(MakeWalker(count + i));
}

Eigen::AlignedBox3d Crowd::Area() const {
  const Point corner_m = Point::Constant(field_m_ + kMaxRouteRadiusLegs * leg_m_);
  return {-corner_m, corner_m};
}

Heightfield Crowd::Terrain() const { return Hills(Area(), leg_m_); }

void Crowd::NextTick(TickInputs& inputs, double dt_s) {
  const bool first = time_s_ == 0;
  time_s_ += dt_s;
  inputs.dt_s = dt_s;
  inputs.spawns.clear();
  inputs.despawns.clear();
  inputs.creatures.clear();
  inputs.creatures.reserve(walkers_.size());
  const auto spawn = [&](const Walker& walker) {
    inputs.spawns.push_back({walker.id, rigs_[walker.rig], RootOf(walker), walker.scale, mode_});
  };
  for (size_t i = 0; !first && i < leaving_.size(); ++i) {
    Walker& walker = walkers_[leaving_[i]];
    inputs.despawns.push_back(std::exchange(walker.id, walker.id + walkers_.size()));
    spawn(walker);
  }
  if (!first) leaving_.clear();
  for (const Walker& walker : walkers_) {
    if (first) {
      spawn(walker);
    } else if (mode_ == BodyMode::kSteered) {
      inputs.creatures.push_back({.id = walker.id, .intent = IntentOf(walker)});
    } else {
      inputs.creatures.push_back({.id = walker.id, .root = RootOf(walker)});
    }
  }
  inputs.stimuli.clear();
  const Point lift_m(0, kLureHeightLegs * leg_m_, 0);
  for (const Walker& lure : lures_) {
    inputs.stimuli.push_back({.id = lure.id, .position_m = RootOf(lure).position_m + lift_m});
  }
}

void Crowd::StandStill() {
  for (Walker& walker : walkers_) walker.rate_rad_per_s = 0;
}

void Crowd::Replace(int count) {
  leaving_.resize(count);
  for (size_t& walker : leaving_) walker = replaced_++ % walkers_.size();
}

void Crowd::Respawn(double share) {
  leaving_.resize(walkers_.size());
  std::iota(leaving_.begin(), leaving_.end(), 0);
  std::ranges::sort(leaving_, {}, [&](size_t i) { return RandomBits(walkers_[i].id, 0); });
  leaving_.resize(std::lround(share * static_cast<double>(walkers_.size())));
  for (const size_t i : leaving_) walkers_[i].rig = RandomBits(walkers_[i].id, 1) % rigs_.size();
}

void Crowd::Observe(std::span<const CreaturePose> poses) {
  for (const CreaturePose& pose : poses) {
    walkers_[IndexOf(pose.id)].seen_at_m = pose.root.position_m;
  }
}

Point Crowd::OnGround(const Point& place_m) const {
  return {place_m.x(), root_height_(place_m.x(), place_m.z(), leg_m_), place_m.z()};
}

// It heads for where its route will be, and one that has been held up hurries only a little.
Intent Crowd::IntentOf(const Walker& walker) const {
  const Vec3 way = Horizontal(Offset(walker.seen_at_m, RootOf(walker, kLeadS).position_m));
  const double route_mps =
      std::abs(walker.rate_rad_per_s) * std::max(walker.radius_x_m, walker.radius_z_m);
  return {way.normalized() * static_cast<float>(std::min(way.norm() / kLeadS, kHurry * route_mps))};
}

Crowd::Walker Crowd::MakeWalker(int index) const {
  const double leg_m = leg_m_;
  const double radius_x_m = leg_m * Scatter(index, 5, kMinRouteRadiusLegs, kMaxRouteRadiusLegs);
  const double radius_z_m = leg_m * Scatter(index, 7, kMinRouteRadiusLegs, kMaxRouteRadiusLegs);
  const double scale = Scatter(index, 11, 0.85, 1.15);
  const double froude = Scatter(index, 13, 0.1, 0.25);
  const double speed_mps = std::sqrt(froude * kGravityMps2 * leg_m * scale);
  return {
      .centre_m = {Scatter(index, 2, -field_m_, field_m_), 0,
                   Scatter(index, 3, -field_m_, field_m_)},
      .radius_x_m = radius_x_m,
      .radius_z_m = radius_z_m,
      .start_rad = Scatter(index, 17, 0, 2 * std::numbers::pi),
      .rate_rad_per_s = (index % 2 == 0 ? 1 : -1) * speed_mps / std::sqrt(radius_x_m * radius_z_m),
      .scale = static_cast<float>(scale),
      .id = static_cast<CreatureId>(index + 1),
      .rig = index % rigs_.size()};
}

Root Crowd::RootOf(const Walker& walker, double ahead_s) const {
  const double angle_rad = walker.start_rad + walker.rate_rad_per_s * (time_s_ + ahead_s);
  const double sine = std::sin(angle_rad);
  const double cosine = std::cos(angle_rad);
  const double x_m = walker.centre_m.x() + walker.radius_x_m * sine;
  const double z_m = walker.centre_m.z() + walker.radius_z_m * cosine;
  const double yaw_rad = std::atan2(walker.rate_rad_per_s * walker.radius_x_m * cosine,
                                    -walker.rate_rad_per_s * walker.radius_z_m * sine);
  return {.position_m = OnGround({x_m, 0, z_m}), .yaw_rad = static_cast<float>(yaw_rad)};
}

}  // namespace footfall
