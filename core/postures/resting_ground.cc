#include "core/postures/resting_ground.h"

#include <cmath>
#include <limits>

#include "core/math/easing.h"
#include "core/math/lengths.h"

namespace footfall {
namespace {

struct RestingGroundTuning {
  float radius_legs = 0.15f;   // Wide enough to find the edge of a stair.
  float highest_legs = 0.45f;  // Above or below what it knows. Anything else is not its ground.
  float spread_legs = 0.25f;
  float feet_weight_legs = 0.08f;  // Higher keeps to the slope that the feet know.
  float steepest = 1;
  float half_life_beats = 0.7f;
  float busy_probes_per_beat = 8;  // While it comes down,
  float idle_probes_per_s = 10;    // and after that.
  uint32_t busy_probes = 50;
};
constexpr RestingGroundTuning kRestingGround;

// As `RestingGround::plane`.
Vec3 PlaneOfFeet(const Walker& walker) {
  const Vec3 rise = Heading(walker.travel.place.yaw_rad).ToLocal(walker.posture.gradient.value);
  return {rise.x(), walker.posture.level_m.value, rise.z()};
}

float HeightOn(const Vec3& plane, const Vec3& place_m) {
  return plane.y() + Horizontal(plane).dot(place_m);
}

// Under both ends of the trunk, between them, and to either side.
Vec3 PlaceOfSample(int index, const TrunkPose& trunk, const ScaledBody& body) {
  const Vec3 spine_m = trunk.rotation * (body.head_m - body.hips_m);
  const Vec3 forward = trunk.rotation * Vec3::UnitZ();
  const float spread_m = kRestingGround.spread_legs * body.leg_m;
  const bool upright = body.unscaled->upright;
  const Vec3 middle_m = trunk.hips_m + spine_m * (upright ? 0.4f : 0);
  const Vec3 half_m = upright ? Vec3(0.4f * spine_m) : forward * (body.wheelbase_m / 2);
  const Vec3 along = Unit(Horizontal(half_m) + Vec3(0, 0, 0.01f * spread_m));
  if (index < 3) {
    return middle_m +
           along * (Max(Horizontal(half_m).norm(), spread_m) * static_cast<float>(index - 1));
  }
  return middle_m + along.cross(Vec3::UnitY()) * (index == 3 ? spread_m : -spread_m);
}

}  // namespace

void RestingGround::Restart(const Walker& walker) {
  *this = {};
  plane = {PlaneOfFeet(walker)};
}

void RestingGround::Follow(const TrunkPose& trunk, const Walker& walker, const Substep& substep) {
  ask_in_s_ -= substep.dt_s;
  if (ask_in_s_ <= 0) Ask(trunk, walker, substep);
  plane.Follow(Fit(walker, substep.body), substep.Ease(kRestingGround.half_life_beats));
}

void RestingGround::Ask(const TrunkPose& trunk, const Walker& walker, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const auto index = static_cast<int>(asked_++ % kSamples);
  ask_in_s_ = asked_ < kRestingGround.busy_probes
                  ? body.beat_s / kRestingGround.busy_probes_per_beat
                  : 1 / kRestingGround.idle_probes_per_s;
  const float radius_m = kRestingGround.radius_legs * body.leg_m;
  const float range_m = kRestingGround.highest_legs * body.leg_m;
  Vec3 start_m = PlaceOfSample(index, trunk, body);
  const float feet_m = HeightOn(PlaneOfFeet(walker), start_m);
  const float found_m = Clamped(HeightAt(start_m), feet_m - body.leg_m, feet_m + body.leg_m);
  start_m.y() = Max(feet_m, found_m) + range_m + radius_m;
  const float length_m = 2 * range_m + std::abs(found_m - feet_m);
  const uint64_t id = substep.Ask(
      Prober::kFirstResting + index,
      {.origin_m = walker.travel.ToWorld(start_m), .length_m = length_m, .radius_m = radius_m});
  if (first_probe_ == 0) first_probe_ = id;
}

void RestingGround::ApplySample(const Sample& sample, const Walker& walker,
                                const ScaledBody& body) {
  const int index = Prober::AskerOf(sample.probe) - Prober::kFirstResting;
  if (!Prober::IsSince(first_probe_, sample.probe) || index >= kSamples) return;
  const Place& place = walker.travel.place;
  const Vec3 hit_m = Heading(place.yaw_rad).ToLocal(Offset(place.position_m, sample.point_m));
  const bool near = std::abs(hit_m.y() - HeightOn(PlaneOfFeet(walker), hit_m)) < 2 * body.leg_m &&
                    hit_m.norm() < 3 * (body.leg_m + body.head_m.norm());
  hits_m_[index] = sample.contact == Contact::kHit && near ? std::optional(hit_m) : std::nullopt;
}

// By least squares, and then raised until no hit is above it.
Vec3 RestingGround::Fit(const Walker& walker, const ScaledBody& body) const {
  const Vec3 feet = PlaneOfFeet(walker);
  Vec3 middle_m = Vec3::Zero();
  float count = 0;
  for (const std::optional<Vec3>& hit_m : hits_m_) {
    if (hit_m) middle_m += *hit_m, ++count;
  }
  if (count == 0) return feet;
  Eigen::Matrix2f spread = Eigen::Matrix2f::Identity() * Square(kRestingGround.feet_weight_legs);
  Eigen::Vector2f rises = spread * Eigen::Vector2f(feet.x(), feet.z());
  for (const std::optional<Vec3>& hit_m : hits_m_) {
    if (!hit_m) continue;
    const Vec3 out = AtMost((*hit_m - middle_m / count) / body.leg_m, 100);
    const Eigen::Vector2f level(out.x(), out.z());
    spread += level * level.transpose();
    rises += level * out.y();
  }
  const Eigen::Vector2f rise = spread.inverse() * rises;
  Vec3 fit = AtMost({rise.x(), 0, rise.y()}, kRestingGround.steepest);
  float height_m = -std::numeric_limits<float>::max();
  for (const std::optional<Vec3>& hit_m : hits_m_) {
    if (hit_m) height_m = Max(height_m, hit_m->y() - fit.dot(*hit_m));
  }
  fit.y() = height_m;
  return fit;
}

}  // namespace footfall
